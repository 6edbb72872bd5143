// For madvise.
#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier)

#include "support/arena.h"

#include <stdlib.h>
#include <sys/mman.h>

struct ArenaChunk {
  ArenaChunk *next;
  size_t size;
  char bytes[];
};

enum { SMALLEST_CHUNK = 64 << 10, LARGEST_SMALL_CHUNK = 512 << 10, HUGE_PAGE = 2 << 20 };

static ArenaChunk *take_spare(Arena *arena, size_t size) {
  for (ArenaChunk **link = &arena->spare; *link; link = &(*link)->next) {
    ArenaChunk *chunk = *link;
    if (chunk->size < size) continue;
    *link = chunk->next;
    return chunk;
  }
  return NULL;
}

// With small pages, faults and address translation take a third of a large run's time.
static ArenaChunk *allocate_huge_pages(size_t size) {
  void *chunk;
  if (posix_memalign(&chunk, HUGE_PAGE, size)) return NULL;
#ifdef MADV_HUGEPAGE
  madvise(chunk, size, MADV_HUGEPAGE);
#endif
  return chunk;
}

static ArenaChunk *allocate_chunk(Arena *arena, size_t size) {
  size_t usual = arena->next_chunk_size ? arena->next_chunk_size : SMALLEST_CHUNK;
  size_t whole = sizeof(ArenaChunk) + size;
  // A large block gets a chunk of its own, with no room to waste.
  if (whole <= usual / 8) {
    whole = usual;
    arena->next_chunk_size = usual < LARGEST_SMALL_CHUNK ? 2 * usual : HUGE_PAGE;
  }
  ArenaChunk *chunk = whole >= HUGE_PAGE ? allocate_huge_pages(whole) : malloc(whole);
  if (!chunk) longjmp(*arena->escape, ARENA_EXHAUSTED);
  chunk->size = whole - sizeof *chunk;
  ASAN_POISON_MEMORY_REGION(chunk->bytes, chunk->size);
  return chunk;
}

void *arena_alloc_in_new_chunk(Arena *arena, size_t wanted) {
  if (wanted > SIZE_MAX / 2) longjmp(*arena->escape, ARENA_EXHAUSTED);
  size_t size = arena_footprint(wanted);
  ArenaChunk *chunk = take_spare(arena, size);
  if (!chunk) chunk = allocate_chunk(arena, size);
  chunk->next = arena->used;
  arena->used = chunk;
  // Go on in whichever chunk has more room, so that one large block wastes nothing.
  if (chunk->size - size >= (uintptr_t)arena->limit - (uintptr_t)arena->cursor) {
    arena->cursor = chunk->bytes + size;
    arena->limit = chunk->bytes + chunk->size;
  }
  ASAN_UNPOISON_MEMORY_REGION(chunk->bytes, wanted);
  return chunk->bytes;
}

void *arena_copy(Arena *arena, const void *bytes, size_t size) {
  void *copy = arena_alloc(arena, size);
  return size ? memcpy(copy, bytes, size) : copy;
}

void arena_reset(Arena *arena) {
  while (arena->used) {
    ArenaChunk *chunk = arena->used;
    ASAN_POISON_MEMORY_REGION(chunk->bytes, chunk->size);
    arena->used = chunk->next;
    chunk->next = arena->spare;
    arena->spare = chunk;
  }
  arena->cursor = arena->limit = NULL;
}

void arena_release(Arena *arena) {
  arena_reset(arena);
  while (arena->spare) {
    ArenaChunk *chunk = arena->spare;
    arena->spare = chunk->next;
    free(chunk);
  }
  arena->next_chunk_size = 0;
}

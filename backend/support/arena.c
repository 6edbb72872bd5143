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

// It lies at the start of the room that it describes.
struct ArenaGap {
  ArenaGap *next;
  char *limit;
};

// Only the touched pages of a huge chunk take memory.
enum {
  SMALLEST_GAP = 16 << 10,
  SMALLEST_CHUNK = 64 << 10,
  SMALL_CHUNK = 256 << 10,
  HUGE_CHUNK = 32 << 20,
  SMALL_PAGE = 4 << 10,
  HUGE_PAGE = 2 << 20,
  LARGE_ARENA = 16 << 20,
};

static ArenaChunk *take_spare(Arena *arena, size_t size) {
  for (ArenaChunk **link = &arena->spare; *link; link = &(*link)->next) {
    ArenaChunk *chunk = *link;
    if (chunk->size < size) continue;
    *link = chunk->next;
    return chunk;
  }
  return NULL;
}

// With small pages, faults and address translation take a fifth of a large run's time.
static ArenaChunk *allocate_huge_pages(size_t size) {
  void *chunk;
  if (posix_memalign(&chunk, HUGE_PAGE, size)) return NULL;
#ifdef MADV_HUGEPAGE
  madvise(chunk, size, MADV_HUGEPAGE);
#endif
  return chunk;
}

// One call maps them faster than a fault for each would.
static ArenaChunk *allocate_small_pages(size_t size) {
  ArenaChunk *chunk = malloc(size);
#ifdef MADV_POPULATE_WRITE
  size_t skipped = -(uintptr_t)chunk % SMALL_PAGE;
  if (chunk && size > SMALLEST_CHUNK && size < LARGE_ARENA)
    madvise((char *)chunk + skipped, size - skipped, MADV_POPULATE_WRITE);
#endif
  return chunk;
}

static ArenaChunk *allocate_chunk(Arena *arena, size_t size) {
  bool is_large = arena->reserved >= (arena->grows_large ? SMALL_CHUNK : LARGE_ARENA);
  size_t usual = is_large ? HUGE_CHUNK : arena->reserved ? SMALL_CHUNK : SMALLEST_CHUNK;
  size_t whole = sizeof(ArenaChunk) + size;
  // A large block gets a chunk of its own, with no room to waste.
  if (whole <= usual / 4) whole = usual;
  ArenaChunk *chunk = is_large ? allocate_huge_pages(whole) : allocate_small_pages(whole);
  arena->reserved += whole;
  if (!chunk) longjmp(*arena->escape, ARENA_EXHAUSTED);
  chunk->size = whole - sizeof *chunk;
  ASAN_POISON_MEMORY_REGION(chunk->bytes, chunk->size);
  return chunk;
}

static size_t room_in(const ArenaGap *gap) { return (size_t)(gap->limit - (const char *)gap); }

// Goes on in the new room, and keeps what is left of the present one if that is worth it.
static void move_to(Arena *arena, char *cursor, char *limit) {
  if ((uintptr_t)arena->limit - (uintptr_t)arena->cursor >= SMALLEST_GAP) {
    ArenaGap *gap = (ArenaGap *)arena->cursor;
    ASAN_UNPOISON_MEMORY_REGION(gap, sizeof *gap);
    *gap = (ArenaGap){arena->gaps, arena->limit};
    arena->gaps = gap;
  }
  arena->cursor = cursor;
  arena->limit = limit;
}

static char *take_from_gap(Arena *arena, size_t size) {
  for (ArenaGap **link = &arena->gaps; *link; link = &(*link)->next) {
    ArenaGap *gap = *link;
    if (room_in(gap) < size) continue;
    *link = gap->next;
    move_to(arena, (char *)gap + size, gap->limit);
    return (char *)gap;
  }
  return NULL;
}

static char *take_from_chunk(Arena *arena, size_t size) {
  ArenaChunk *chunk = take_spare(arena, size);
  if (!chunk) chunk = allocate_chunk(arena, size);
  chunk->next = arena->used;
  arena->used = chunk;
  move_to(arena, chunk->bytes + size, chunk->bytes + chunk->size);
  return chunk->bytes;
}

void *arena_alloc_in_new_chunk(Arena *arena, size_t wanted) {
  if (wanted > SIZE_MAX / 2) longjmp(*arena->escape, ARENA_EXHAUSTED);
  char *block = take_from_gap(arena, arena_footprint(wanted));
  if (!block) block = take_from_chunk(arena, arena_footprint(wanted));
  ASAN_UNPOISON_MEMORY_REGION(block, wanted);
  return block;
}

void arena_recycle(Arena *arena, void *block, size_t size) {
  if (size < SMALLEST_GAP) return;
  ASAN_POISON_MEMORY_REGION(block, size);
  move_to(arena, block, (char *)block + arena_footprint(size));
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
  arena->gaps = NULL;
}

void arena_release(Arena *arena) {
  arena_reset(arena);
  while (arena->spare) {
    ArenaChunk *chunk = arena->spare;
    arena->spare = chunk->next;
    free(chunk);
  }
  arena->reserved = 0;
}

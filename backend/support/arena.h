// Memory that is allocated piecemeal and released all at once.
#ifndef SUPPORT_ARENA_H
#define SUPPORT_ARENA_H

#include <setjmp.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

// AddressSanitizer sees only chunks, unless it is told which of their bytes have been handed out.
#ifdef __has_feature
#if __has_feature(address_sanitizer)
#define ARENA_IS_SANITIZED
#endif
#endif
#if defined(__SANITIZE_ADDRESS__) || defined(ARENA_IS_SANITIZED)
#include <sanitizer/asan_interface.h>
enum { ARENA_GUARD_SIZE = 16 };
#else
#define ASAN_POISON_MEMORY_REGION(bytes, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(bytes, size) ((void)0)
enum { ARENA_GUARD_SIZE = 0 };
#endif

typedef struct ArenaChunk ArenaChunk;
typedef struct ArenaGap ArenaGap;

// What longjmp passes to an arena's escape point.
enum { ARENA_EXHAUSTED = 1 };

// An allocation never returns null: without memory it jumps to `escape`, where the owner releases
// the arena and reports. Start from `(Arena){.escape = &point}`.
typedef struct Arena {
  char *cursor, *limit;
  ArenaGap *gaps; // Room to go on in when this is full.
  ArenaChunk *used, *spare;
  size_t reserved; // The size of all its chunks.
  jmp_buf *escape;
  // It takes huge pages at once. Others wait until they are large, since in a virtual machine a
  // free huge page may first have to come back from the host.
  bool grows_large;
} Arena;

enum { ARENA_ALIGNMENT = 8 };

static inline size_t arena_footprint(size_t size) {
  return (size + ARENA_GUARD_SIZE + ARENA_ALIGNMENT - 1) & ~(size_t)(ARENA_ALIGNMENT - 1);
}

void *arena_alloc_in_new_chunk(Arena *arena, size_t wanted);

// The bytes are uninitialised.
static inline void *arena_alloc(Arena *arena, size_t size) {
  size_t room = (uintptr_t)arena->limit - (uintptr_t)arena->cursor;
  if (room <= ARENA_GUARD_SIZE || size >= room - ARENA_GUARD_SIZE)
    return arena_alloc_in_new_chunk(arena, size);
  void *block = arena->cursor;
  arena->cursor += arena_footprint(size);
  ASAN_UNPOISON_MEMORY_REGION(block, size);
  return block;
}

static inline void *arena_zalloc(Arena *arena, size_t size) {
  return memset(arena_alloc(arena, size), 0, size);
}

static inline void *arena_copy(Arena *arena, const void *bytes, size_t size) {
  void *copy = arena_alloc(arena, size);
  return size ? memcpy(copy, bytes, size) : copy;
}

// Gives back a block that nothing points into. If it is large, the next allocations use it.
void arena_recycle(Arena *arena, void *block, size_t size);

// Forgets every allocation and keeps the memory for the next ones.
void arena_reset(Arena *arena);
void arena_release(Arena *arena);

// One zeroed object, and `count` of them.
#define NEW(arena, Type) ((Type *)arena_zalloc(arena, sizeof(Type)))
#define NEW_ARRAY(arena, Type, count) ((Type *)arena_zalloc(arena, sizeof(Type) * (size_t)(count)))

#endif

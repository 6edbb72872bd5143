#include "support/array.h"

void *array_grow(Arena *arena, const void *items, uint32_t count, uint32_t *capacity, size_t wanted,
                 size_t item_size) {
  size_t grown = *capacity ? 2 * (size_t)*capacity : 4;
  if (grown < wanted) grown = wanted;
  if (grown > UINT32_MAX) longjmp(*arena->escape, ARENA_EXHAUSTED);
  void *moved = arena_alloc(arena, grown * item_size);
  if (count) memcpy(moved, items, count * item_size);
  *capacity = (uint32_t)grown;
  return moved;
}

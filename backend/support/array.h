// Typed arrays that grow in an arena. A zeroed one is empty.
#ifndef SUPPORT_ARRAY_H
#define SUPPORT_ARRAY_H

#include "support/arena.h"

#define ARRAY(Type)                                                                                \
  struct {                                                                                         \
    Type *items;                                                                                   \
    uint32_t count, capacity;                                                                      \
  }

typedef ARRAY(uint32_t) IndexArray;

// Moves `count` items to a block that holds at least `wanted`, and updates `capacity`.
void *array_grow(Arena *arena, const void *items, uint32_t count, uint32_t *capacity, size_t wanted,
                 size_t item_size);

#define RESERVE(arena, array, wanted)                                                              \
  ((size_t)(wanted) > (array).capacity                                                             \
       ? (void)((array).items = array_grow(arena, (array).items, (array).count, &(array).capacity, \
                                           wanted, sizeof *(array).items))                         \
       : (void)0)

// The item is evaluated before the count changes, and must not itself grow the array.
#define PUSH(arena, array, ...)                                                                    \
  (RESERVE(arena, array, (size_t)(array).count + 1), (array).items[(array).count] = (__VA_ARGS__), \
   (void)(array).count++)

#define POP(array) ((array).items[--(array).count])
#define LAST(array) ((array).items[(array).count - 1])

// Points `item` at each element of anything with `items` and `count`.
#define FOR_EACH(Type, item, array)                                                                \
  for (Type *item = (array).items; item && item < (array).items + (array).count; item++)

#define COUNT_OF(fixed_array) (sizeof(fixed_array) / sizeof *(fixed_array))

#endif

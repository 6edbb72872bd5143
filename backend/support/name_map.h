// A hash table from text to a nonzero number. A zeroed map is empty.
#ifndef SUPPORT_NAME_MAP_H
#define SUPPORT_NAME_MAP_H

#include "support/text.h"

typedef struct NameEntry {
  Text name;
  uint32_t hash, value;
} NameEntry;

typedef struct NameMap {
  NameEntry *entries;
  uint32_t count, capacity;
} NameMap;

// 0 if the name is absent.
uint32_t name_map_find(const NameMap *map, Text name);

// Its value is 0 if the name is new, and then the caller stores one before the next call. The map
// borrows the name's bytes.
NameEntry *name_map_entry(Arena *arena, NameMap *map, Text name);

static inline uint32_t *name_map_slot(Arena *arena, NameMap *map, Text name) {
  return &name_map_entry(arena, map, name)->value;
}

#endif

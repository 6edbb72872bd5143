#include "support/name_map.h"

static inline NameEntry *probe(const NameMap *map, Text name, uint32_t hash) {
  for (uint32_t i = hash;; i++) {
    NameEntry *entry = &map->entries[i & (map->capacity - 1)];
    if (!entry->value || (entry->hash == hash && text_equal(entry->name, name))) return entry;
  }
}

static void grow(Arena *arena, NameMap *map) {
  enum { SMALLEST = 32 };
  NameMap grown = {.count = map->count, .capacity = map->capacity ? 2 * map->capacity : SMALLEST};
  grown.entries = NEW_ARRAY(arena, NameEntry, grown.capacity);
  for (uint32_t i = 0; i < map->capacity; i++) {
    const NameEntry *entry = &map->entries[i];
    if (entry->value) *probe(&grown, entry->name, entry->hash) = *entry;
  }
  *map = grown;
}

uint32_t name_map_find(const NameMap *map, Text name) {
  return map->count ? probe(map, name, text_hash(name))->value : 0;
}

NameEntry *name_map_entry(Arena *arena, NameMap *map, Text name) {
  if (2 * map->count >= map->capacity) grow(arena, map);
  uint32_t hash = text_hash(name);
  NameEntry *entry = probe(map, name, hash);
  if (!entry->value) {
    *entry = (NameEntry){.name = name, .hash = hash};
    map->count++;
  }
  return entry;
}

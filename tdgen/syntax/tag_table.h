// The hash table that names and values are shared through. A search reads one byte of tag for each
// place, eight at a time. The tags mostly stay in the cache, so a new item seldom waits for memory.
#ifndef TDGEN_SYNTAX_TAG_TABLE_H
#define TDGEN_SYNTAX_TAG_TABLE_H

#include <stdbool.h>

#include "support/arena.h"

// A byte for each place of a group: 0 if it is free, or else TAG_USED and bits of the hash. A group
// fills from its low end.
typedef uint64_t Tags;

enum { GROUP_SIZE = sizeof(Tags), TAG_BITS = 8, TAG_USED = 0x80 };
#define IN_EACH_TAG(byte) (UINT64_C(0x0101010101010101) * (byte))

typedef struct __attribute__((packed, aligned(4))) Occupant {
  const void *item;
  uint32_t hash; // To grow without reading the items.
} Occupant;

typedef struct TagTable {
  Tags *tags;
  Occupant *occupants;
  uint32_t last_group, room;
} TagTable;

// The items that may have some hash.
typedef struct Candidates {
  Tags wanted, matching;
  uint32_t group;
} Candidates;

static inline Tags tag_of(uint32_t hash) { return hash >> (32 - (TAG_BITS - 1)) | TAG_USED; }
static inline Tags free_places(Tags tags) { return ~tags & IN_EACH_TAG(TAG_USED); }
static inline uint32_t first_place(Tags places) {
  return (uint32_t)__builtin_ctzll(places) / TAG_BITS;
}

// It may also give a used place above one that has the tag.
static inline Tags places_with(Tags tags, Tags wanted) {
  Tags difference = tags ^ wanted;
  return (difference - IN_EACH_TAG(1)) & ~difference & IN_EACH_TAG(TAG_USED);
}

static inline Candidates first_candidates(const TagTable *table, uint32_t hash) {
  uint32_t group = hash & table->last_group;
  __builtin_prefetch(&table->occupants[(size_t)group * GROUP_SIZE + 2]);
  Tags wanted = IN_EACH_TAG(tag_of(hash));
  return (Candidates){wanted, places_with(table->tags[group], wanted), group};
}

static inline bool has_candidate(const TagTable *table, Candidates *candidates) {
  while (!candidates->matching) {
    if (free_places(table->tags[candidates->group])) return false;
    candidates->group = (candidates->group + 1) & table->last_group;
    candidates->matching = places_with(table->tags[candidates->group], candidates->wanted);
  }
  return true;
}

static inline const void *take_candidate(const TagTable *table, Candidates *candidates) {
  uint32_t place = first_place(candidates->matching);
  candidates->matching &= candidates->matching - 1;
  return table->occupants[candidates->group * GROUP_SIZE + place].item;
}

static inline void place_item(TagTable *table, const void *item, uint32_t hash) {
  uint32_t group = hash & table->last_group;
  while (!free_places(table->tags[group])) group = (group + 1) & table->last_group;
  uint32_t place = first_place(free_places(table->tags[group]));
  table->tags[group] |= tag_of(hash) << place * TAG_BITS;
  table->occupants[group * GROUP_SIZE + place] = (Occupant){item, hash};
  table->room--;
}

// Also makes a zeroed table ready.
void grow_table(Arena *arena, TagTable *table);

static inline void add_to_table(Arena *arena, TagTable *table, const void *item, uint32_t hash) {
  place_item(table, item, hash);
  if (!table->room) grow_table(arena, table);
}

#endif

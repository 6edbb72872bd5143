#include "tdgen/syntax/tag_table.h"

void grow_table(Arena *arena, TagTable *table) {
  enum { FEWEST_GROUPS = 1 << 7, CHEAP_GROUPS = 1 << 13 };
  const TagTable old = *table;
  size_t old_groups = old.tags ? old.last_group + 1 : 0;
  size_t groups = !old_groups ? FEWEST_GROUPS : old_groups * (old_groups < CHEAP_GROUPS ? 8 : 2);
  *table = (TagTable){.tags = NEW_ARRAY(arena, Tags, groups),
                      .occupants = arena_alloc(arena, groups * GROUP_SIZE * sizeof(Occupant)),
                      .last_group = groups - 1,
                      .room = groups * (GROUP_SIZE - 1)};
  for (size_t group = 0; group < old_groups; group++) {
    const Occupant *occupant = &old.occupants[group * GROUP_SIZE];
    for (Tags rest = old.tags[group]; rest; rest >>= TAG_BITS, occupant++)
      place_item(table, occupant->item, occupant->hash);
  }
  arena_recycle(arena, old.tags, old_groups * sizeof(Tags));
  arena_recycle(arena, old.occupants, old_groups * GROUP_SIZE * sizeof(Occupant));
}

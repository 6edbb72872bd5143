#include "tdgen/records/store.h"

const Declared *declared_as(Records *records, Name name) {
  static const Declared NOTHING;
  const Declared *declared = uses_of_name(records, name)->declared;
  return declared ? declared : &NOTHING;
}

Declared *declare(Records *records, Name name) {
  NameUses *uses = uses_of_name(records, name);
  if (!uses->declared) uses->declared = NEW(records->arena, Declared);
  return uses->declared;
}

Name asked_name(Records *records, const char *spelling) {
  uint64_t hash = (uintptr_t)spelling * HASH_MULTIPLIER;
  Name *last = &records->asked_names[hash >> (64 - ASKED_NAME_BITS)];
  if (strcmp(spelling_of(records, *last), spelling) != 0)
    *last = existing_name(&records->names, text_of(spelling));
  return *last;
}

uint32_t *memo_slot(Arena *arena, NameMap *map, const void *key, size_t size) {
  NameEntry *entry = name_map_entry(arena, map, (Text){key, size});
  if (!entry->value) entry->name.bytes = arena_copy(arena, key, size);
  return &entry->value;
}

Records *new_records(Arena *arena, Diagnostics *diagnostics) {
  Records *records = NEW(arena, Records);
  records->arena = records->text.arena = arena;
  records->diagnostics = diagnostics;
  records->names = new_names(arena, sizeof(NameUses) + sizeof(Value));
  RESERVE(arena, records->stack, 1);
  RESERVE(arena, records->runs, 1);
  RESERVE(arena, records->bindings, 1);
  start_types(records);
  start_values(records);
  start_shapes(records);
  return records;
}

Arena *records_arena(const Records *records) { return records->arena; }

Diagnostics *records_diagnostics(const Records *records) { return records->diagnostics; }

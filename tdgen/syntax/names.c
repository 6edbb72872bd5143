#include "tdgen/syntax/names.h"

#include "tdgen/syntax/operators.h"

// Makes room for as many names again, or while that is cheap, for more.
static void grow(Names *names) {
  enum { FEWEST_SLOTS = 1 << 10, CHEAP_SLOTS = 1 << 16 };
  const Names old = *names;
  names->slot_count =
      !old.slots ? FEWEST_SLOTS : old.slot_count * (old.slot_count < CHEAP_SLOTS ? 8 : 2);
  names->slots = NEW_ARRAY(names->arena, NameSlot, names->slot_count);
  uint32_t last = names->slot_count - 1;
  for (uint32_t i = 0; i < old.slot_count; i++) {
    if (!old.slots[i].name) continue;
    uint32_t at = old.slots[i].hash & last;
    while (names->slots[at].name) at = (at + 1) & last;
    names->slots[at] = old.slots[i];
  }
  RESERVE(names->arena, names->texts, names->slot_count / 8 * 5);
  arena_recycle(names->arena, old.slots, old.slot_count * sizeof *old.slots);
  arena_recycle(names->arena, old.texts.items, old.texts.capacity * sizeof *old.texts.items);
}

static void add_name(Names *names, Text text) {
  char *bytes = (char *)arena_zalloc(names->arena, names->room + text.size + 1) + names->room;
  if (text.size) memcpy(bytes, text.bytes, text.size);
  names->texts.items[names->texts.count++] = (Text){bytes, text.size};
  if (names->texts.count == names->texts.capacity) grow(names);
}

Names new_names(Arena *arena, uint32_t room) {
  Names names = {.arena = arena, .room = room};
  grow(&names);
  add_name(&names, TEXT(""));
  for (Operator bang = NO_OPERATOR + 1; bang < BANGS_END; bang++)
    intern_name(&names, text_of(BANG_OPERATORS[bang].spelling));
  return names;
}

// Where the name is, or would go.
static inline NameSlot *slot_for(const Names *names, Text text, uint32_t hash) {
  for (uint32_t at = hash;; at++) {
    NameSlot *slot = &names->slots[at & (names->slot_count - 1)];
    if (!slot->name || (slot->hash == hash && text_equal(name_text(names, slot->name), text)))
      return slot;
  }
}

Name existing_name(const Names *names, Text text) {
  return slot_for(names, text, text_hash(text))->name;
}

Name intern_name(Names *names, Text text) {
  uint32_t hash = text_hash(text);
  NameSlot *slot = slot_for(names, text, hash);
  if (slot->name) return slot->name;
  Name name = names->texts.count;
  *slot = (NameSlot){hash, name};
  add_name(names, text);
  return name;
}

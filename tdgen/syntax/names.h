// Identifiers and other texts, interned as small integers.
#ifndef TDGEN_SYNTAX_NAMES_H
#define TDGEN_SYNTAX_NAMES_H

#include "support/array.h"
#include "support/text.h"

typedef uint32_t Name;
enum { NO_NAME = 0 };

// Most of a lookup's time is the wait for its slot, so a slot is small.
typedef struct NameSlot {
  uint32_t hash;
  Name name;
} NameSlot;

typedef struct Names {
  Arena *arena;
  NameSlot *slots;
  uint32_t slot_count;
  // Each text follows so many bytes, zeroed at first, in which the owner keeps what it knows of the
  // name. Finding a name then brings them into the cache.
  uint32_t room;
  ARRAY(Text) texts; // By name. Each is terminated.
} Names;

// The first names are the bang operators' spellings: such a name is its Operator.
Names new_names(Arena *arena, uint32_t room);

Name intern_name(Names *names, Text text);

// NO_NAME if the text was never interned.
Name existing_name(const Names *names, Text text);

static inline Text name_text(const Names *names, Name name) { return names->texts.items[name]; }

#endif

// Identifiers, interned as small integers.
#ifndef TDGEN_SYNTAX_NAMES_H
#define TDGEN_SYNTAX_NAMES_H

#include "support/array.h"
#include "support/name_map.h"

typedef uint32_t Name;
enum { NO_NAME = 0 };

typedef struct Names {
  Arena *arena;
  NameMap numbers;
  ARRAY(Text) texts; // By name. Each is terminated.
} Names;

// The first names are the bang operators' spellings: such a name is its Operator.
Names new_names(Arena *arena);

Name intern_name(Names *names, Text text);

// NO_NAME if the text was never interned.
static inline Name find_name(const Names *names, Text text) {
  return name_map_find(&names->numbers, text);
}

static inline Text name_text(const Names *names, Name name) { return names->texts.items[name]; }

#endif

// Identifiers and other texts, interned as small integers.
#ifndef TDGEN_SYNTAX_NAMES_H
#define TDGEN_SYNTAX_NAMES_H

#include "support/array.h"
#include "support/text.h"
#include "tdgen/syntax/tag_table.h"

typedef uint32_t Name;
enum { NO_NAME = 0 };

// The owner's room follows it, and then the terminated text.
typedef struct NameHead {
  Name name;
  uint32_t size;
} NameHead;

typedef struct Names {
  Arena *arena;
  TagTable table;
  // So many bytes, zeroed at first, hold what the owner knows of a name. Finding the name then
  // brings them into the cache.
  uint32_t room;
  ARRAY(const NameHead *) heads; // By name.
} Names;

// The first names are the bang operators' spellings: such a name is its Operator.
Names new_names(Arena *arena, uint32_t room);

Name intern_name(Names *names, Text text);

// NO_NAME if the text was never interned.
Name existing_name(const Names *names, Text text);

static inline Text text_after_head(const Names *names, const NameHead *head) {
  return (Text){(const char *)(head + 1) + names->room, head->size};
}

static inline Text name_text(const Names *names, Name name) {
  return text_after_head(names, names->heads.items[name]);
}

static inline void *name_room(const Names *names, Name name) {
  return (NameHead *)names->heads.items[name] + 1;
}

#endif

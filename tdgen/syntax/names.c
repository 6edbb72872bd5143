#include "tdgen/syntax/names.h"

#include "tdgen/syntax/operators.h"

static const NameHead *add_name(Names *names, Text text) {
  NameHead *head = arena_zalloc(names->arena, sizeof *head + names->room + text.size + 1);
  *head = (NameHead){names->heads.count, (uint32_t)text.size};
  if (text.size) memcpy((char *)(head + 1) + names->room, text.bytes, text.size);
  PUSH(names->arena, names->heads, head);
  return head;
}

Names new_names(Arena *arena, uint32_t room) {
  Names names = {.arena = arena, .room = room};
  grow_table(arena, &names.table);
  add_name(&names, TEXT(""));
  for (Operator bang = NO_OPERATOR + 1; bang < BANGS_END; bang++)
    intern_name(&names, text_of(BANG_OPERATORS[bang].spelling));
  return names;
}

static inline Name search(const Names *names, Text text, uint32_t hash) {
  const TagTable *table = &names->table;
  for (Candidates candidates = first_candidates(table, hash); has_candidate(table, &candidates);) {
    const NameHead *head = take_candidate(table, &candidates);
    if (text_equal(text_after_head(names, head), text)) return head->name;
  }
  return NO_NAME;
}

Name existing_name(const Names *names, Text text) { return search(names, text, text_hash(text)); }

Name intern_name(Names *names, Text text) {
  uint32_t hash = text_hash(text);
  Name name = search(names, text, hash);
  if (name) {
    __builtin_prefetch(&names->heads.items[name]);
    return name;
  }
  const NameHead *head = add_name(names, text);
  add_to_table(names->arena, &names->table, head, hash);
  return head->name;
}

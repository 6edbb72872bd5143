#include "tdgen/syntax/names.h"

#include "tdgen/syntax/operators.h"

Names new_names(Arena *arena) {
  Names names = {.arena = arena};
  PUSH(arena, names.texts, TEXT(""));
  for (Operator bang = NO_OPERATOR + 1; bang < BANGS_END; bang++)
    intern_name(&names, text_of(BANG_OPERATORS[bang].spelling));
  return names;
}

Name intern_name(Names *names, Text text) {
  Name name = find_name(names, text);
  if (name) return name;
  text.bytes = text_to_string(names->arena, text);
  name = names->texts.count;
  PUSH(names->arena, names->texts, text);
  return *name_map_slot(names->arena, &names->numbers, text) = name;
}

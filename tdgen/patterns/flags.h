// The flags that patterns name: one bit of a register, which holds an i1 or its opposite.
#ifndef TDGEN_PATTERNS_FLAGS_H
#define TDGEN_PATTERNS_FLAGS_H

#include "tdgen/patterns/tree.h"

struct Flag {
  TdbFlag id;
  const char *name; // "CF", "(not FlagC)"
  const Register *reg;
  uint16_t offset;
  bool is_inverted;
};

// Whether it is a RegisterField, alone or within (i1 ...) or (not ...).
bool names_flag(const Value *value);
// Of one that is. Null after reporting a fault.
const Flag *flag_named(Model *model, const Record *owner, const Value *value);

// The flag in which the tree gives a result, or null.
const Flag *given_flag(const SourceTree *tree);
// Whether a pattern puts any i1 into the flag.
bool can_set_flag(const Model *model, const Flag *flag);

#endif

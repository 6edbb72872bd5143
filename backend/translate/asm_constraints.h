// One constraint of inline assembly, such as "=&r", "%0" or "~{x9}", taken apart.
#ifndef TRANSLATE_ASM_CONSTRAINTS_H
#define TRANSLATE_ASM_CONSTRAINTS_H

#include "mir/builder.h"

typedef enum ConstraintRole {
  CONSTRAINT_INPUT,
  CONSTRAINT_OUTPUT,
  CONSTRAINT_CLOBBER,
} ConstraintRole;

typedef struct Constraint {
  Text text;
  ConstraintRole role;
  bool is_indirect; // its argument is the operand's address
  bool is_tied;     // it shares the place of the output `tie`
  uint32_t tie;
  Register reg; // the one that it names; none if any place will do
} Constraint;

// Refuses what it cannot honour, at the builder's place in the source. A clobber may name anything.
Constraint read_constraint(const Builder *builder, Text text);

noreturn void refuse_constraint(const Builder *builder, Text text, const char *reason);

#endif

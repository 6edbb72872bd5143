// What a function's features leave of the target's vector registers and patterns.
#ifndef MIR_VECTOR_UNIT_H
#define MIR_VECTOR_UNIT_H

#include "mir/function.h"
#include "tdbackend/tables/vectors.h"

enum { MAX_VECTOR_BYTES = TDB_MAX_VECTOR_BITS / 8 };

typedef struct VectorRules {
  const TdbVectorRule *items;
  uint32_t count;
} VectorRules;

typedef struct VectorUnit {
  ARRAY(unsigned) sizes; // in bits, the smallest first
  VectorRules rules[TDB_FIRST_TARGET_OPCODE];
  bool moves_scalars; // between its registers and those of every other bank
  // What the legalizer has worked out so far.
  struct Plans *plans;
  struct Shuffles *shuffles;
} VectorUnit;

VectorUnit *vector_unit(const Function *function);

bool holds_size(const VectorUnit *unit, unsigned bits);
// The bank of a vector, whatever the features. 0 if the target has none for its size.
TdbBank vector_bank(const TdbTarget *target, unsigned bits);

#endif

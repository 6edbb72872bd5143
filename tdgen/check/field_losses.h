// The search for an operand that does not come back from its field as it went in.
#ifndef TDGEN_CHECK_FIELD_LOSSES_H
#define TDGEN_CHECK_FIELD_LOSSES_H

#include "tdgen/check/field_values.h"

typedef enum LossKind {
  LOSS_NONE,
  LOSS_TWINS,    // two members of a class are stored alike
  LOSS_NO_ROOM,  // the field's value has bits that are not stored
  LOSS_MISTAKEN, // it is stored whole, and Decode gives other operands
} LossKind;

typedef struct Loss {
  LossKind kind;
  uint64_t missing; // the bits of the field that would have to be stored too; 0 if none would help
  const Register *twins[2];
  const RegisterClass *reg_class; // which holds the twins
  const SlotValue *given, *recovered;
  uint64_t value; // of the field, for those that were given
} Loss;

// It depends only on the field's type and its stored bits, so each pair of those is tried once.
typedef struct LossFinder {
  const Model *model;
  NameMap rows;
  ARRAY(Loss *) losses;
} LossFinder;

// Tries each register, edge values and seeded ones. So a loss is sure, and the lack of one is no
// proof. Equal causes give the same pointer.
const Loss *find_loss(LossFinder *finder, const Encoding *encoding, const EncodedField *field);

// "-1", or for several slots "(R1, 8)".
const char *describe_operands(const Model *model, const Encoding *encoding,
                              const EncodedField *field, const SlotValue *operands);

#endif

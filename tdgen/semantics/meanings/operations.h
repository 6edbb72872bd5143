// What each generic operation computes, as a term.
#ifndef TDGEN_SEMANTICS_MEANINGS_OPERATIONS_H
#define TDGEN_SEMANTICS_MEANINGS_OPERATIONS_H

#include "tdgen/semantics/meanings/builder.h"

typedef struct Operation {
  TdbOpcode opcode;
  unsigned bits; // of the first result; 0 if it has none
  // What stands in the instruction has 64 bits. A condition is a constant, and a block its address.
  const Term *inputs[MAX_SIGNATURE_OPERANDS - 1];
  bool has_rounding; // or else it rounds in its own way
  Rounding rounding;
  // The sizes of the lanes, which are 0 for a scalar.
  unsigned lane_bits, input_lane_bits[MAX_SIGNATURE_OPERANDS - 1];
  const struct LaneOrder *order; // whose $x is the last input; or null
} Operation;

typedef struct OperationResults {
  const Term *values[2]; // null where it has no such result
} OperationResults;

// Whether the sizes and the condition are ones that the operation can have. As in a lowering, the
// conversions between integers, and those between floats, take any two sizes.
bool operation_exists(const Operation *operation);
// Of one that exists. A result that nothing defines is unknown.
OperationResults apply_operation(TermBuilder *builder, const Operation *operation);

// Whether with_rounding can change it.
bool operation_rounds(TdbOpcode opcode);
// Whether the TdbOrdering is among those that have a bit in `orderings`.
const Term *ordering_among(Terms *terms, const Term *ordering, unsigned orderings);

enum {
  ACQUIRING = 1 << TDB_ACQUIRE | 1 << TDB_ACQ_REL | 1 << TDB_SEQ_CST,
  RELEASING = 1 << TDB_RELEASE | 1 << TDB_ACQ_REL | 1 << TDB_SEQ_CST,
  SEQUENTIAL = 1 << TDB_SEQ_CST,
};

// For operations.c: those of floats. Null if the operation is none that this file defines.
const Term *apply_float_operation(TermBuilder *builder, const Operation *operation);

#endif

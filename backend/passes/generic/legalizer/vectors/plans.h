// The cheapest way to do an operation on each lane of a vector.
#ifndef PASSES_GENERIC_LEGALIZER_VECTORS_PLANS_H
#define PASSES_GENERIC_LEGALIZER_VECTORS_PLANS_H

#include "passes/generic/legalizer/vectors/vectors.h"

// It has no padding, since it is hashed as bytes.
typedef struct LaneOperation {
  TdbOpcode opcode;
  uint16_t lanes, result_bits, input_bits;
  uint8_t condition;
  uint8_t constants, splats; // a bit for each operand; a constant is a splat too
  uint8_t depth;             // how deeply lowerings may still nest
} LaneOperation;

typedef struct Plan {
  unsigned cost; // about as many instructions
  // With neither, the scalar operation is done on each lane.
  const TdbVectorRule *rule;
  const TdbLaneLowering *lowering;
  unsigned wide_bits;
} Plan;

LaneOperation operation_of(Rewriter *rewriter, const Instr *instr);
// Of two inputs, of which the second may be a constant.
LaneOperation binary_operation(TdbOpcode opcode, Type type, bool has_constant);

// It takes a rule's guard to hold.
Plan plan_for(Rewriter *rewriter, LaneOperation operation);
// The best rule alone. With an instruction, only one that takes its inputs.
Plan plan_by_rule(Rewriter *rewriter, LaneOperation operation, const Instr *instr);

#endif

// The target's kinds of instructions, and its limits on their operands.
#ifndef MIR_OPERAND_LIMITS_H
#define MIR_OPERAND_LIMITS_H

#include "mir/function.h"
#include "tdbackend/tables/hazards.h"

static inline TdbKinds kinds_of(const TdbTarget *target, const Instr *instr) {
  const TdbKinds *kinds = target->hazards->kinds;
  return kinds && instr->opcode >= TDB_FIRST_TARGET_OPCODE
             ? kinds[instr->opcode - TDB_FIRST_TARGET_OPCODE]
             : 0;
}

// output/encode/operands.c counts in the same way for what is assembled.
bool keeps_operand_limits(const Function *function, const Instr *instr);

#endif

// Results that must share a register with an input. If %a is tied to %d and gets another register,
// it is moved first:
//
//   %d = SUB %a, %b      becomes      R0 = COPY R1
//                                     R0 = SUB R0, R2
//
// The copy would destroy a %b that is in R0. So %b's read is long: it lasts into the write of %d.
// Where the inputs commute, either may become the tied one, and coalesce.c lengthens the other.
#ifndef PASSES_REGALLOC_TIES_H
#define PASSES_REGALLOC_TIES_H

#include "passes/regalloc/allocator.h"

bool has_tied_result(const Function *function, const Instr *instr);
// The operand that must share a register with operand `index`, or -1.
int tied_operand(const Function *function, const Instr *instr, uint32_t index);
// For the last of the uses, a write. The instruction's reads start at `first_row`.
void note_tie(Allocator *allocator, Instr *instr, uint32_t first_row);

#endif

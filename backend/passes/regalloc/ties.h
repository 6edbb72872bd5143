// Results that must share a register with an input.
#ifndef PASSES_REGALLOC_TIES_H
#define PASSES_REGALLOC_TIES_H

#include "passes/regalloc/allocator.h"

bool has_tied_result(const Function *function, const Instr *instr);
// The operand that must share a register with operand `index`, or -1.
int tied_operand(const Function *function, const Instr *instr, uint32_t index);
// For the last of the uses, a write. The instruction's reads start at `first_row`.
void note_tie(Allocator *allocator, Instr *instr, uint32_t first_row);

#endif

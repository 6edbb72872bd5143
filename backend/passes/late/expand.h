// What other passes need to know about expansions.
#ifndef PASSES_LATE_EXPAND_H
#define PASSES_LATE_EXPAND_H

#include "mir/function.h"

// The steps that the last pass will put in the instruction's place, or 0.
TdbRecipeId whole_sequence_of(const Function *function, const Instr *instr);

// Does for one instruction what postrapseudos does for all, but leaves what would split the block.
void expand_within_block(Function *function, Instr *instr);

#endif

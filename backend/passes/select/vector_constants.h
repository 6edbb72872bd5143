// A vector with one number in every lane, which no pattern takes as it is.
#ifndef PASSES_SELECT_VECTOR_CONSTANTS_H
#define PASSES_SELECT_VECTOR_CONSTANTS_H

#include "mir/function.h"

// Gives the G_CONSTANT lanes of that size, if they then have one number too. Its readers have been
// selected, so only its bits count.
bool recut_constant(Function *function, Instr *constant, unsigned lane_bits);
// Replaces it by generic instructions that need no vector constant.
void replace_vector_constant(Function *function, Instr *constant);

#endif

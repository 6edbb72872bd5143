// The parts of the `combine` pass.
#ifndef PASSES_GENERIC_COMBINE_COMBINE_H
#define PASSES_GENERIC_COMBINE_COMBINE_H

#include "passes/generic/rewrite/rewriter.h"

// For the four divisions and remainders. Returns as a Transform does.
Register divide_by_constant(Rewriter *rewriter, TdbOpcode opcode, Register dividend,
                            int64_t divisor);

// Resolves constant branches, and turns those on inverted conditions around.
void simplify_branches(Function *function);

#endif

// The steps of block-placement.
#ifndef PASSES_LATE_PLACEMENT_PLACEMENT_H
#define PASSES_LATE_PLACEMENT_PLACEMENT_H

#include "mir/cfg.h"

// The operand that names the target of the jump that ends the block, or null.
Operand *final_jump_target(const Function *function, const Block *block);

// These two take blocks that do not fall through.
void thread_jumps(Function *function);
void order_blocks(Function *function, const Cfg *cfg);
// Replaces a jump to a short block, other than the next, with a copy of that block.
void duplicate_tails(Function *function, Cfg *cfg);

#endif

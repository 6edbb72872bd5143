// Values that patterns take and give in flags.
#ifndef PASSES_SELECT_FLAGS_H
#define PASSES_SELECT_FLAGS_H

#include "passes/select/matcher.h"

// For a TDB_MATCH_FLAG: whether the value's definition can leave it in the flag for the root.
bool can_come_in_flag(const Matcher *matcher, Match *match, const TdbMatchRow *row);
// For one that has passed: puts the definition, or a copy into the flag, before the root's steps.
// `above` is the last instruction before those, and `steps` is where they go on. The value is
// then the matcher's `wanted`.
void bring_into_flag(Matcher *matcher, Match *match, const TdbMatchRow *row, Instr *above,
                     Builder *steps);

// If a pattern would give one of the root's results in a flag, and that is needed in a register,
// puts a copy from the flag after the root, and says so.
bool copy_out_of_flag(const Matcher *matcher, Match *match);

// Once all is selected: removes each repeat that finds its flags as the original has left them.
void drop_needless_repeats(const Matcher *matcher);

#endif

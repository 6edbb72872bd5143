// Replaces a matched instruction by its pattern's results.
#ifndef PASSES_SELECT_REPLACE_H
#define PASSES_SELECT_REPLACE_H

#include "passes/select/matcher.h"

// Also removes the folded operations that nothing else uses.
void replace_root(Matcher *matcher, Match *match);

// A new value that is like `original`, but in that bank.
Register value_in_bank(Function *function, Register original, TdbBank bank);

#endif

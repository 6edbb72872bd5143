// For -why-not: whether a pattern wants an operation that the legalizer has taken away.
#ifndef PASSES_SELECT_LOWERED_H
#define PASSES_SELECT_LOWERED_H

#include "mir/legality.h"
#include "passes/select/matcher.h"

// Whether a pattern of its opcode takes its types and its condition.
bool wants_as_root(const Path *path, const LoweredOperation *lowered);

// The one for whose loss the row at `failed` does not pass, or null.
const LoweredOperation *lowering_behind(const Matcher *matcher, const Match *match,
                                        const Path *path, unsigned failed, bool is_form);

const char *lowering_reason(const Function *function, const TdbPattern *pattern,
                            const LoweredOperation *lowered);

#endif

// Rewrites that are worth making at any time. Each is a Transform.
#ifndef PASSES_GENERIC_REWRITE_SIMPLIFY_H
#define PASSES_GENERIC_REWRITE_SIMPLIFY_H

#include "passes/generic/rewrite/rewriter.h"

Register simplify(Rewriter *rewriter, Instr *instr);

// For G_TRUNC, the extensions, G_EXTRACT and G_MERGE_VALUES. The legalizer depends on these: they
// take apart what it has put together, so that values of illegal sizes die.
Register simplify_resize(Rewriter *rewriter, const Instr *instr);
Register simplify_extract(Rewriter *rewriter, const Instr *instr);
Register simplify_merge(Rewriter *rewriter, const Instr *instr);

Register simplify_compare(Rewriter *rewriter, Instr *instr);
Register simplify_select(Rewriter *rewriter, const Instr *instr);
// The opposite of a comparison that has no other use, or NO_REGISTER.
Register invert_compare(Rewriter *rewriter, Register condition);

#endif

// Other ways to get an instruction's result: repeating it, and its forms in td/tdgen/Allocation.td.
#ifndef PASSES_REGALLOC_FORMS_H
#define PASSES_REGALLOC_FORMS_H

#include "mir/recipe.h"

// Whether it gives the same result anywhere in the function, even where the flags are live.
bool can_recompute(const Function *function, const Instr *instr);
void emit_recomputation(Builder *builder, const Instr *instr, Register result);

// Each is 0 if the instruction has no such form, or none for these operands.
TdbRecipeId non_destructive_form(const Function *function, const Instr *instr);
TdbRecipeId memory_form(const Function *function, const Instr *instr, uint32_t operand);

#endif

// Recipes together with what their bound operands can be: what the checks of expansions examine.
// Copies, spills and inverses are examined as expansions are.
#ifndef TDGEN_CHECK_RECIPE_USES_H
#define TDGEN_CHECK_RECIPE_USES_H

#include "tdgen/check/check.h"
#include "tdgen/target/witness.h"

typedef struct RecipeUse {
  const Recipe *recipe;
  const Record *declarer; // gives the operands their types: the pseudo, the Copy or the Spill
  const char *name;       // for messages: "MOVaddr", "the copy from GPR32 to FPR16"
  const OperandSlot *slots;
  uint32_t slot_count, result_count;
  TdbExprId applies; // its guard holds, and that of no rule before it
  bool is_before_allocation;
  const Instruction *pseudo; // of an expansion, or null
  const CopyRule *copy;      // of a copy, or null
} RecipeUse;

typedef ARRAY(RecipeUse) RecipeUses;

// The expansions of one pseudo are next to each other.
RecipeUses list_recipe_uses(Model *model);

// The claim, narrowed to the cases in which each operand that it reads is what its slot takes. A
// displacement may be any number, since frames are laid out after selection.
TdbExprId with_valid_operands(Model *model, const OperandSlot *slots, uint32_t slot_count,
                              TdbExprId claim);

// Whether the step can run.
TdbExprId step_runs(Model *model, const RecipeUse *use, const Step *step);
// Whether the step can run with that register as the bound operand.
bool register_reaches(Model *model, const RecipeUse *use, const Step *step, unsigned operand,
                      TdbRegister reg);

// Whether a Copy is the first that can serve these two, which differ.
bool copy_rule_serves(const Model *model, const CopyRule *rule, TdbRegister to, TdbRegister from);

typedef struct RegisterAccess {
  TdbRegister reg;
  bool is_write;
  bool is_named; // in the step, and not only in its instruction's Defs or Uses
} RegisterAccess;

typedef ARRAY(RegisterAccess) RegisterAccesses;

// The physical registers that the step reads, then those that it writes.
RegisterAccesses fixed_registers_of(const Model *model, const Step *step);

// What a bound source is when its operand is `reg`; 0 if `reg` has no such part or super-register.
TdbRegister source_register(const Model *model, TdbSource source, TdbRegister reg);

// A note at the recipe's own record: "in the step (ADDXri $dst, $dst, $low, 0)".
void note_step(Checker *checker, const Recipe *recipe, const Step *step);

#endif

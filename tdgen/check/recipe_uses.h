// Recipes together with what their bound operands can be: what the checks of expansions examine.
// Copies, spills, inverses and the allocator's forms are examined as expansions are.
#ifndef TDGEN_CHECK_RECIPE_USES_H
#define TDGEN_CHECK_RECIPE_USES_H

#include "tdgen/check/step_registers.h"
#include "tdgen/model/expressions/witness.h"

typedef enum RecipeUseKind {
  USE_EXPANSION,
  USE_MACRO, // an AssemblesTo
  USE_INVERSE,
  USE_FORM, // a NonDestructiveForm or a MemoryForm
  USE_COPY,
  USE_SPILL,
  USE_RELOAD,
  USE_EXTENSION, // the steps of a LowPartWrite
  // These have no slots.
  USE_JUMP,
  USE_OFFSET,     // AddOffset
  USE_ADJUSTMENT, // AdjustStack or Realign, which run where no flags are live
  USE_PUSH,
  USE_POP,
  USE_PAIR, // either half of a SavePair
  USE_CLEANUP,
} RecipeUseKind;

typedef struct RecipeUse {
  RecipeUseKind kind;
  const Recipe *recipe;
  const Record *declarer; // gives the operands their types: the pseudo, the Copy or the Spill
  const char *name;       // for messages: "MOVaddr", "the copy from GPR32 to FPR16"
  const OperandSlot *slots;
  uint32_t slot_count, result_count;
  TdbExprId applies; // its guard holds, and that of no rule before it
  bool is_before_allocation;
  const Instruction *pseudo; // of an expansion, or null
  const CopyRule *copy;      // of a copy, or null
  // Of a spill, a reload or a MemoryForm: what $slot holds, which is the operand after the slots.
  const RegisterClass *in_slot;
} RecipeUse;

typedef ARRAY(RecipeUse) RecipeUses;

// The expansions of one pseudo are next to each other.
RecipeUses list_recipe_uses(Model *model);
// The same and then the macros, whose operands are the compiler's though their steps are not.
RecipeUses list_recipe_uses_and_macros(Model *model);
// The first and then the jumps and the frame's steps, of whose operands nothing is stated.
RecipeUses list_all_recipe_uses(Model *model);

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

// Whether steps may write it without declaring that: it is wholly reserved, and no caller's.
bool is_free_for_steps(const Model *model, const Register *reg);

// What a bound source is when its operand is `reg`; 0 if `reg` has no such part or super-register.
TdbRegister source_register(const Model *model, TdbSource source, TdbRegister reg);

// A note at the recipe's own record: "in the step (ADDXri $dst, $dst, $low, 0)".
void note_step(Checker *checker, const Recipe *recipe, const Step *step);

#endif

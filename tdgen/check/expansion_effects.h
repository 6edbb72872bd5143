// expansion-effects: a pseudo that declares less than its expansion does.
#ifndef TDGEN_CHECK_EXPANSION_EFFECTS_H
#define TDGEN_CHECK_EXPANSION_EFFECTS_H

#include "tdgen/check/recipe_uses.h"

// What a pseudo must declare of a step of its expansion.
typedef struct Duties {
  // Whether its Defs or Uses must list the register, which is not a constant one.
  bool (*lists_register)(const Model *model, const RecipeUse *use, const Step *step,
                         RegisterAccess access);
  // The flags that it must have if the step has them.
  TdbInstrFlags (*shared_flags)(const RecipeUse *use, const Step *step);
  bool can_leave_unstated; // A flag or a size that it does not state is inferred.
} Duties;

// check_expansion_effects is this, with the duties that the engine counts on.
void find_undeclared_effects(Checker *checker, const Duties *duties);

#endif

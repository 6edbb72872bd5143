// The builder of recipes: lists of instructions with holes for bound operands.
#ifndef TDGEN_MODEL_RECIPES_RECIPES_H
#define TDGEN_MODEL_RECIPES_RECIPES_H

#include "tdgen/model/expressions/scope.h"

typedef struct Step {
  TdbOpcode opcode; // TDB_NO_OPCODE for a label
  TdbExprId guard;
  SourceArray sources; // one for each slot, results first
} Step;

typedef struct Recipe {
  const Record *origin;
  Scope scope; // names its bound operands, for messages and comments; may be empty
  ARRAY(Step) steps;
  uint32_t temporary_count, label_count;
  bool stays_whole;
  bool is_for_assembler; // no pass of the compiler runs it
} Recipe;

// From a list of steps, each written with all its operands. These give 0 after reporting a fault,
// which they do at the scope's owner.

typedef enum Temporaries { NO_TEMPORARIES, ALLOW_TEMPORARIES } Temporaries;

TdbRecipeId read_recipe(Model *model, const Scope *scope, ValueList steps, Temporaries temporaries);
// The field is a dag or a list of dags. `names` are those of the bound operands, ending with null.
// Also 0, without a report, if the field is unset or an empty list.
TdbRecipeId read_recipe_field(Model *model, const Record *owner, const char *field,
                              const char *const *names, Temporaries temporaries);
// The field, of the scope's owner, is one step without temporaries.
TdbRecipeId read_step_field(Model *model, const Scope *scope, const char *field);

// Piece by piece. Start from `(Recipe){.origin = record}`.

TdbSource new_temporary(Recipe *recipe, const RegisterClass *reg_class);

// Appends the sources that an operand stands for: a name, a register, zero_reg, a number, a
// SubRegIndex, an expression, a Relocation applied to a symbol, or subreg, super, displaced,
// pooled or external. `value` and `name` are a dag's argument and its name. False after reporting a
// fault.
bool read_sources(Model *model, const Scope *scope, const Value *value, const char *name,
                  SourceArray *sources);

// Keeps `sources`. For an instruction of the target, reports a wrong number of them, and a number
// in a register's slot or the reverse; and is then false.
bool add_step(Model *model, Recipe *recipe, TdbOpcode opcode, TdbExprId guard, SourceArray sources);

// Gives the recipe its id.
TdbRecipeId add_recipe(Model *model, const Recipe *recipe);

// In the description's notation: "(subreg sub_32, $dst)", "(ADDXri $dst, $src, 1, 0)".
const char *source_to_string(const Model *model, const Recipe *recipe, TdbSource source);
const char *step_to_string(const Model *model, const Recipe *recipe, const Step *step);

bool same_source(TdbSource a, TdbSource b);

#endif

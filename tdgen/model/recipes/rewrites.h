// The recipes that replace or move things: expansions, inverses, copies, spills and jumps.
#ifndef TDGEN_MODEL_RECIPES_REWRITES_H
#define TDGEN_MODEL_RECIPES_REWRITES_H

#include "tdgen/model/recipes/recipes.h"

// Its guard and its recipe are bound to the pseudo's slots.
typedef struct Expansion {
  const Record *record; // the Expansion, or the pseudo if it is a PseudoInstExpansion
  const Instruction *pseudo;
  TdbStage stage;
  TdbExprId guard; // its Predicates and its Guard
  TdbRecipeId recipe;
  bool is_optional; // In an audited dialect: where its guard holds, a later one may still be taken.
} Expansion;

typedef struct InstructionRewrites {
  ARRAY(Expansion) expansions; // in the order of definition
  TdbRecipeId inverse;
} InstructionRewrites;

enum { COPY_DESTINATION, COPY_SOURCE }; // a copy's bound operands

typedef struct CopyRule {
  const Record *record;
  const RegisterClass *to, *from;
  TdbExprId guard;
  TdbRecipeId recipe;
  uint16_t cost;
} CopyRule;

// A NoCopy.
typedef struct ImpossibleCopy {
  const Record *record;
  const RegisterClass *to, *from;
} ImpossibleCopy;

enum { SPILL_REGISTER, SPILL_SLOT }; // a spill's bound operands

typedef struct SpillRule {
  const Record *record;
  const RegisterClass *reg_class;
  TdbRecipeId store, load;
} SpillRule;

typedef struct Rewrites {
  InstructionRewrites *by_instruction; // by row of the model's instructions
  ARRAY(CopyRule) copies;
  IndexArray *copies_to, *copies_from; // by register, the rows of the copies that hold it
  ARRAY(ImpossibleCopy) impossible_copies;
  ARRAY(SpillRule) spills;
  TdbRecipeId jump, long_jump;
} Rewrites;

void read_rewrites(Model *model);
// The part of that which td/tdgen/Expansion.td declares.
void read_expansions_and_copies(Model *model);
// Fills in the flags and sizes that instructions leave unstated.
void infer_effects(Model *model);

// For the readers of other rules. These give null or 0 after reporting a fault.
const Instruction *instruction_field(const Model *model, const Record *def, const char *name);
TdbRecipeId required_recipe(Model *model, const Record *def, const char *field,
                            const char *const *names);

const InstructionRewrites *rewrites_of(const Model *model, const Instruction *instruction);
// Whether it has expansions, other than those that only some features ask for. Without such, it is
// emitted as it is, whatever its operands.
bool relies_on_expansions(const Model *model, const Instruction *instruction);

// Some rows of the copies, in order, among which is each that holds both registers.
IndexArray copies_to_try(const Model *model, TdbRegister to, TdbRegister from);

// The first rule whose class has this one's size and all its unreserved members; or null.
const SpillRule *find_spill_rule(const Model *model, const RegisterClass *reg_class);

#endif

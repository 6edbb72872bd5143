// A recipe is a list of instructions to emit, with holes for operands that its user binds.
// Patterns' results, expansions, copies, spills and frame code are all recipes.
#ifndef TDBACKEND_TABLES_RECIPES_H
#define TDBACKEND_TABLES_RECIPES_H

#include "tdbackend/tables/instructions.h"

typedef uint16_t TdbRecipeId;
typedef uint16_t TdbRelocation;

// Where a record was written.
typedef struct TdbOrigin {
  const char *record, *file;
  uint32_t line;
} TdbOrigin;

typedef enum TdbSourceKind {
  TDB_FROM_BOUND,      // bound operand `index`
  TDB_FROM_TEMPORARY,  // the recipe's new virtual register `index`, of class `reg_class`
  TDB_FROM_REGISTER,   // physical register `index`; 0 is $noreg
  TDB_FROM_EXPRESSION, // an immediate: the value of `expression`
  TDB_FROM_POOL,       // a symbol for `index` constant bytes: `expression`, then zeros
  TDB_FROM_LABEL,      // the block that starts at the recipe's label `index`
  TDB_FROM_EXTERNAL,   // the symbol `externals[index]`
} TdbSourceKind;

// One operand of a step. The fields after `index` change it, each where it is not 0.
typedef struct TdbSource {
  TdbSourceKind kind;
  uint16_t index;
  TdbExprId expression;     // a bound symbol or frame object: added to its offset
  TdbClass reg_class;       // a bound physical register: take its super-register in this class
  TdbSubIndex sub_index;    // a register: take this part
  TdbRelocation relocation; // a symbol or label: replaces its own
} TdbSource;

// TDB_NO_OPCODE makes the step a label, which its one source names. A sub-register index given to
// SUBREG_TO_REG, INSERT_SUBREG or REG_SEQUENCE is an immediate.
typedef struct TdbStep {
  TdbOpcode opcode;
  TdbExprId guard; // the step is left out where this is false
  uint16_t source_count;
  uint32_t first_source; // every explicit operand, results first
} TdbStep;

typedef struct TdbRecipe {
  uint32_t first_step;
  uint8_t step_count, temporary_count, label_count;
  bool stays_whole; // an expansion's steps, which the last pass puts in exactly as they are
  TdbOrigin origin;
} TdbRecipe;

typedef enum TdbStage { TDB_AFTER_ALLOCATION, TDB_BEFORE_ALLOCATION } TdbStage;

// Its guard and recipe are bound to the instruction's explicit operands.
typedef struct TdbExpansion {
  TdbStage stage;
  TdbExprId guard;
  TdbRecipeId recipe;
} TdbExpansion;

// What can replace one instruction.
typedef struct TdbRewrites {
  uint16_t first_expansion, expansion_count; // the first that applies is taken
  TdbRecipeId inverse; // of a conditional branch: branches exactly when it would not
} TdbRewrites;

// Bound to the destination and the source. The first rule whose classes hold both is taken.
typedef struct TdbCopyRule {
  TdbClass to, from;
  TdbExprId guard;
  TdbRecipeId recipe;
  uint16_t cost;
} TdbCopyRule;

// Both are bound to the register and the frame object.
typedef struct TdbSpillRule {
  TdbRecipeId store, load;
} TdbSpillRule;

typedef struct TdbRecipeTables {
  const TdbRecipe *recipes;
  const TdbStep *steps;
  const TdbSource *sources;
  const TdbExpansion *expansions;
  const TdbRewrites *rewrites;  // row 0 is TDB_FIRST_TARGET_OPCODE
  const TdbCopyRule *copies;    // from row 0
  const TdbSpillRule *spills;   // by class
  const char *const *externals; // from row 0
  uint16_t recipe_count, copy_count;
  // Bound to a block. The long one serves where the first cannot reach, and may be absent.
  TdbRecipeId jump, long_jump;
} TdbRecipeTables;

#endif

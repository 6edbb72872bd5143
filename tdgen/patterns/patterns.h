// Selection patterns, and what they cover.
#ifndef TDGEN_PATTERNS_PATTERNS_H
#define TDGEN_PATTERNS_PATTERNS_H

#include "tdgen/model/recipes/recipes.h"
#include "tdgen/patterns/tree.h"

// One way in which a record matches: one choice of fragments, types and operand order.
typedef struct Pattern {
  const Record *record; // a Pattern, an Instruction or a Form
  SourceTree tree;
  TdbRecipeId recipe;   // bound to the tree's slots; a Form's may have no steps
  SourceArray outputs;  // what a Form binds
  SourceArray exported; // the temporaries among them; each one's index is the slot that holds it
  int size, added_complexity, instruction_count;
  bool is_commuted; // its operands or its roots are in another order than they were written in
  uint32_t id;      // in the order of reading
} Pattern;

typedef ARRAY(const Pattern *) PatternList;

struct ComplexPattern {
  const Record *record;
  const ValueType *type;
  PatternList forms; // the best first
  PatternList users; // the patterns and forms that have it as a leaf, by id
  uint32_t id, operand_count;
  int complexity;
  bool repeats, is_sound;
};

// A pattern that takes any values as its operands, so that it can make an operation legal.
typedef struct Coverage {
  const Pattern *pattern;
  TdbOpcode opcode;
  // By operand of the generic instruction, results first. Null for what is not a register.
  const ValueType *types[TDB_MAX_SLOTS];
  uint8_t operand_count;
  uint32_t conditions; // of a comparison: a bit for each TdbCondition; otherwise all ones
  // All else that must hold: features, and facts such as the ordering and the address space. It is
  // bound to the generic instruction's operands, and may test those that are not registers:
  // sext_inreg's width, a constant's range, a symbol's facts.
  TdbExprId guard;
  bool needs_uniform; // an operand or the result is in a uniform bank, so cannot be divergent
} Coverage;

typedef struct PatternModel {
  PatternList all;                              // by id, with the forms
  PatternList by_root[TDB_FIRST_TARGET_OPCODE]; // the best first
  PatternList *by_overload;                     // the same for intrinsics, by id
  // Those with several roots. They never make an operation legal, and are tried before the others.
  PatternList joint_by_root[TDB_FIRST_TARGET_OPCODE];
  ARRAY(const Flag *) flags; // by id, from 1
  // By opcode: a bit for each TdbFlag in which a pattern gives a result.
  uint32_t given_flags[TDB_FIRST_TARGET_OPCODE];
  ARRAY(ComplexPattern *) complex_patterns; // by id
  ComplexPattern **complex_by_record;       // by record_index
  ARRAY(Coverage) coverage;                 // by opcode, then the best first
} PatternModel;

const Recipe *recipe_of(const Model *model, const Pattern *pattern);
// A bit for the slot of each matched value that its steps or its outputs read.
uint64_t values_read_by(const Model *model, const Pattern *pattern);

void read_patterns(Model *model);
// Sets mayTrap where the patterns show it.
void infer_traps(Model *model);
void sort_patterns(Model *model, PatternList *list);
void find_coverage(Model *model);

// Reads it at its first use. Null if the def is none, or after reporting a fault.
const ComplexPattern *complex_pattern_of(Model *model, const Record *def);

// Where no pattern matches, the selector itself takes COPY, G_PHI, G_IMPLICIT_DEF, G_TRUNC and
// G_ANYEXT at any size that a bank holds. It takes G_MERGE_VALUES, G_UNMERGE_VALUES and G_EXTRACT
// where this holds: some bank's holder of the whole has a sub-register for each part.
bool bank_has_parts(const Model *model, uint32_t whole_bits, uint32_t part_bits);

// Whether the two have one shape, in which `general` takes every bank and condition that `special`
// takes. `*untested` is then the tests that only `general` has: EXPR_TRUE if there are none.
bool has_shape_of(Model *model, const Pattern *general, const Pattern *special,
                  TdbExprId *untested);
// Whether that holds with no such test; and whether it does both ways.
bool takes_all_of(Model *model, const Pattern *general, const Pattern *special);
bool matches_the_same(Model *model, const Pattern *a, const Pattern *b);

enum { ANY_BANK = UINT16_MAX };

// The banks whose values the class takes. Null takes any.
TdbBankSet banks_of_class(const Model *model, const RegisterClass *reg_class);
// The form that takes any value, or null.
const Pattern *plain_form(const ComplexPattern *complex);
// Where a node that is matched as a plain value must be; null if it does not matter.
const RegisterClass *class_of_leaf(const PatternNode *node);

// All the tree's tests.
TdbExprId tree_guard(Model *model, const SourceTree *tree);

#endif

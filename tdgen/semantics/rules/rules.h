// The rules of a description: all that claims to keep a value.
#ifndef TDGEN_SEMANTICS_RULES_RULES_H
#define TDGEN_SEMANTICS_RULES_RULES_H

#include "tdgen/semantics/rules/claim.h"

typedef struct Rule Rule;
struct Rule {
  const char *noun; // "pattern": a finding starts "this pattern"
  const Record *record;
  void (*state_case)(Claim *claim, const Rule *rule);

  const Instruction *instruction; // that it is about, or null
  // What else it is about. `state_case` knows which.
  union {
    struct {
      const struct Pattern *pattern;
      bool tries_all_forms; // even in a quick check
    };
    const struct Lowering *lowering;
    const struct AlgebraRule *algebra;
    const struct Expansion *expansion;
    const struct Alias *shorter_form;
    const struct TdbMemoryForm *memory_form;
    const struct CopyRule *copy;
    const struct LowPartWrite *low_part_write;
    const struct ResultStatement *result_statement;
    const struct SpillRule *spill;
    const struct TdbSaveRule *save;
    const struct TdbDataFixup *data_fixup;
    const struct SpecialCase *special_case;
    const struct TdbCleanup *cleanup;
    TdbRecipeId recipe;
    uint32_t result_slot;   // of the instruction
    uint32_t encoded_field; // likewise
  };

  const char *fix;   // the advice in a finding, if it is not about steps
  const char *field; // of the record, if the rule is only what that field says
};

typedef ARRAY(Rule) Rules;

Rules list_rules(Model *model);

// The rule gets the recipe's record. Without a recipe there is none.
void add_recipe_rule(Model *model, Rules *rules, Rule rule, TdbRecipeId recipe);

// Each of these has a file of its own.
void add_pattern_rules(Model *model, Rules *rules);
void add_lowering_rules(Model *model, Rules *rules);
void add_algebra_rules(Model *model, Rules *rules);
void add_replacement_rules(Model *model, Rules *rules);
void add_promise_rules(Model *model, Rules *rules);
void add_upper_bit_rules(Model *model, Rules *rules);
void add_move_rules(Model *model, Rules *rules);
void add_object_rules(Model *model, Rules *rules);
void add_cleanup_rules(Model *model, Rules *rules);
void add_operand_encoding_rules(Model *model, Rules *rules);

#endif

#include "tdgen/semantics/rules/rules.h"

Rules list_rules(Model *model) {
  static void (*const KINDS[])(Model *, Rules *) = {
      add_pattern_rules,   add_lowering_rules, add_algebra_rules,          add_replacement_rules,
      add_promise_rules,   add_move_rules,     add_operand_encoding_rules, add_object_rules,
      add_upper_bit_rules, add_cleanup_rules,
  };
  Rules rules = {0};
  for (size_t i = 0; i < COUNT_OF(KINDS); i++) KINDS[i](model, &rules);
  return rules;
}

void add_recipe_rule(Model *model, Rules *rules, Rule rule, TdbRecipeId recipe) {
  if (!recipe) return;
  rule.record = model->recipes.items[recipe].origin;
  PUSH(model->arena, *rules, rule);
}

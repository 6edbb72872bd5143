// pattern-shadowed: a pattern that can never win.
#include "tdgen/check/checks.h"
#include "tdgen/target/patterns.h"
#include "tdgen/target/witness.h"

// The search for a witness is sure to find one only among ranges, features and finite facts.
static bool is_searchable(const Model *model, const SourceTree *tree) {
  unsigned accesses = 0;
  FOR_EACH (const PatternNode, node, tree->nodes)
    accesses += (opcode_flags(model, node->opcode) & ACCESS_FLAGS) != 0;
  FOR_EACH (const PatternTest, test, tree->tests) {
    ExprInputs inputs = expr_inputs(model, test->expression);
    bool is_range = test->kind == TEST_RANGE && !operand_type_of(model, test->record)->test;
    if ((inputs.values && !is_range && test->kind != TEST_NUMBER) ||
        (inputs.facts & MEMORY_FACTS && accesses > 1))
      return false;
  }
  return true;
}

static bool hides(Model *model, const Pattern *earlier, const Pattern *later) {
  uint32_t mark = expression_count(model);
  TdbExprId untested;
  bool is_hidden = has_shape_of(model, earlier, later, &untested);
  if (is_hidden && untested != EXPR_TRUE)
    is_hidden =
        is_searchable(model, &earlier->tree) && is_searchable(model, &later->tree) &&
        !find_witness(
            model, both_expr(model, tree_guard(model, &later->tree), not_expr(model, untested)), 0);
  forget_expressions(model, mark);
  return is_hidden;
}

static void find_hiders(Model *model, PatternList list, const Pattern **hiders) {
  for (uint32_t later = 0; later < list.count; later++)
    for (uint32_t earlier = 0; earlier < later && !hiders[list.items[later]->id]; earlier++)
      if (list.items[earlier]->record != list.items[later]->record &&
          hides(model, list.items[earlier], list.items[later]))
        hiders[list.items[later]->id] = list.items[earlier];
}

static void report_hidden(Checker *checker, const Pattern *pattern, const Pattern *hider) {
  Model *model = checker->model;
  TdbExprId untested;
  bool is_duplicate = has_shape_of(model, pattern, hider, &untested) && untested == EXPR_TRUE;
  report_joint_finding(checker, pattern->record, hider->record, "%s can never be chosen: %s",
                       tree_to_string(model, &pattern->tree),
                       is_duplicate ? "another pattern matches exactly the same"
                                    : "another pattern matches all that it does, and comes first");
  add_note(checker, hider->record, "that is %s, with %s", describe_record(model, hider->record),
           tree_to_string(model, &hider->tree));
  add_fix(checker, "%s",
          is_duplicate ? "remove one of them" : "remove it, or raise its AddedComplexity");
}

// One hidden variant is usual: a commuted form, or one of several fragments.
void check_pattern_shadowed(Checker *checker) {
  Model *model = checker->model;
  const PatternModel *patterns = model->patterns;
  const Pattern **hiders = NEW_ARRAY(model->arena, const Pattern *, patterns->all.count);
  for (unsigned opcode = 0; opcode < TDB_FIRST_TARGET_OPCODE; opcode++)
    find_hiders(model, patterns->by_root[opcode], hiders);
  FOR_EACH (ComplexPattern *const, complex, patterns->complex_patterns)
    find_hiders(model, (*complex)->forms, hiders);

  bool *is_settled = NEW_ARRAY(model->arena, bool, all_defs(model->records).count);
  FOR_EACH (const Pattern *const, pattern, patterns->all)
    is_settled[record_index((*pattern)->record)] |= !hiders[(*pattern)->id];
  FOR_EACH (const Pattern *const, pattern, patterns->all) {
    if (!is_settled[record_index((*pattern)->record)])
      report_hidden(checker, *pattern, hiders[(*pattern)->id]);
    is_settled[record_index((*pattern)->record)] = true;
  }
}

// pattern-shadowed: a pattern that can never win.
#include "support/bits.h"
#include "tdgen/check/checks.h"
#include "tdgen/model/expressions/witness.h"
#include "tdgen/patterns/index.h"

// The search for a witness is sure to find one only among ranges, features and finite facts.
static bool is_searchable(const Model *model, const SourceTree *tree) {
  unsigned accesses = 0;
  FOR_EACH (const PatternNode, node, tree->nodes)
    accesses += (node_flags(node) & ACCESS_FLAGS) != 0;
  FOR_EACH (const PatternTest, test, tree->tests) {
    ExprInputs inputs = expr_inputs(model, test->expression);
    bool is_range = test->kind == TEST_RANGE && !operand_type_of(model, test->record)->test;
    if ((inputs.values && !is_range && test->kind != TEST_NUMBER) ||
        (inputs.facts & MEMORY_FACTS && accesses > 1))
      return false;
  }
  return true;
}

// The tests that read exactly those numbers. With none, they are the tests of features and facts.
static TdbExprId tests_of_numbers(Model *model, const SourceTree *tree, uint64_t numbers) {
  TdbExprId all = EXPR_TRUE;
  FOR_EACH (const PatternTest, test, tree->tests)
    if (expr_inputs(model, test->expression).values == numbers)
      all = both_expr(model, all, test->expression);
  return all;
}

// Each number is searched alone, since a search of several could not try all their combinations.
static bool implies(Model *model, const SourceTree *tree, TdbExprId tests) {
  TdbExpr expr = expr_at(model, tests);
  if (expr.op == TDB_EXPR_BOTH) return implies(model, tree, expr.a) && implies(model, tree, expr.b);
  TdbExprId premise = tests_of_numbers(model, tree, expr_inputs(model, tests).values);
  return !find_witness(model, both_expr(model, premise, not_expr(model, tests)), 0);
}

static bool hides(Model *model, const Pattern *earlier, const Pattern *later) {
  uint32_t mark = expression_count(model);
  TdbExprId untested;
  bool is_hidden = has_shape_of(model, earlier, later, &untested);
  if (is_hidden && untested != EXPR_TRUE)
    is_hidden = is_searchable(model, &earlier->tree) && is_searchable(model, &later->tree) &&
                implies(model, &later->tree, untested);
  forget_expressions(model, mark);
  return is_hidden;
}

// A case that the pattern matches, and so one that whatever hides it must match too. A number is at
// the top of its range, where few others reach. Null if none is known.
static const Witness *telling_case(Model *model, const SourceTree *tree) {
  if (!is_searchable(model, tree)) return NULL;
  uint32_t mark = expression_count(model);
  const Witness *witness = find_witness(model, tests_of_numbers(model, tree, 0), 0);
  forget_expressions(model, mark);
  FOR_EACH (const PatternTest, test, tree->tests) {
    if (!witness || (test->kind != TEST_NUMBER && test->kind != TEST_RANGE)) continue;
    int64_t number = test->number;
    if (test->kind == TEST_RANGE) {
      const OperandType *range = operand_type_of(model, test->record);
      number = (int64_t)(zero_extend(UINT64_MAX, range->bits - range->is_signed) * range->scale);
    }
    witness = with_operand(model, witness, node_at(tree, test->node)->slot, number);
  }
  return witness;
}

static void find_hiders(Model *model, PatternList list, const Pattern **hiders,
                        uint32_t *positions) {
  PatternIndex *earlier = new_pattern_index(model);
  for (uint32_t i = 0; i < list.count; i++) {
    const Pattern *pattern = list.items[i], **hider = &hiders[pattern->id];
    const Witness *witness = telling_case(model, &pattern->tree);
    PatternList candidates =
        find_candidates(earlier, pattern, witness ? scope_of_witness(model, witness) : NULL);
    FOR_EACH (const Pattern *const, candidate, candidates)
      if ((!*hider || positions[(*candidate)->id] < positions[(*hider)->id]) &&
          (*candidate)->record != pattern->record && hides(model, *candidate, pattern))
        *hider = *candidate;
    positions[pattern->id] = i;
    index_pattern(earlier, pattern);
  }
}

static void report_hidden(Checker *checker, const Pattern *pattern, const Pattern *hider) {
  Model *model = checker->model;
  bool is_duplicate = takes_all_of(model, pattern, hider);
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
  uint32_t *positions = NEW_ARRAY(model->arena, uint32_t, patterns->all.count);
  for (unsigned opcode = 0; opcode < TDB_FIRST_TARGET_OPCODE; opcode++) {
    find_hiders(model, patterns->by_root[opcode], hiders, positions);
    find_hiders(model, patterns->joint_by_root[opcode], hiders, positions);
  }
  FOR_EACH (ComplexPattern *const, complex, patterns->complex_patterns)
    find_hiders(model, (*complex)->forms, hiders, positions);

  bool *is_settled = NEW_ARRAY(model->arena, bool, all_defs(model->records).count);
  FOR_EACH (const Pattern *const, pattern, patterns->all)
    is_settled[record_index((*pattern)->record)] |= !hiders[(*pattern)->id];
  FOR_EACH (const Pattern *const, pattern, patterns->all) {
    if (!is_settled[record_index((*pattern)->record)])
      report_hidden(checker, *pattern, hiders[(*pattern)->id]);
    is_settled[record_index((*pattern)->record)] = true;
  }
}

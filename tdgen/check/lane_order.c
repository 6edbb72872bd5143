// lane-order: a LaneOrder, or a pattern's use of one, that always names a lane which does not
// exist.
#include <inttypes.h>

#include "tdgen/check/checks.h"
#include "tdgen/check/field_values.h"
#include "tdgen/patterns/lane_orders.h"

static bool has_use(const Model *model, const LaneOrder *order) {
  for (unsigned count = 2; count <= TDB_MAX_VECTOR_BITS / 8; count *= 2)
    for (unsigned x = 0; x < order->choice_count; x++)
      if (first_missing_lane(model, order, count, x) == count) return true;
  return false;
}

static void note_example(Checker *checker, const LaneOrder *order, unsigned count, unsigned x) {
  const Model *model = checker->model;
  unsigned lane = first_missing_lane(model, order, count, x);
  add_note(checker, order->record,
           "where $n is %u%s, lane %u would be lane %" PRId64 " of the %u that there are", count,
           order->choice_count > 1 ? format_string(model->arena, " and $x is %u", x) : "", lane,
           lane_named_by(model, order, count, x, lane), order_input_count(order) * count);
}

// As far as the tests of that field alone say.
static bool matches_choice(const Model *model, const SourceTree *tree, NodeId field, unsigned x) {
  const PatternNode *node = node_at(tree, field);
  SlotValue values[TDB_MAX_SLOTS] = {0};
  values[node->slot].number = first_number_of(node->order) + (int64_t)x;
  FOR_EACH (const PatternTest, test, tree->tests)
    if (test->node == field && (test->kind == TEST_NUMBER || test->kind == TEST_RANGE) &&
        !evaluate_on(model, 0, test->expression, values))
      return false;
  return true;
}

static bool reports_field(Checker *checker, const Pattern *pattern, NodeId field) {
  const Model *model = checker->model;
  const SourceTree *tree = &pattern->tree;
  const LaneOrder *order = node_at(tree, field)->order;
  const ValueType *type = node_at(tree, node_at(tree, field)->parent)->type;
  unsigned least = order->choice_count;
  for (unsigned x = 0; x < order->choice_count; x++) {
    if (!matches_choice(model, tree, field, x)) continue;
    if (first_missing_lane(model, order, type->lanes, x) == type->lanes) return false;
    if (x < least) least = x;
  }
  if (!has_use(model, order)) return false;
  if (least == order->choice_count) {
    report_finding(checker, pattern->record, "this pattern can never match: it takes no $x of %s",
                   record_name(order->record));
    add_fix(checker, "give it a number from 0 to %d", TDB_LANE_ORDER_CHOICES - 1);
    return true;
  }
  report_finding(checker, pattern->record,
                 "this pattern can never match: here %s always names a lane that %s lacks",
                 record_name(order->record), type->name);
  note_example(checker, order, type->lanes, least);
  add_fix(checker, "use it with other lanes%s, or mend its formula",
          order->choice_count > 1 ? " or another $x" : "");
  return true;
}

static bool reports_pattern(Checker *checker, const Pattern *pattern) {
  FOR_EACH (const PatternTest, test, pattern->tree.tests)
    if (test->kind == TEST_ORDER && reports_field(checker, pattern, test->node)) return true;
  return false;
}

void check_lane_order(Checker *checker) {
  enum { USUAL_COUNT = 4 };
  FOR_EACH (const LaneOrder *const, order, checker->model->lane_orders) {
    if (has_use(checker->model, *order)) continue;
    report_finding(checker, (*order)->record, "%s names a lane that does not exist, whatever %s",
                   describe_record(checker->model, (*order)->record),
                   (*order)->choice_count > 1 ? "$n and $x are" : "$n is");
    note_example(checker, *order, USUAL_COUNT, 0);
    add_fix(checker, "keep its formula from 0 to %s, or at -1 for a lane of zeros",
            order_input_count(*order) == 1 ? "$n - 1" : "2 * $n - 1");
  }
  check_each_pattern(checker, reports_pattern);
}

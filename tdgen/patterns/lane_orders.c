#include "tdgen/patterns/lane_orders.h"

#include "tdgen/model/model.h"

static LaneOrder read_order(Model *model, const Record *def) {
  Scope scope = scope_of_names(model, def, (const char *const[]){"i", "n", "x", NULL});
  TdbExprId lane = compile_expression(model, &scope, dag_field(model, def, "Lane"));
  ExprInputs inputs = expr_inputs(model, lane);
  if (inputs.facts || inputs.features) {
    error_at(model, def,
             "an order of lanes may depend only on $i, $n and $x; test features and facts in its "
             "patterns");
    lane = constant_expr(model, 0);
  }
  bool has_choice = expr_reads_operand(inputs, TDB_LANE_ORDER_CHOICE);
  return (LaneOrder){
      .record = def,
      .id = model->lane_orders.count,
      .opcode =
          int_field(model, def, "Inputs", 1, 2) == 1 ? TDB_G_PERMUTE_LANES : TDB_G_SHUFFLE_LANES,
      .lane = lane,
      .choice_count = has_choice ? TDB_LANE_ORDER_CHOICES : 1,
  };
}

void read_lane_orders(Model *model) {
  RecordList defs = defs_derived_from(model->records, "LaneOrder");
  if (!fits_table(model, defs.count, UINT16_MAX, "LaneOrder defs", NULL)) return;
  FOR_EACH (const Record *const, def, defs) {
    LaneOrder order = read_order(model, *def);
    PUSH(model->arena, model->lane_orders, arena_copy(model->arena, &order, sizeof order));
  }
}

const LaneOrder *lane_order_of(const Model *model, const Record *def) {
  FOR_EACH (const LaneOrder *const, order, model->lane_orders)
    if ((*order)->record == def) return *order;
  return NULL;
}

typedef struct OrderScope {
  ExprScope scope; // first, so that order_operand can find the rest
  int64_t operands[TDB_LANE_ORDER_CHOICE + 1];
} OrderScope;

static int64_t order_operand(const ExprScope *scope, unsigned index) {
  return ((const OrderScope *)scope)->operands[index];
}

int64_t lane_named_by(const Model *model, const LaneOrder *order, unsigned count, unsigned x,
                      unsigned lane) {
  OrderScope scope = {
      {model->expressions.nodes.items, .operand = order_operand},
      {[TDB_LANE_ORDER_LANE] = lane, [TDB_LANE_ORDER_COUNT] = count, [TDB_LANE_ORDER_CHOICE] = x}};
  return evaluate_expression(&scope.scope, order->lane);
}

unsigned first_missing_lane(const Model *model, const LaneOrder *order, unsigned count,
                            unsigned x) {
  for (unsigned lane = 0; lane < count; lane++) {
    int64_t named = lane_named_by(model, order, count, x, lane);
    if (named < -1 || named >= (int64_t)order_input_count(order) * count) return lane;
  }
  return count;
}

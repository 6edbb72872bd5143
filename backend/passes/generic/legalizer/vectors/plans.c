// A plan is a rule, a lowering on all lanes at once, or the scalar operation on each. For umin of
// <8 x s32>, where registers hold four lanes and compare only with SETGT:
//
//   lane by lane   8 * (2 to take out, 1, and 1 to put back)                     32
//   lowered        (select (setult $a, $b), $a, $b)                              6 + 6   chosen
//     setult         lowered to (setugt $b, $a)
//       setugt         lowered to two xor and a setgt, each a rule used twice    6
//
// Lowerings lead back to each other, so each step down has less `depth`. A plan then depends on
// nothing but its key, and not on which were made before it.
#include "passes/generic/legalizer/vectors/plans.h"

#include "mir/legality.h"

enum { FULL_DEPTH = 5, NO_WAY = 1 << 24, LOWERED_SCALAR_COST = 8, SELECT_COST = 3 };

typedef struct Plans {
  NameMap rows; // from a LaneOperation, plus 1
  ARRAY(Plan) plans;
} Plans;

LaneOperation operation_of(Rewriter *rewriter, const Instr *instr) {
  uint32_t first = common_instrs[instr->opcode].result_count;
  Type type = type_at(rewriter, instr->operands[0].reg);
  LaneOperation operation = {instr->opcode, type.lanes, type.bits,
                             (uint16_t)bits_of(rewriter, instr->operands[first].reg),
                             .depth = FULL_DEPTH};
  if (key_shape(instr->opcode) == KEY_COMPARISON)
    operation.condition = (uint8_t)instr->operands[3].value;
  for (uint32_t i = first; i < instr->operand_count; i++) {
    if (!is_virtual_operand(&instr->operands[i])) continue;
    int64_t number;
    if (is_uniform_number(rewriter, instr->operands[i].reg, &number))
      operation.constants |= 1U << i;
    if (spread_scalar(rewriter, instr->operands[i].reg)) operation.splats |= 1U << i;
  }
  operation.splats |= operation.constants;
  return operation;
}

LaneOperation binary_operation(TdbOpcode opcode, Type type, bool has_constant) {
  uint8_t second = has_constant ? 1U << 2 : 0;
  return (LaneOperation){opcode, type.lanes, type.bits, type.bits, 0, second, second, FULL_DEPTH};
}

static unsigned parts_at(const Rewriter *rewriter, unsigned lanes, unsigned bits) {
  if (bits == 1) bits = usual_mask_bits(rewriter, lanes);
  Type part = part_type(rewriter, vector_of(lanes, bits));
  return part.lanes ? group_count(lanes, part.lanes) : NO_WAY;
}

// Rules

static bool serves(const Rewriter *rewriter, const TdbVectorRule *rule, LaneOperation operation) {
  bool compares = key_shape(operation.opcode) == KEY_COMPARISON;
  return rule_input(rewriter, rule).bits == operation.input_bits &&
         (compares ? rule->conditions >> operation.condition & 1
                   : rule_result(rewriter, rule).bits == operation.result_bits) &&
         !(rule->constants & ~operation.constants) && !(rule->splats & ~operation.splats) &&
         // A spare lane could trap.
         !(has_property(operation.opcode, OPERATION_DIVIDES) &&
           operation.lanes % rule_lanes(rewriter, rule));
}

// To bring each group of lanes to the start of a register of that type, or back.
static unsigned moving_cost(const Rewriter *rewriter, Type type, unsigned lanes, unsigned each) {
  unsigned groups = group_count(lanes, each), parts = parts_at(rewriter, lanes, type.bits);
  if (groups > parts) return groups - parts;
  return !same_type(part_type(rewriter, with_lanes(type, lanes)), type);
}

Plan plan_by_rule(Rewriter *rewriter, LaneOperation operation, const Instr *instr) {
  Plan best = {.cost = NO_WAY};
  FOR_EACH (const TdbVectorRule, rule, vector_unit(rewriter->function)->rules[operation.opcode]) {
    if (!serves(rewriter, rule, operation)) continue;
    unsigned each = rule_lanes(rewriter, rule);
    unsigned cost = group_count(operation.lanes, each) * rule->cost +
                    moving_cost(rewriter, rule_input(rewriter, rule), operation.lanes, each) +
                    moving_cost(rewriter, rule_result(rewriter, rule), operation.lanes, each);
    // A rule for any values leaves the selector the choice.
    bool is_better = cost < best.cost || (cost == best.cost && !rule->splats && !rule->constants);
    if (is_better && (!instr || takes_inputs(rewriter, rule, instr)))
      best = (Plan){.cost = cost, .rule = rule};
  }
  return best;
}

// Lowerings

static unsigned resizing_cost(const Rewriter *rewriter, unsigned lanes, unsigned from,
                              unsigned to) {
  if (from == 1 || to == 1) return parts_at(rewriter, lanes, from > to ? from : to);
  unsigned cost = 0;
  for (unsigned bits = from > to ? from : to; bits > (from > to ? to : from); bits /= 2)
    cost += parts_at(rewriter, lanes, bits);
  return cost;
}

static unsigned cost_of(Rewriter *rewriter, LaneOperation operation) {
  TdbOpcode opcode = operation.opcode;
  if (has_property(opcode, OPERATION_RESIZES_INTEGER))
    return resizing_cost(rewriter, operation.lanes, operation.input_bits, operation.result_bits);
  if (has_property(opcode, OPERATION_RESIZES_FLOAT) &&
      operation.input_bits == operation.result_bits)
    return 0;
  unsigned parts = parts_at(rewriter, operation.lanes, operation.result_bits);
  if (opcode == TDB_G_SELECT) return SELECT_COST * parts;
  if (operation.input_bits == 1 && operation.result_bits == 1) return parts;
  return plan_for(rewriter, operation).cost;
}

typedef struct Steps {
  const TdbLoweringNode *nodes;
  LoweringSizes sizes;
  bool is_constant[TDB_MAX_LOWERING_NODES], is_splat[TDB_MAX_LOWERING_NODES];
} Steps;

static LaneOperation operation_at(const Steps *steps, const TdbLoweringNode *node,
                                  LaneOperation lowered) {
  const TdbLoweringNode *last = &steps->nodes[node->inputs[node->input_count - 1]];
  LaneOperation own = {node->opcode, lowered.lanes,
                       (uint16_t)width_in_bits(node->width, steps->sizes),
                       (uint16_t)width_in_bits(steps->nodes[node->inputs[0]].width, steps->sizes),
                       .depth = (uint8_t)(lowered.depth - 1)};
  if (key_shape(node->opcode) == KEY_COMPARISON)
    own.condition = last->kind == TDB_NODE_INPUT ? lowered.condition : (uint8_t)last->value;
  for (unsigned i = 0; i < node->input_count; i++) {
    if (is_immediate_shape(input_shape(signature_of(node->opcode), i))) continue;
    own.constants |= steps->is_constant[node->inputs[i]] << (1 + i);
    own.splats |= steps->is_splat[node->inputs[i]] << (1 + i);
  }
  return own;
}

static unsigned lowering_cost(Rewriter *rewriter, const TdbLowering *lowering,
                              LaneOperation lowered, unsigned wide_bits) {
  Steps steps = {lowering->nodes, .sizes = {lowered.result_bits, lowered.input_bits, wide_bits}};
  const OperationSignature *signature = signature_of(lowered.opcode);
  unsigned cost = 0;
  for (unsigned i = 0; i < lowering->node_count && cost < NO_WAY; i++) {
    const TdbLoweringNode *node = &lowering->nodes[i];
    steps.is_constant[i] = steps.is_splat[i] = true;
    if (node->kind == TDB_NODE_INPUT && !is_immediate_shape(input_shape(signature, node->value))) {
      steps.is_constant[i] = lowered.constants >> (signature->result_count + node->value) & 1;
      steps.is_splat[i] = lowered.splats >> (signature->result_count + node->value) & 1;
    }
    for (unsigned j = 0; j < node->input_count; j++) {
      steps.is_constant[i] &= steps.is_constant[node->inputs[j]];
      steps.is_splat[i] &= steps.is_splat[node->inputs[j]];
    }
    if (node->kind == TDB_NODE_OPERATION && !steps.is_constant[i])
      cost += steps.is_splat[i] ? 1 : cost_of(rewriter, operation_at(&steps, node, lowered));
  }
  return cost;
}

static bool is_within_limits(const TdbLaneLowering *lowering, LaneOperation operation) {
  KeyShape shape = key_shape(operation.opcode);
  unsigned bits =
      shape == KEY_INPUT || shape == KEY_COMPARISON ? operation.input_bits : operation.result_bits;
  return lowering->opcode == operation.opcode && lowering->conditions >> operation.condition & 1 &&
         bits >= lowering->min_bits && bits <= lowering->max_bits &&
         (!lowering->result_bits || lowering->result_bits == operation.result_bits) &&
         (!lowering->input_bits || lowering->input_bits == operation.input_bits);
}

static void try_lowering(Rewriter *rewriter, const TdbLaneLowering *lowering,
                         LaneOperation operation, Plan *best) {
  const TdbLowering *steps = &rewriter->function->target->legality->lowerings[lowering->lowering];
  unsigned narrow =
      lowering->widening == TDB_WIDENS_INPUT ? operation.input_bits : operation.result_bits;
  unsigned widest = lowering->widening ? 64 : rounded_size(narrow + 1);
  for (unsigned wide = rounded_size(narrow + 1); wide <= widest; wide *= 2) {
    // One more than its steps, so that following plans comes to an end.
    unsigned cost = 1 + lowering_cost(rewriter, steps, operation, wide);
    if (cost < best->cost) *best = (Plan){cost, NULL, lowering, wide};
  }
}

// Plans

static bool is_selected_wider(const Rewriter *rewriter, LaneOperation operation) {
  unsigned widest = rewriter->function->target->legality->widest_integer;
  for (unsigned bits = 2U * operation.input_bits; bits <= widest; bits *= 2) {
    OperationTypes types = converting(bits, operation.result_bits == 1 ? 1 : bits);
    types.condition = (TdbCondition)operation.condition;
    if (is_selectable(rewriter->function, operation.opcode, types)) return true;
  }
  return false;
}

static unsigned lane_by_lane_cost(const Rewriter *rewriter, LaneOperation operation) {
  OperationTypes types = converting(operation.input_bits, operation.result_bits);
  types.condition = (TdbCondition)operation.condition;
  bool is_selected =
      key_shape(operation.opcode) == KEY_NONE ||
      is_selectable(rewriter->function, operation.opcode, types) ||
      (operation.input_bits < 32 && !has_property(operation.opcode, OPERATION_HAS_FLOATS) &&
       is_selected_wider(rewriter, operation));
  unsigned moves = signature_of(operation.opcode)->input_count + 1U - count_ones(operation.splats);
  return operation.lanes * (moves + (is_selected ? 1 : LOWERED_SCALAR_COST));
}

static Plan make_plan(Rewriter *rewriter, LaneOperation operation) {
  if (parts_at(rewriter, operation.lanes, operation.result_bits) == NO_WAY ||
      parts_at(rewriter, operation.lanes, operation.input_bits) == NO_WAY)
    return (Plan){.cost = NO_WAY};
  Plan best = plan_by_rule(rewriter, operation, NULL);
  if (best.rule) return best;
  best.cost = lane_by_lane_cost(rewriter, operation);
  const TdbVectorTables *tables = &rewriter->function->target->legality->vectors;
  for (unsigned i = 0; i < tables->lowering_count && operation.depth; i++)
    if (is_within_limits(&tables->lowerings[i], operation))
      try_lowering(rewriter, &tables->lowerings[i], operation, &best);
  return best;
}

Plan plan_for(Rewriter *rewriter, LaneOperation operation) {
  Arena *arena = rewriter->function->module->arena;
  VectorUnit *unit = vector_unit(rewriter->function);
  if (!unit->plans) unit->plans = NEW(arena, Plans);
  uint32_t row = name_map_find(&unit->plans->rows, TEXT_OF_OBJECT(operation));
  if (row) return unit->plans->plans.items[row - 1];
  Plan plan = make_plan(rewriter, operation);
  PUSH(arena, unit->plans->plans, plan);
  *name_map_slot(arena, &unit->plans->rows, copy_text(arena, TEXT_OF_OBJECT(operation))) =
      unit->plans->plans.count;
  return plan;
}

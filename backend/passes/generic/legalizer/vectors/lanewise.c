// Operations that do the same to each lane.
#include "passes/generic/combine/combine.h"
#include "passes/generic/legalizer/vectors/plans.h"

// A guard that fails can make a plan dearer than it looked, and so lead back to it.
enum { MAX_OPEN_LOWERINGS = 8 };

static Operand lane_operand(Rewriter *rewriter, const Operand *operand, unsigned lane) {
  return is_virtual_operand(operand) && holds_vector(rewriter->function, operand->reg)
             ? use_operand(lane_of(rewriter, operand->reg, lane))
             : *operand;
}

// Only a visit can give an operation its later results.
static Register map_lanes_with_results(Rewriter *rewriter, const Instr *instr) {
  Function *function = rewriter->function;
  unsigned count = type_at(rewriter, instr->operands[0].reg).lanes;
  uint32_t results = common_instrs[instr->opcode].result_count;
  Register *lanes = new_lanes(rewriter, results * count);
  for (unsigned lane = 0; lane < count; lane++) {
    Operand operands[MAX_SIGNATURE_OPERANDS];
    for (uint32_t i = 0; i < instr->operand_count; i++)
      operands[i] =
          i < results
              ? def_operand(new_value(function, scalar(bits_of(rewriter, instr->operands[i].reg))))
              : lane_operand(rewriter, &instr->operands[i], lane);
    InsertionMark mark = mark_insertion(rewriter);
    build_instr(&rewriter->at, instr->opcode, operands, instr->operand_count);
    lanes[lane] = rewrite_inserted(rewriter, mark, operands[0].reg);
    for (uint32_t i = 1; i < results; i++)
      lanes[i * count + lane] = resolve(rewriter, operands[i].reg);
  }
  for (uint32_t i = 1; i < results; i++) {
    Register result = instr->operands[i].reg;
    replace_value(rewriter, result,
                  build_vector(rewriter, type_at(rewriter, result), &lanes[(size_t)i * count]));
  }
  return build_vector(rewriter, type_at(rewriter, instr->operands[0].reg), lanes);
}

Register map_lanes(Rewriter *rewriter, const Instr *instr) {
  if (common_instrs[instr->opcode].result_count > 1) return map_lanes_with_results(rewriter, instr);
  Type type = type_at(rewriter, instr->operands[0].reg);
  Register *lanes = new_lanes(rewriter, type.lanes);
  for (unsigned lane = 0; lane < type.lanes; lane++) {
    Operand inputs[TDB_MAX_INPUTS];
    for (uint32_t i = 1; i < instr->operand_count; i++)
      inputs[i - 1] = lane_operand(rewriter, &instr->operands[i], lane);
    lanes[lane] = emit_operation(rewriter, instr->opcode, type.bits, inputs,
                                 instr->operand_count - 1, (MemoryAccess){0});
  }
  return build_vector(rewriter, type, lanes);
}

// What is the same in every lane is computed once, and so folded if it is constant.
static Register compute_once(Rewriter *rewriter, const Instr *instr) {
  Operand inputs[TDB_MAX_INPUTS];
  for (uint32_t i = 1; i < instr->operand_count; i++) {
    inputs[i - 1] = instr->operands[i];
    if (!is_virtual_operand(&instr->operands[i])) continue;
    Register vector = instr->operands[i].reg, value = spread_scalar(rewriter, vector);
    int64_t number;
    if (!value && !is_uniform_number(rewriter, vector, &number)) return NO_REGISTER;
    inputs[i - 1].reg = value ? value : lane_of(rewriter, vector, 0);
  }
  Type type = type_at(rewriter, instr->operands[0].reg);
  return spread(rewriter,
                emit_operation(rewriter, instr->opcode, type.bits, inputs, instr->operand_count - 1,
                               (MemoryAccess){0}),
                type.lanes);
}

static Register divide_by_number(Rewriter *rewriter, const Instr *instr) {
  Register dividend = instr->operands[1].reg;
  Type type = type_at(rewriter, dividend);
  int64_t divisor;
  bool is_signed = instr->opcode == TDB_G_SDIV || instr->opcode == TDB_G_SREM;
  if (!is_uniform_number(rewriter, instr->operands[2].reg, &divisor)) return NO_REGISTER;
  Plan product =
      plan_for(rewriter, binary_operation(is_signed ? TDB_G_SMULH : TDB_G_UMULH, type, true));
  bool shifts = is_power_of_two(zero_extend((uint64_t)divisor, type.bits));
  if (!shifts && !product.rule && !product.lowering) return NO_REGISTER;
  if (instr->opcode == TDB_G_UDIV && shifts)
    return emit_with_constant(rewriter, TDB_G_LSHR, dividend, __builtin_ctzll((uint64_t)divisor));
  if (instr->opcode != TDB_G_UREM)
    return divide_by_constant(rewriter, instr->opcode, dividend, divisor);
  Register quotient = emit_with_constant(rewriter, TDB_G_UDIV, dividend, divisor);
  return emit_binary(rewriter, TDB_G_SUB, dividend,
                     emit_with_constant(rewriter, TDB_G_MUL, quotient, divisor));
}

// By a power of two or its neighbour, where a shift is the cheaper.
static Register multiply_by_number(Rewriter *rewriter, const Instr *instr) {
  Register vector = instr->operands[1].reg;
  Type type = type_at(rewriter, vector);
  int64_t factor;
  if (!is_uniform_number(rewriter, instr->operands[2].reg, &factor)) return NO_REGISTER;
  Plan shift = plan_for(rewriter, binary_operation(TDB_G_SHL, type, true));
  if (!shift.rule ||
      shift.cost + plan_for(rewriter, binary_operation(TDB_G_ADD, type, false)).cost >=
          plan_for(rewriter, binary_operation(TDB_G_MUL, type, true)).cost)
    return NO_REGISTER;
  const int64_t rests[] = {0, 1, -1};
  for (size_t i = 0; i < COUNT_OF(rests); i++) {
    uint64_t power = zero_extend((uint64_t)factor - (uint64_t)rests[i], type.bits);
    if (!is_power_of_two(power)) continue;
    Register shifted = emit_with_constant(rewriter, TDB_G_SHL, vector, __builtin_ctzll(power));
    return rests[i] ? emit_binary(rewriter, rests[i] > 0 ? TDB_G_ADD : TDB_G_SUB, shifted, vector)
                    : shifted;
  }
  return NO_REGISTER;
}

// Patterns expect a constant on the right.
static void put_constant_last(Rewriter *rewriter, Instr *instr) {
  int64_t number;
  if (common_instrs[instr->opcode].flags & TDB_COMMUTABLE &&
      is_uniform_number(rewriter, instr->operands[1].reg, &number))
    swap_inputs(&instr->operands[1]);
}

static Register follow_plan(Rewriter *rewriter, const Instr *instr, Plan plan) {
  Legalizer *legalizer = legalizer_of(rewriter);
  Type type = type_at(rewriter, instr->operands[0].reg);
  Type input = type_at(rewriter, instr->operands[common_instrs[instr->opcode].result_count].reg);
  if (plan.rule && key_shape(instr->opcode) == KEY_COMPARISON)
    return truths_of(rewriter, apply_rule(rewriter, plan.rule, instr, input));
  if (plan.rule) return apply_rule(rewriter, plan.rule, instr, type);
  if (!plan.lowering || legalizer->open_lowerings == MAX_OPEN_LOWERINGS)
    return map_lanes(rewriter, instr);
  legalizer->open_lowerings++;
  Register result =
      apply_lowering(rewriter, instr, &rewriter->legality->lowerings[plan.lowering->lowering],
                     (LoweringSizes){type.bits, input.bits, plan.wide_bits});
  legalizer->open_lowerings--;
  return result;
}

Register compute_lanes(Rewriter *rewriter, Instr *instr) {
  if (!vector_unit(rewriter->function)->sizes.count) return map_lanes(rewriter, instr);
  if (common_instrs[instr->opcode].result_count == 1) {
    put_constant_last(rewriter, instr);
    Register value = has_property(instr->opcode, OPERATION_HAS_FLOATS) ||
                             key_shape(instr->opcode) == KEY_COMPARISON
                         ? NO_REGISTER
                         : compute_once(rewriter, instr);
    if (!value && has_property(instr->opcode, OPERATION_DIVIDES))
      value = divide_by_number(rewriter, instr);
    if (!value && instr->opcode == TDB_G_MUL) value = multiply_by_number(rewriter, instr);
    if (value) return value;
  }
  if (instr->opcode == TDB_G_SELECT) return choose_lanes(rewriter, instr);
  if (has_property(instr->opcode, OPERATION_RESIZES_INTEGER)) return resize_lanes(rewriter, instr);
  LaneOperation operation = operation_of(rewriter, instr);
  if (operation.input_bits == 1 && operation.result_bits == 1)
    return combine_truths(rewriter, instr);
  Plan plan = plan_for(rewriter, operation);
  if (plan.rule) plan = plan_by_rule(rewriter, operation, instr);
  if (!plan.rule && !plan.lowering && operation.constants) {
    operation.constants = 0;
    Plan other = plan_for(rewriter, operation);
    if (other.lowering) plan = other;
  }
  return follow_plan(rewriter, instr, plan);
}

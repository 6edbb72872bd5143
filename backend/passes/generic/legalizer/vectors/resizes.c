// Making lanes wider or narrower. Where no pattern does that, it is a shuffle:
//
//   zext of <4 x s16> a b c d    is   <8 x s16> a 0 b 0 c 0 d 0, taken as <4 x s32>
//   trunc of that                is   the even lanes of the same bits as <8 x s16>
#include "passes/generic/legalizer/vectors/plans.h"

Register interleave(Rewriter *rewriter, Register low, Register high) {
  Type type = type_at(rewriter, low ? low : high);
  Register *lanes = new_lanes(rewriter, 2U * type.lanes);
  for (size_t i = 0; i < type.lanes; i++) {
    if (low) lanes[2 * i] = lane_if_defined(rewriter, low, (unsigned)i);
    if (high) lanes[2 * i + 1] = lane_if_defined(rewriter, high, (unsigned)i);
  }
  Register both = build_vector(rewriter, with_lanes(type, 2U * type.lanes), lanes);
  return reinterpret(rewriter, vector_of(type.lanes, 2U * type.bits), both, 0);
}

// Of lanes that were shifted down by half their width, the upper halves serve without the shift.
static void take_low_halves(Rewriter *rewriter, Register part, unsigned count, Register *lanes) {
  Type type = type_at(rewriter, part);
  const Instr *shift = def_if(rewriter, part, TDB_G_LSHR);
  if (!shift) shift = def_if(rewriter, part, TDB_G_ASHR);
  int64_t amount;
  bool is_upper =
      shift && constant_in(rewriter, shift->operands[2].reg, &amount) && amount == type.bits / 2;
  Register halves = reinterpret(rewriter, vector_of(2U * type.lanes, type.bits / 2U),
                                is_upper ? shift->operands[1].reg : part, 0);
  for (unsigned i = 0; i < count && i < type.lanes; i++)
    lanes[i] = lane_if_defined(rewriter, halves, 2 * i + is_upper);
}

static Register halve(Rewriter *rewriter, Register vector) {
  Type wide = type_at(rewriter, vector);
  unsigned each = part_type(rewriter, wide).lanes;
  Register *lanes = new_lanes(rewriter, wide.lanes);
  for (unsigned first = 0; first < wide.lanes; first += each)
    take_low_halves(rewriter, part_of(rewriter, vector, first / each), wide.lanes - first,
                    lanes + first);
  return build_vector(rewriter, vector_of(wide.lanes, wide.bits / 2U), lanes);
}

static bool compares_signed(Rewriter *rewriter, Type type) {
  LaneOperation comparison = binary_operation(TDB_G_ICMP, type, false);
  comparison.result_bits = 1;
  comparison.condition = TDB_SETGT;
  return plan_for(rewriter, comparison).rule;
}

static Register widen_twice(Rewriter *rewriter, const Instr *instr) {
  TdbOpcode extension = instr->opcode;
  Register vector = instr->operands[1].reg;
  Type type = type_at(rewriter, vector), wide = vector_of(type.lanes, 2U * type.bits);
  if (extension == TDB_G_ANYEXT) return interleave(rewriter, vector, NO_REGISTER);
  Register zeros = emit_constant_like(rewriter, vector, 0);
  if (extension == TDB_G_ZEXT) return interleave(rewriter, vector, zeros);
  const TdbVectorRule *shift = plan_for(rewriter, binary_operation(TDB_G_ASHR, wide, true)).rule;
  if (shift && shift->cost == 1)
    return emit_with_constant(rewriter, TDB_G_ASHR, interleave(rewriter, NO_REGISTER, vector),
                              type.bits);
  // A comparison without a pattern may itself be done on extended lanes.
  if (!compares_signed(rewriter, type)) return map_lanes(rewriter, instr);
  Register signs = emit_compare(rewriter, TDB_SETGT, zeros, vector);
  return interleave(rewriter, vector, mask_of(rewriter, signs, type.bits));
}

// A rule that works on the lowest lanes of a register needs the others moved there, or back. The
// shuffle that does so could do the whole of a truncation or of a zero extension.
static bool is_worth_using(const Rewriter *rewriter, const TdbVectorRule *rule, unsigned lanes) {
  Type from = rule_input(rewriter, rule), to = rule_result(rewriter, rule);
  if (lanes <= rule_lanes(rewriter, rule)) return true;
  if (rule->opcode == TDB_G_TRUNC) return false;
  return from.lanes == to.lanes ||
         (rule->cost == 1 && (rule->opcode == TDB_G_SEXT || to.bits > 2 * from.bits));
}

static Register resize_truths(Rewriter *rewriter, const Instr *instr, Type type) {
  Register input = instr->operands[1].reg;
  if (type.bits == 1)
    return emit_compare(rewriter, TDB_SETEQ, emit_with_constant(rewriter, TDB_G_AND, input, 1),
                        emit_constant_like(rewriter, input, 1));
  Register mask = mask_of(rewriter, input, type.bits);
  return instr->opcode == TDB_G_ZEXT ? emit_with_constant(rewriter, TDB_G_AND, mask, 1) : mask;
}

Register resize_lanes(Rewriter *rewriter, const Instr *instr) {
  Register input = instr->operands[1].reg;
  Type type = type_at(rewriter, instr->operands[0].reg), from = type_at(rewriter, input);
  if ((type.bits > 1 && !has_parts(rewriter, type)) ||
      !(has_parts(rewriter, from) || mask_behind(rewriter, input)))
    return map_lanes(rewriter, instr);
  if (type.bits == 1 || from.bits == 1) return resize_truths(rewriter, instr, type);

  LaneOperation operation = operation_of(rewriter, instr);
  if (instr->opcode == TDB_G_ANYEXT) operation.opcode = TDB_G_ZEXT;
  const TdbVectorRule *rule = plan_by_rule(rewriter, operation, instr).rule;
  if (rule && is_worth_using(rewriter, rule, type.lanes))
    return apply_rule(rewriter, rule, instr, type);
  bool narrows = instr->opcode == TDB_G_TRUNC;
  unsigned next = narrows ? from.bits / 2U : from.bits * 2U;
  if (next == type.bits) return narrows ? halve(rewriter, input) : widen_twice(rewriter, instr);
  TdbOpcode extension = narrows ? TDB_G_ANYEXT : instr->opcode;
  return emit_resize(rewriter, extension, type.bits, emit_resize(rewriter, extension, next, input));
}

// Taking one lane out of a part.
#include "passes/generic/legalizer/vectors/shuffles.h"

static bool can_extract(Rewriter *rewriter, Type type, unsigned lane) {
  Operand operands[] = {{0}, {0}, use_operand(emit_constant(rewriter, 32, lane))};
  Instr extraction = {.opcode = TDB_G_EXTRACT_VECTOR_ELT,
                      .operands = operands,
                      .operand_count = COUNT_OF(operands)};
  return rule_taking(rewriter, &extraction, (Type){0}, type);
}

static Register read_within_wider(Rewriter *rewriter, Register part, unsigned lane, unsigned bits) {
  Type type = type_at(rewriter, part), wider = vector_of(total_bits(type) / bits, bits);
  unsigned offset = lane * type.bits;
  Register whole = wider.lanes == 1
                       ? emit_cast(rewriter, part, scalar(bits))
                       : lane_of(rewriter, emit_cast(rewriter, part, wider), offset / bits);
  unsigned index;
  Register source = source_of_lane(rewriter, whole, &index);
  Register read = source ? read_lane(rewriter, source, index) : NO_REGISTER;
  return emit_extract(rewriter, type.bits, read ? read : whole, offset % bits);
}

// NO_REGISTER if a pattern takes it as it is.
Register read_lane(Rewriter *rewriter, Register part, unsigned lane) {
  Type type = type_at(rewriter, part), half = with_lanes(type, type.lanes / 2U);
  bool moves = vector_unit(rewriter->function)->moves_scalars;
  unsigned word = rewriter->legality->widest_integer;
  if (!lane && moves && type.bits >= 32) return emit_cast(rewriter, part, scalar(type.bits));
  if (can_extract(rewriter, type, lane)) return NO_REGISTER;
  if (!lane && moves) return emit_cast(rewriter, part, scalar(type.bits));
  if (moves && total_bits(type) <= word)
    return read_within_wider(rewriter, part, lane, total_bits(type));
  if (exact_rule(rewriter, TDB_G_HIGH_LANES, half, type)) {
    part = lane < half.lanes ? emit_cast(rewriter, part, half)
                             : EMIT_AS_IS(rewriter, TDB_G_HIGH_LANES, half, use_operand(part));
    Register read = read_lane(rewriter, part, lane % half.lanes);
    return read ? read : lane_of(rewriter, part, lane % half.lanes);
  }
  for (unsigned bits = 2U * type.bits; bits <= word && bits <= 64; bits *= 2)
    if (can_extract(rewriter, vector_of(total_bits(type) / bits, bits), lane * type.bits / bits))
      return read_within_wider(rewriter, part, lane, bits);

  ByteMoves order = any_order();
  order_lane(&order, type, 0, lane);
  const Shuffle *shuffle = moves ? find_shuffle(rewriter, type, &order) : NULL;
  if (shuffle)
    return emit_cast(rewriter, emit_shuffle(rewriter, shuffle, type, &part), scalar(type.bits));
  return read_lane_on_stack(rewriter, part, lane);
}

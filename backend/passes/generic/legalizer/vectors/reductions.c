// Combining all the lanes of a vector: by a pattern, or else its halves until one lane is left.
#include "passes/generic/legalizer/vectors/vectors.h"

static Register reduce_in_turn(Rewriter *rewriter, TdbOpcode combine, Register vector) {
  Register total = lane_of(rewriter, vector, 0);
  for (unsigned lane = 1; lane < type_at(rewriter, vector).lanes; lane++)
    total = emit_binary(rewriter, combine, total, lane_of(rewriter, vector, lane));
  return total;
}

static Register combine_halves(Rewriter *rewriter, TdbOpcode combine, Register vector) {
  unsigned half = type_at(rewriter, vector).lanes / 2U;
  Register low = take_lanes(rewriter, vector, 0, half, half);
  return emit_binary(rewriter, combine, low, take_lanes(rewriter, vector, half, half, half));
}

// Whether any lane is set, or all are.
static Register test_mask(Rewriter *rewriter, Register mask, bool wants_all) {
  TdbOpcode combine = wants_all ? TDB_G_AND : TDB_G_OR;
  while (type_at(rewriter, mask).lanes % 2 == 0 &&
         type_at(rewriter, mask).lanes > part_type(rewriter, type_at(rewriter, mask)).lanes)
    mask = combine_halves(rewriter, combine, mask);
  if (!vector_unit(rewriter->function)->rules[TDB_G_LANE_SIGNS].count) {
    TdbOpcode extreme = wants_all ? TDB_G_VECREDUCE_UMIN : TDB_G_VECREDUCE_UMAX;
    if (!exact_rule(rewriter, extreme, (Type){0}, type_at(rewriter, mask)))
      extreme = wants_all ? TDB_G_VECREDUCE_AND : TDB_G_VECREDUCE_OR;
    return emit_extract(rewriter, 1, reduce_lanes_of(rewriter, extreme, mask), 0);
  }
  Register bits = flatten(rewriter, truths_of(rewriter, mask));
  return emit_compare(rewriter, wants_all ? TDB_SETEQ : TDB_SETNE, bits,
                      emit_constant_like(rewriter, bits, wants_all ? -1 : 0));
}

Register reduce_lanes_of(Rewriter *rewriter, TdbOpcode reduction, Register vector) {
  TdbOpcode combine = operation_table[reduction].update;
  Type type = type_at(rewriter, vector);
  Register mask = mask_behind(rewriter, vector);
  if (mask && (combine == TDB_G_AND || combine == TDB_G_OR))
    return test_mask(rewriter, mask, combine == TDB_G_AND);
  if (mask) return emit_extract(rewriter, 1, reduce_lanes_of(rewriter, reduction, mask), 0);
  if (exact_rule(rewriter, reduction, (Type){0}, type))
    return EMIT_AS_IS(rewriter, reduction, scalar(type.bits), use_operand(vector));
  if (!has_parts(rewriter, type) || type.lanes % 2 || type.lanes == 2)
    return reduce_in_turn(rewriter, combine, vector);
  return reduce_lanes_of(rewriter, reduction, combine_halves(rewriter, combine, vector));
}

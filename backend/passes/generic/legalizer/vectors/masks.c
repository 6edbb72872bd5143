// Vectors of s1. Each keeps the mask that a comparison gave, and is resized where it is used.
#include "passes/generic/legalizer/vectors/plans.h"

Register mask_behind(const Rewriter *rewriter, Register truths) {
  const Instr *def = def_if(rewriter, truths, TDB_G_TRUNC);
  return def && bits_of(rewriter, truths) == 1 ? def->operands[1].reg : NO_REGISTER;
}

Register truths_of(Rewriter *rewriter, Register mask) {
  return emit_wrapper(rewriter, TDB_G_TRUNC, vector_of(type_at(rewriter, mask).lanes, 1), &mask, 1);
}

unsigned usual_mask_bits(const Rewriter *rewriter, unsigned lanes) {
  Type bytes = part_type(rewriter, vector_of(lanes, 8));
  if (!bytes.lanes) return 0;
  unsigned bits = total_bits(bytes) >> ceiling_log2(lanes);
  return bits < 8 ? 8 : bits > 64 ? 64 : bits;
}

Register mask_of(Rewriter *rewriter, Register truths, unsigned bits) {
  Register mask = mask_behind(rewriter, truths);
  if (!mask) return emit_resize(rewriter, TDB_G_SEXT, bits, truths);
  // A lane beside itself is as good as its sign extension, and needs no shift.
  while (bits_of(rewriter, mask) < bits) {
    Type type = type_at(rewriter, mask);
    LaneOperation extension = binary_operation(TDB_G_SEXT, type, false);
    extension.result_bits = (uint16_t)(2 * type.bits);
    const TdbVectorRule *rule = plan_by_rule(rewriter, extension, NULL).rule;
    mask = rule && rule_input(rewriter, rule).lanes == rule_result(rewriter, rule).lanes
               ? emit_resize(rewriter, TDB_G_SEXT, extension.result_bits, mask)
               : interleave(rewriter, mask, mask);
  }
  return emit_resize(rewriter, TDB_G_SEXT, bits, mask);
}

// The narrowest of the masks behind the operands from `first` on; 0 if none has one.
static unsigned common_mask_bits(const Rewriter *rewriter, const Instr *instr, uint32_t first) {
  unsigned bits = 0;
  for (uint32_t i = first; i < instr->operand_count; i++) {
    if (!holds_vector(rewriter->function, instr->operands[i].reg)) continue;
    Register mask = mask_behind(rewriter, instr->operands[i].reg);
    if (mask && (!bits || bits_of(rewriter, mask) < bits)) bits = bits_of(rewriter, mask);
  }
  return bits;
}

Register combine_truths(Rewriter *rewriter, const Instr *instr) {
  TdbOpcode opcode = instr->opcode;
  bool is_logic = opcode == TDB_G_AND || opcode == TDB_G_OR || opcode == TDB_G_XOR;
  unsigned bits = is_logic ? common_mask_bits(rewriter, instr, 1) : 0;
  if (!bits) return map_lanes(rewriter, instr);
  Register left = mask_of(rewriter, instr->operands[1].reg, bits);
  Register right = mask_of(rewriter, instr->operands[2].reg, bits);
  return truths_of(rewriter, emit_binary(rewriter, opcode, left, right));
}

// Choosing

static bool is_all(Rewriter *rewriter, Register vector, int64_t wanted) {
  int64_t number;
  return is_uniform_number(rewriter, vector, &number) && number == wanted;
}

static Register choose_in_part(Rewriter *rewriter, Register mask, Register if_set,
                               Register otherwise) {
  const Instr *inversion = def_if(rewriter, mask, TDB_G_XOR);
  if (inversion && is_all(rewriter, inversion->operands[2].reg, -1))
    return choose_in_part(rewriter, inversion->operands[1].reg, otherwise, if_set);
  if (is_all(rewriter, otherwise, 0)) return emit_binary(rewriter, TDB_G_AND, mask, if_set);
  if (is_all(rewriter, if_set, -1)) return emit_binary(rewriter, TDB_G_OR, mask, otherwise);
  Type type = type_at(rewriter, mask);
  if (!is_all(rewriter, if_set, 0) && exact_rule(rewriter, TDB_G_VSELECT, type, type))
    return EMIT_AS_IS(rewriter, TDB_G_VSELECT, type, use_operand(mask), use_operand(if_set),
                      use_operand(otherwise));
  Register inverse = emit_with_constant(rewriter, TDB_G_XOR, mask, -1);
  Register rest = emit_binary(rewriter, TDB_G_AND, inverse, otherwise);
  if (is_all(rewriter, if_set, 0)) return rest;
  return emit_binary(rewriter, TDB_G_OR, emit_binary(rewriter, TDB_G_AND, if_set, mask), rest);
}

static Register choose_by_mask(Rewriter *rewriter, Register choice, Register if_set,
                               Register otherwise) {
  Type type = type_at(rewriter, if_set);
  choice = emit_resize(rewriter, TDB_G_ANYEXT, 1, choice);
  Register mask =
      holds_vector(rewriter->function, choice)
          ? mask_of(rewriter, choice, type.bits)
          : spread(rewriter, emit_resize(rewriter, TDB_G_SEXT, type.bits, choice), type.lanes);
  unsigned count = group_count(type.lanes, part_type(rewriter, type).lanes);
  Register *parts = new_lanes(rewriter, count);
  for (unsigned i = 0; i < count; i++)
    parts[i] = choose_in_part(rewriter, part_of(rewriter, mask, i), part_of(rewriter, if_set, i),
                              part_of(rewriter, otherwise, i));
  return join_parts(rewriter, type, parts);
}

Register choose_lanes(Rewriter *rewriter, const Instr *select) {
  Register choice = select->operands[1].reg, if_set = select->operands[2].reg;
  Register otherwise = select->operands[3].reg;
  Type type = type_at(rewriter, if_set);
  if (has_parts(rewriter, type)) return choose_by_mask(rewriter, choice, if_set, otherwise);
  unsigned bits = type.bits == 1 ? common_mask_bits(rewriter, select, 1) : 0;
  if (!bits) return map_lanes(rewriter, select);
  if_set = mask_of(rewriter, if_set, bits);
  return truths_of(rewriter,
                   choose_by_mask(rewriter, choice, if_set, mask_of(rewriter, otherwise, bits)));
}

// Packing

static Register pack_by_signs(Rewriter *rewriter, Register mask) {
  Type type = type_at(rewriter, mask), part = part_type(rewriter, type);
  if (!exact_rule(rewriter, TDB_G_LANE_SIGNS, (Type){0}, part)) return NO_REGISTER;
  unsigned count = group_count(type.lanes, part.lanes);
  Register *pieces = new_lanes(rewriter, count);
  for (unsigned i = 0; i < count; i++) {
    Register signs =
        EMIT_AS_IS(rewriter, TDB_G_LANE_SIGNS, scalar(32), use_operand(part_of(rewriter, mask, i)));
    pieces[i] = emit_extract(rewriter, part.lanes, signs, 0);
  }
  return emit_extract(rewriter, type.lanes, concatenate(rewriter, pieces, count), 0);
}

// Each lane keeps one bit of its own, and their sum has all.
static Register pack_by_sum(Rewriter *rewriter, Register truths, unsigned bits) {
  Type type = vector_of(type_at(rewriter, truths).lanes, bits);
  Register *weights = new_lanes(rewriter, type.lanes);
  for (unsigned i = 0; i < type.lanes; i++)
    weights[i] = emit_constant(rewriter, bits, (int64_t)((uint64_t)1 << i));
  Register mask = mask_of(rewriter, truths, bits);
  Register kept = emit_binary(rewriter, TDB_G_AND, mask, build_vector(rewriter, type, weights));
  return emit_extract(rewriter, type.lanes, reduce_lanes_of(rewriter, TDB_G_VECREDUCE_ADD, kept),
                      0);
}

Register pack_truths(Rewriter *rewriter, Register truths) {
  Register mask = mask_behind(rewriter, truths);
  Type type = type_at(rewriter, mask);
  Register packed = pack_by_signs(rewriter, mask);
  if (!packed && vector_unit(rewriter->function)->rules[TDB_G_LANE_SIGNS].count)
    packed = pack_by_signs(rewriter, mask_of(rewriter, truths, 8));
  unsigned bits = type.bits < type.lanes ? rounded_size(type.lanes) : type.bits;
  return packed || bits > 32 ? packed : pack_by_sum(rewriter, truths, bits);
}

// A product of extended lanes, where the wide lanes are dear to multiply. Its halves are products
// of the narrow ones:
//
//   mul (sext a), (sext b)    is    the lanes of (mul a, b) and (mulhs a, b) in turn
//
// This must be seen before the legalizer has made shuffles of the extensions.
#include "passes/generic/legalizer/vectors/plans.h"

static bool fits_lanes(const Rewriter *rewriter, const Instr *list, TdbOpcode extension,
                       unsigned bits) {
  for (uint32_t i = 1; i < list->operand_count; i++) {
    int64_t number;
    if (!constant_in(rewriter, list->operands[i].reg, &number) ||
        number != (extension == TDB_G_SEXT ? sign_extend((uint64_t)number, bits)
                                           : (int64_t)zero_extend((uint64_t)number, bits)))
      return false;
  }
  return true;
}

// Whether the vector is such an extension from lanes of that width, or could be.
static bool is_extended(const Rewriter *rewriter, Register vector, TdbOpcode extension,
                        unsigned bits) {
  const Instr *def = def_of(rewriter->function, vector);
  if (!def) return false;
  if (def->opcode == TDB_G_BUILD_VECTOR) return fits_lanes(rewriter, def, extension, bits);
  if (def->opcode != TDB_G_ZEXT && def->opcode != extension) return false;
  return bits_of(rewriter, def->operands[1].reg) + (def->opcode != extension) <= bits;
}

static Register narrowed(Rewriter *rewriter, Register vector, unsigned bits) {
  const Instr *def = def_of(rewriter->function, vector);
  if (def->opcode != TDB_G_BUILD_VECTOR)
    return emit_resize(rewriter, def->opcode, bits, def->operands[1].reg);
  unsigned lanes = def->operand_count - 1;
  Operand *operands = NEW_ARRAY(rewriter->function->arena, Operand, 1 + lanes);
  operands[0] = def_operand(new_value(rewriter->function, vector_of(lanes, bits)));
  for (unsigned i = 1; i <= lanes; i++)
    operands[i] = use_operand(emit_extract(rewriter, bits, def->operands[i].reg, 0));
  return build_instr(&rewriter->at, TDB_G_BUILD_VECTOR, operands, 1 + lanes)->operands[0].reg;
}

static Register join_halves(Rewriter *rewriter, Type wide, const Register *halves) {
  unsigned lanes = 2U * wide.lanes;
  Operand *operands = NEW_ARRAY(rewriter->function->arena, Operand, 1 + lanes);
  operands[0] = def_operand(new_value(rewriter->function, vector_of(lanes, wide.bits / 2U)));
  for (unsigned i = 0; i < lanes; i++)
    operands[1 + i] = use_operand(EMIT_AS_IS(rewriter, TDB_G_EXTRACT_VECTOR_ELT,
                                             scalar(wide.bits / 2U), use_operand(halves[i % 2]),
                                             use_operand(emit_constant(rewriter, 32, i / 2))));
  build_instr(&rewriter->at, TDB_G_BUILD_VECTOR, operands, 1 + lanes);
  return EMIT_AS_IS(rewriter, TDB_G_BITCAST, wide, use_operand(operands[0].reg));
}

static unsigned cost_of(Rewriter *rewriter, TdbOpcode opcode, Type type) {
  return plan_for(rewriter, binary_operation(opcode, type, false)).cost;
}

Register narrow_product(Rewriter *rewriter, const Instr *product) {
  Type wide = type_at(rewriter, product->operands[0].reg);
  Type narrow = vector_of(wide.lanes, wide.bits / 2U);
  if (!has_parts(rewriter, wide) || !has_parts(rewriter, narrow)) return NO_REGISTER;
  Register left = product->operands[1].reg, right = product->operands[2].reg;
  const TdbOpcode ways[][2] = {{TDB_G_SEXT, TDB_G_SMULH}, {TDB_G_ZEXT, TDB_G_UMULH}};
  for (size_t i = 0; i < COUNT_OF(ways); i++) {
    if (!is_extended(rewriter, left, ways[i][0], narrow.bits) ||
        !is_extended(rewriter, right, ways[i][0], narrow.bits) ||
        cost_of(rewriter, TDB_G_MUL, narrow) + cost_of(rewriter, ways[i][1], narrow) >=
            cost_of(rewriter, TDB_G_MUL, wide))
      continue;
    left = narrowed(rewriter, left, narrow.bits);
    right = narrowed(rewriter, right, narrow.bits);
    Register halves[] = {emit_binary(rewriter, TDB_G_MUL, left, right), NO_REGISTER};
    halves[1] = emit_binary(rewriter, ways[i][1], left, right);
    return join_halves(rewriter, wide, halves);
  }
  return NO_REGISTER;
}

// The choice among the simplifications, and those of arithmetic.
#include "passes/generic/rewrite/simplify.h"

#include "passes/generic/rewrite/fold.h"
#include "passes/generic/rewrite/known_bits.h"

static Register simplify_copy(const Rewriter *rewriter, const Instr *instr) {
  const Operand *to = &instr->operands[0], *from = &instr->operands[1];
  if (!is_virtual_operand(to) || !is_virtual_operand(from) || from->sub_index) return NO_REGISTER;
  const VirtualRegister *result = virtual_of(rewriter->function, to->reg);
  return !result->reg_class && !result->bank &&
                 result->type == type_id_of(rewriter->function, from->reg)
             ? from->reg
             : NO_REGISTER;
}

static Register simplify_phi(const Instr *phi) {
  Register only = NO_REGISTER;
  for (uint32_t i = 1; i < phi->operand_count; i += 2) {
    Register input = phi->operands[i].reg;
    if (input == phi->operands[0].reg) continue;
    if (only && input != only) return NO_REGISTER;
    only = input;
  }
  return only;
}

// (x op c) op d is x op (c op d). Shifts add their amounts.
static Register join_constants(Rewriter *rewriter, TdbOpcode opcode, Register left, int64_t right) {
  const Instr *inner = def_if(rewriter, left, opcode);
  int64_t first, joined;
  if (!inner || !constant_in(rewriter, inner->operands[2].reg, &first)) return NO_REGISTER;
  unsigned bits = bits_of(rewriter, left);
  if (has_property(opcode, OPERATION_SHIFTS)) {
    if ((uint64_t)first >= bits || (uint64_t)right >= bits - (uint64_t)first) return NO_REGISTER;
    joined = first + right;
  } else if (!fold_binary(opcode, bits, first, right, &joined)) {
    return NO_REGISTER;
  }
  // Both results of a counter's step would stay live around its loop.
  if (!has_one_use(rewriter, left) && def_if(rewriter, inner->operands[1].reg, TDB_G_PHI))
    return NO_REGISTER;
  return emit_with_constant(rewriter, opcode, inner->operands[1].reg, joined);
}

// Where a truncation gives the high part of a value, shifting it right is one shift of that value.
static Register shift_high_part(Rewriter *rewriter, TdbOpcode opcode, Register part,
                                int64_t amount) {
  Register shifted = def_of(rewriter->function, part)->operands[1].reg;
  const Instr *inner = def_if(rewriter, shifted, TDB_G_LSHR);
  unsigned bits = bits_of(rewriter, part), wide_bits = bits_of(rewriter, shifted);
  int64_t first;
  if (!inner || !constant_in(rewriter, inner->operands[2].reg, &first) ||
      first != wide_bits - bits || (uint64_t)amount >= bits || !has_one_use(rewriter, part) ||
      !has_one_use(rewriter, shifted) || !may_emit(rewriter, opcode, giving(wide_bits)))
    return NO_REGISTER;
  return emit_extract(rewriter, bits,
                      emit_with_constant(rewriter, opcode, inner->operands[1].reg, first + amount),
                      0);
}

static Register simplify_mask(Rewriter *rewriter, Register left, int64_t mask) {
  unsigned bits = bits_of(rewriter, left);
  if (mask == -1) return left;
  if (bits <= 64) {
    uint64_t possible = possible_ones(rewriter, left);
    if (!(possible & ~(uint64_t)mask)) return left;
    if (!(possible & (uint64_t)mask)) return emit_constant(rewriter, bits, 0);
  }
  return join_constants(rewriter, TDB_G_AND, left, mask);
}

static Register simplify_multiply(Rewriter *rewriter, Register left, int64_t factor) {
  OperationTypes types = giving(bits_of(rewriter, left));
  uint64_t magnitude = zero_extend((uint64_t)factor, result_size(types));
  if (factor == 1) return left;
  if (factor == -1 && may_emit(rewriter, TDB_G_SUB, types))
    return emit_binary(rewriter, TDB_G_SUB, emit_constant(rewriter, result_size(types), 0), left);
  if (is_power_of_two(magnitude) && (factor > 0 || result_size(types) <= 64) &&
      may_emit(rewriter, TDB_G_SHL, types))
    return emit_with_constant(rewriter, TDB_G_SHL, left, __builtin_ctzll(magnitude));
  return NO_REGISTER;
}

static Register simplify_with_constant(Rewriter *rewriter, const Instr *instr, int64_t constant) {
  Register left = instr->operands[1].reg, right = instr->operands[2].reg;
  unsigned bits = bits_of(rewriter, left);
  switch (instr->opcode) {
  case TDB_G_SUB:
    if (constant == INT64_MIN || !may_emit(rewriter, TDB_G_ADD, giving(bits))) return NO_REGISTER;
    return emit_with_constant(rewriter, TDB_G_ADD, left, -constant);
  case TDB_G_MUL: return constant ? simplify_multiply(rewriter, left, constant) : right;
  case TDB_G_SMULH:
  case TDB_G_UMULH: return constant ? NO_REGISTER : right;
  case TDB_G_AND: return constant ? simplify_mask(rewriter, left, constant) : right;
  case TDB_G_ROTL:
  case TDB_G_ROTR: return constant ? NO_REGISTER : left;
  case TDB_G_OR:
    if (constant == -1) return right;
    break;
  case TDB_G_XOR:
    if (bits == 1 && constant) {
      Register inverse = invert_compare(rewriter, left);
      if (inverse) return inverse;
    }
    break;
  case TDB_G_ADD:
  case TDB_G_SHL: break;
  case TDB_G_LSHR:
  case TDB_G_ASHR:
    if (constant && def_if(rewriter, left, TDB_G_TRUNC))
      return shift_high_part(rewriter, instr->opcode, left, constant);
    break;
  default: return NO_REGISTER;
  }
  return constant ? join_constants(rewriter, instr->opcode, left, constant) : left;
}

static Register simplify_binary(Rewriter *rewriter, Instr *instr) {
  Operand *left = &instr->operands[1], *right = &instr->operands[2];
  TdbOpcode opcode = instr->opcode;
  int64_t first, second, folded;
  bool is_left_constant = constant_in(rewriter, left->reg, &first);
  if (constant_in(rewriter, right->reg, &second)) {
    unsigned bits = bits_of(rewriter, left->reg);
    if (is_left_constant && fold_binary(opcode, bits, first, second, &folded))
      return emit_constant(rewriter, bits, folded);
    return simplify_with_constant(rewriter, instr, second);
  }
  if (is_left_constant && common_instrs[opcode].flags & TDB_COMMUTABLE) {
    Register constant = left->reg;
    left->reg = right->reg;
    right->reg = constant;
    return simplify_with_constant(rewriter, instr, first);
  }
  if (is_left_constant && !first &&
      (has_property(opcode, OPERATION_SHIFTS) || opcode == TDB_G_ROTL || opcode == TDB_G_ROTR))
    return left->reg;
  if (left->reg != right->reg) return NO_REGISTER;
  if (opcode == TDB_G_SUB || opcode == TDB_G_XOR)
    return emit_constant(rewriter, bits_of(rewriter, left->reg), 0);
  return opcode == TDB_G_AND || opcode == TDB_G_OR ? left->reg : NO_REGISTER;
}

static Register simplify_unary(Rewriter *rewriter, const Instr *instr) {
  unsigned bits = bits_of(rewriter, instr->operands[0].reg);
  int64_t value;
  return constant_in(rewriter, instr->operands[1].reg, &value) &&
                 fold_unary(instr->opcode, bits, value, &value)
             ? emit_constant(rewriter, bits, value)
             : NO_REGISTER;
}

static Register simplify_funnel_shift(const Rewriter *rewriter, const Instr *instr) {
  int64_t amount;
  if (!constant_in(rewriter, instr->operands[3].reg, &amount) || amount) return NO_REGISTER;
  return instr->operands[instr->opcode == TDB_G_FSHL ? 1 : 2].reg;
}

Register simplify(Rewriter *rewriter, Instr *instr) {
  TdbOpcode opcode = instr->opcode;
  if (opcode == TDB_COPY) return simplify_copy(rewriter, instr);
  if (opcode == TDB_G_PHI) return simplify_phi(instr);
  if (!has_property(opcode, OPERATION_PURE) || has_property(opcode, OPERATION_LEAF) ||
      holds_vector(rewriter->function, instr->operands[0].reg))
    return NO_REGISTER;
  if (has_property(opcode, OPERATION_FOLDED))
    return signature_of(opcode)->input_count == 2 ? simplify_binary(rewriter, instr)
                                                  : simplify_unary(rewriter, instr);
  switch (opcode) {
  case TDB_G_SMULH:
  case TDB_G_UMULH:
  case TDB_G_ROTL:
  case TDB_G_ROTR: return simplify_binary(rewriter, instr);
  case TDB_G_FSHL:
  case TDB_G_FSHR: return simplify_funnel_shift(rewriter, instr);
  case TDB_G_ICMP: return simplify_compare(rewriter, instr);
  case TDB_G_SELECT: return simplify_select(rewriter, instr);
  case TDB_G_TRUNC:
  case TDB_G_ANYEXT:
  case TDB_G_ZEXT:
  case TDB_G_SEXT: return simplify_resize(rewriter, instr);
  case TDB_G_EXTRACT: return simplify_extract(rewriter, instr);
  case TDB_G_MERGE_VALUES: return simplify_merge(rewriter, instr);
  default: return NO_REGISTER;
  }
}

// The combiner that runs before the legalizer, where any operation may be emitted.
#include "passes/generic/combine/combine.h"

#include "passes/passes.h"

// The sum of a value and a constant, if this block computes it for one use.
static const Instr *lone_displacement(const Rewriter *rewriter, Register value, int64_t *offset) {
  const Instr *sum = def_if(rewriter, value, TDB_G_ADD);
  return sum && sum->block == rewriter->at.block && has_one_use(rewriter, value) &&
                 constant_in(rewriter, sum->operands[2].reg, offset)
             ? sum
             : NULL;
}

// A constant moves to the outermost sum, where an addressing mode can take it.
static Register reassociate_sum(Rewriter *rewriter, const Instr *instr) {
  int64_t offset;
  if (constant_in(rewriter, instr->operands[2].reg, &offset)) return NO_REGISTER;
  for (unsigned side = 1; side <= 2; side++) {
    const Instr *inner = lone_displacement(rewriter, instr->operands[side].reg, &offset);
    if (!inner) continue;
    Register terms[] = {instr->operands[1].reg, instr->operands[2].reg};
    terms[side - 1] = inner->operands[1].reg;
    return emit_with_constant(rewriter, TDB_G_ADD,
                              emit_binary(rewriter, TDB_G_ADD, terms[0], terms[1]), offset);
  }
  return NO_REGISTER;
}

// Only small offsets, as of an array's index, are worth scaling.
static Register scale_sum(Rewriter *rewriter, const Instr *shift) {
  enum { MAX_SCALE_LOG2 = 4, MAX_OFFSET = 64 };
  int64_t offset, amount;
  const Instr *sum = lone_displacement(rewriter, shift->operands[1].reg, &offset);
  if (!sum || !constant_in(rewriter, shift->operands[2].reg, &amount) ||
      (uint64_t)amount > MAX_SCALE_LOG2 || offset < -MAX_OFFSET || offset > MAX_OFFSET)
    return NO_REGISTER;
  Register scaled = emit_binary(rewriter, TDB_G_SHL, sum->operands[1].reg, shift->operands[2].reg);
  return emit_with_constant(rewriter, TDB_G_ADD, scaled, offset * (1 << amount));
}

static Register select_of_constant(Rewriter *rewriter, const Instr *select) {
  Register condition = select->operands[1].reg;
  Register if_true = select->operands[2].reg, if_false = select->operands[3].reg;
  unsigned bits = bits_of(rewriter, if_true);
  int64_t first = 0, second = 0;
  bool is_first_constant = constant_in(rewriter, if_true, &first);
  bool is_second_constant = constant_in(rewriter, if_false, &second);
  if (is_first_constant && is_second_constant && !second && (first == 1 || first == -1))
    return emit_resize(rewriter, first == 1 ? TDB_G_ZEXT : TDB_G_SEXT, bits, condition);
  if (bits != 1 || (!is_first_constant && !is_second_constant)) return NO_REGISTER;

  bool is_or = is_first_constant ? first : second;
  if (is_or != is_first_constant)
    condition = emit_with_constant(rewriter, TDB_G_XOR, condition, -1);
  return emit_binary(rewriter, is_or ? TDB_G_OR : TDB_G_AND, condition,
                     is_first_constant ? if_false : if_true);
}

static Register compare_terms(Rewriter *rewriter, const Instr *compare) {
  TdbCondition condition = (TdbCondition)compare->operands[3].value;
  const Instr *difference = def_if(rewriter, compare->operands[1].reg, TDB_G_SUB);
  int64_t other;
  if (!difference || (condition != TDB_SETEQ && condition != TDB_SETNE) ||
      !constant_in(rewriter, compare->operands[2].reg, &other) || other ||
      !has_one_use(rewriter, compare->operands[1].reg))
    return NO_REGISTER;
  return emit_compare(rewriter, condition, difference->operands[1].reg,
                      difference->operands[2].reg);
}

// Two selects, each on a comparison, cost less than making both comparisons into numbers.
static Register split_select(Rewriter *rewriter, const Instr *select) {
  Register condition = select->operands[1].reg;
  Register if_true = select->operands[2].reg, if_false = select->operands[3].reg;
  const Instr *junction = def_of(rewriter->function, condition);
  if (!junction || (junction->opcode != TDB_G_AND && junction->opcode != TDB_G_OR) ||
      !has_one_use(rewriter, condition) ||
      bits_of(rewriter, if_true) > rewriter->function->target->legality->widest_integer)
    return NO_REGISTER;
  Register first = junction->operands[1].reg, second = junction->operands[2].reg;
  if (!def_if(rewriter, first, TDB_G_ICMP) || !def_if(rewriter, second, TDB_G_ICMP))
    return NO_REGISTER;
  Register inner = emit_select(rewriter, second, if_true, if_false);
  return junction->opcode == TDB_G_OR ? emit_select(rewriter, first, if_true, inner)
                                      : emit_select(rewriter, first, inner, if_false);
}

static Register improve_select(Rewriter *rewriter, const Instr *select) {
  Register value = select_of_constant(rewriter, select);
  return value ? value : split_select(rewriter, select);
}

static Register recognize_rotation(Rewriter *rewriter, const Instr *instr) {
  const Operand *operands = instr->operands;
  if (operands[1].reg != operands[2].reg) return NO_REGISTER;
  return emit_binary(rewriter, instr->opcode == TDB_G_FSHL ? TDB_G_ROTL : TDB_G_ROTR,
                     operands[1].reg, operands[3].reg);
}

// The half of the value that it is the sign extension of, or NO_REGISTER.
static Register signed_half(Rewriter *rewriter, Register value) {
  unsigned half = bits_of(rewriter, value) / 2;
  const Instr *extension = def_if(rewriter, value, TDB_G_SEXT);
  int64_t constant;
  if (constant_in(rewriter, value, &constant) && sign_extend((uint64_t)constant, half) == constant)
    return emit_constant(rewriter, half, constant);
  return extension && bits_of(rewriter, extension->operands[1].reg) <= half
             ? emit_resize(rewriter, TDB_G_SEXT, half, extension->operands[1].reg)
             : NO_REGISTER;
}

// The halves of an unsigned product come about by themselves, when it is split.
static Register split_signed_product(Rewriter *rewriter, const Instr *product) {
  unsigned bits = bits_of(rewriter, product->operands[0].reg);
  if (bits != 2U * rewriter->function->target->legality->widest_integer) return NO_REGISTER;
  Register left = signed_half(rewriter, product->operands[1].reg);
  Register right = left ? signed_half(rewriter, product->operands[2].reg) : NO_REGISTER;
  if (!right) return NO_REGISTER;
  Register low = emit_binary(rewriter, TDB_G_MUL, left, right);
  return emit_pair(rewriter, low, emit_binary(rewriter, TDB_G_SMULH, left, right));
}

// An integer constant needs no register of the other bank, and no constant pool.
static Register store_float_as_integer(Rewriter *rewriter, const Instr *store) {
  const Instr *constant = def_if(rewriter, store->operands[0].reg, TDB_G_FCONSTANT);
  if (!constant) return NO_REGISTER;
  Register bits = emit_constant(rewriter, bits_of(rewriter, store->operands[0].reg),
                                constant->operands[1].value);
  emit_store(rewriter, bits, store->operands[1].reg, 0, store->memory);
  return REPLACED;
}

static Register improve(Rewriter *rewriter, Instr *instr) {
  const Operand *first = instr->operands;
  if (!instr->operand_count || !is_virtual_operand(first) ||
      holds_vector(rewriter->function, first->reg))
    return NO_REGISTER;
  switch (instr->opcode) {
  case TDB_G_ADD: return reassociate_sum(rewriter, instr);
  case TDB_G_MUL: return split_signed_product(rewriter, instr);
  case TDB_G_SHL: return scale_sum(rewriter, instr);
  case TDB_G_SDIV:
  case TDB_G_UDIV:
  case TDB_G_SREM:
  case TDB_G_UREM: return divide_by_constant(rewriter, instr);
  case TDB_G_FSHL:
  case TDB_G_FSHR: return recognize_rotation(rewriter, instr);
  case TDB_G_ICMP: return compare_terms(rewriter, instr);
  case TDB_G_SELECT: return improve_select(rewriter, instr);
  case TDB_G_STORE: return store_float_as_integer(rewriter, instr);
  default: return NO_REGISTER;
  }
}

void combine(Function *function) {
  Rewriter rewriter = {.function = function, .transform = improve};
  rewrite_function(&rewriter);
  finish_rewriting(&rewriter);
  simplify_branches(function);
}

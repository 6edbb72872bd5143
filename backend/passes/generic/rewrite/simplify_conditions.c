// Simplifications of comparisons and selects.
#include "passes/generic/rewrite/fold.h"
#include "passes/generic/rewrite/simplify.h"

Register invert_compare(Rewriter *rewriter, Register condition) {
  const Instr *compare = def_of(rewriter->function, condition);
  if (!compare || (compare->opcode != TDB_G_ICMP && compare->opcode != TDB_G_FCMP) ||
      !has_one_use(rewriter, condition))
    return NO_REGISTER;
  const Operand *operands = compare->operands;
  OperationTypes types = {
      .input = scalar_id(bits_of(rewriter, operands[1].reg)),
      .condition =
          inverse_condition((TdbCondition)operands[3].value, compare->opcode == TDB_G_FCMP),
  };
  if (!may_emit(rewriter, compare->opcode, types)) return NO_REGISTER;
  return EMIT(rewriter, compare->opcode, 1, operands[1], operands[2],
              immediate_operand(types.condition));
}

// The s1 that the value is, or was zero-extended from.
static Register as_boolean(const Rewriter *rewriter, Register value) {
  const Instr *extension = def_if(rewriter, value, TDB_G_ZEXT);
  if (extension) value = extension->operands[1].reg;
  return bits_of(rewriter, value) == 1 ? value : NO_REGISTER;
}

static Register compare_with_zero(Rewriter *rewriter, TdbCondition condition, Register value) {
  if (condition == TDB_SETULT || condition == TDB_SETUGE)
    return emit_constant(rewriter, 1, condition == TDB_SETUGE);
  Register boolean = as_boolean(rewriter, value);
  if (boolean && condition == TDB_SETNE) return boolean;
  if (boolean && condition == TDB_SETEQ && !rewriter->legality)
    return emit_with_constant(rewriter, TDB_G_XOR, boolean, -1);
  return NO_REGISTER;
}

Register simplify_compare(Rewriter *rewriter, Instr *instr) {
  Register left = instr->operands[1].reg, right = instr->operands[2].reg;
  TdbCondition condition = (TdbCondition)instr->operands[3].value;
  int64_t first = 0, second = 0;
  bool is_left_constant = constant_in(rewriter, left, &first);
  bool is_right_constant = constant_in(rewriter, right, &second);
  if (left == right || (is_left_constant && is_right_constant))
    return emit_constant(rewriter, 1, fold_compare(condition, first, second));
  if (is_right_constant && !second) return compare_with_zero(rewriter, condition, left);
  if (!is_left_constant) return NO_REGISTER;
  OperationTypes swapped = {.input = scalar_id(bits_of(rewriter, left)),
                            .condition = swapped_condition(condition)};
  return may_emit(rewriter, TDB_G_ICMP, swapped)
             ? emit_compare(rewriter, swapped.condition, right, left)
             : NO_REGISTER;
}

Register simplify_select(Rewriter *rewriter, const Instr *instr) {
  Register condition = instr->operands[1].reg;
  Register if_true = instr->operands[2].reg, if_false = instr->operands[3].reg;
  int64_t value;
  if (constant_in(rewriter, condition, &value)) return value & 1 ? if_true : if_false;
  if (if_true == if_false) return if_true;
  const Instr *negation = def_if(rewriter, condition, TDB_G_XOR);
  if (negation && constant_in(rewriter, negation->operands[2].reg, &value) && value & 1)
    return emit_select(rewriter, negation->operands[1].reg, if_false, if_true);
  return NO_REGISTER;
}

// The simplifications that no rule of the algebra can state, and then those rules.
#include "passes/generic/rewrite/simplify.h"

#include "passes/generic/rewrite/algebra.h"
#include "passes/generic/rewrite/fold.h"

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

// Where `first` is the first input.
static Register fold_constants(Rewriter *rewriter, const Instr *instr, int64_t first) {
  TdbOpcode opcode = instr->opcode;
  const Operand *operands = instr->operands;
  unsigned bits = bits_of(rewriter, operands[0].reg);
  int64_t second = 0, folded;
  bool is_unary = signature_of(opcode)->input_count == 1;
  if (!is_unary && !constant_in(rewriter, operands[2].reg, &second)) return NO_REGISTER;
  if (opcode == TDB_G_ICMP)
    folded = fold_compare((TdbCondition)operands[3].value, first, second);
  else if (is_unary ? !fold_unary(opcode, bits, first, &folded)
                    : !fold_binary(opcode, bits, first, second, &folded))
    return NO_REGISTER;
  return emit_constant(rewriter, bits, folded);
}

// The constant moves to the right if it may, so that no rule needs a mirror image.
__attribute__((noinline)) static Register simplify_after_constant(Rewriter *rewriter, Instr *instr,
                                                                  int64_t first) {
  Operand *operands = instr->operands;
  if (instr->opcode == TDB_G_ICMP || has_property(instr->opcode, OPERATION_FOLDED)) {
    Register value = fold_constants(rewriter, instr, first);
    if (value) return value;
  }
  if (common_instrs[instr->opcode].flags & TDB_COMMUTABLE &&
      !has_property(instr->opcode, OPERATION_HAS_FLOATS) &&
      !def_if(rewriter, operands[2].reg, TDB_G_CONSTANT))
    swap_inputs(&operands[1]);
  return apply_algebra(rewriter, instr);
}

__attribute__((noinline)) static Register simplify_merge(Rewriter *rewriter, const Instr *instr) {
  Register value = apply_algebra(rewriter, instr);
  return value ? value : join_slices(rewriter, instr);
}

// No rule has two results. Its constant still moves to the right, where patterns look for it.
__attribute__((noinline)) static Register simplify_with_flag(const Rewriter *rewriter,
                                                             Instr *instr) {
  Operand *inputs = &instr->operands[2];
  if (common_instrs[instr->opcode].flags & TDB_COMMUTABLE &&
      def_if(rewriter, inputs[0].reg, TDB_G_CONSTANT))
    swap_inputs(inputs);
  return NO_REGISTER;
}

// Nearly every instruction comes here, so all that needs a frame is kept out of it.
Register simplify(Rewriter *rewriter, Instr *instr) {
  TdbOpcode opcode = instr->opcode;
  if (opcode == TDB_COPY) return simplify_copy(rewriter, instr);
  if (opcode == TDB_G_PHI) return simplify_phi(instr);
  if (!has_property(opcode, OPERATION_PURE) || has_property(opcode, OPERATION_LEAF) ||
      opcode == TDB_G_IMPLICIT_DEF || holds_vector(rewriter->function, instr->operands[0].reg))
    return NO_REGISTER;
  if (opcode == TDB_G_MERGE_VALUES) return simplify_merge(rewriter, instr);
  if (common_instrs[opcode].result_count == 2) return simplify_with_flag(rewriter, instr);
  int64_t first;
  return constant_in(rewriter, instr->operands[1].reg, &first)
             ? simplify_after_constant(rewriter, instr, first)
             : apply_algebra(rewriter, instr);
}

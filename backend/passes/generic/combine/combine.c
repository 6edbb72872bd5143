// The combiner that runs before the legalizer, where any operation may be emitted. Most of
// what it does is the prelude's algebra, which every walk of the rewriter applies.
#include "passes/generic/combine/combine.h"

#include "passes/generic/legalizer/legalizer.h"
#include "passes/passes.h"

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
  if (instr->opcode == TDB_G_STORE) return store_float_as_integer(rewriter, instr);
  if (instr->operand_count && is_virtual_operand(instr->operands) && instr->operands[0].is_def &&
      holds_vector(rewriter->function, instr->operands[0].reg))
    return narrow_lanes(rewriter, instr);
  int64_t divisor;
  if (!has_property(instr->opcode, OPERATION_DIVIDES) ||
      !constant_in(rewriter, instr->operands[2].reg, &divisor))
    return NO_REGISTER;
  return divide_by_constant(rewriter, instr->opcode, instr->operands[1].reg, divisor);
}

void combine(Function *function) {
  Rewriter rewriter = {.function = function, .transform = improve};
  rewrite_function(&rewriter);
  finish_rewriting(&rewriter);
  simplify_branches(function);
}

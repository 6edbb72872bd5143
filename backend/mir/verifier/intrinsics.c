// The operands of a declared intrinsic, against its row.
#include "mir/intrinsics.h"

#include "mir/verifier/rules.h"

static void verify_operand(const Verifier *verifier, const TdbIntrinsic *intrinsic,
                           unsigned index) {
  const Function *function = verifier->function;
  const Operand *operand = &verifier->instr->operands[index];
  const TdbIntrinsicOperand *wanted = &intrinsic->operands[index];
  const char *type = intrinsic_type_text(function->arena, wanted);
  if (wanted->is_immediate) {
    if (operand->kind != OPERAND_IMMEDIATE ||
        operand->value != sign_extend((uint64_t)operand->value, wanted->type.bits))
      refuse_function(verifier, "operand %u of %s must be an immediate, a sign-extended %s", index,
                      intrinsic->name, type);
  } else if (!is_virtual_operand(operand) || operand->sub_index || operand->is_undef ||
             !same_type(type_of(function, operand->reg), held_type(wanted))) {
    refuse_function(verifier, "operand %u of %s must be a whole virtual register that holds %s",
                    index, intrinsic->name, type);
  }
}

void verify_intrinsic(const Verifier *verifier) {
  const TdbTarget *target = verifier->function->target;
  const Instr *instr = verifier->instr;
  const TdbIntrinsic *intrinsic = intrinsic_info(target, instr->intrinsic);
  unsigned count = (unsigned)intrinsic->result_count + intrinsic->argument_count;
  if (instr->opcode != intrinsic->opcode)
    refuse_function(verifier, "%s has the effects of %s", intrinsic->name,
                    opcode_info(target, intrinsic->opcode)->name);
  if (result_count(instr) != intrinsic->result_count || instr->operand_count != count ||
      explicit_operand_count(instr) != count)
    refuse_function(verifier, "%s has %u result%s and %u argument%s", intrinsic->name,
                    intrinsic->result_count, intrinsic->result_count == 1 ? "" : "s",
                    intrinsic->argument_count, intrinsic->argument_count == 1 ? "" : "s");
  for (unsigned i = 0; i < count; i++) verify_operand(verifier, intrinsic, i);
}

// The sub-register indices of an instruction: each names a part that its register has.
#include "mir/registers.h"
#include "mir/text/words.h"
#include "mir/verifier/rules.h"

// `inner` is a part of what the operand names, or 0. Returns where that lies in one member.
static Register require_part(const Verifier *verifier, const Operand *operand, TdbSubIndex inner) {
  const TdbTarget *target = verifier->function->target;
  TdbRegister physical = (TdbRegister)operand->reg;
  const TdbRegister *members = &physical;
  unsigned count = 1;
  if (is_virtual(operand->reg)) {
    TdbClass reg_class = virtual_of(verifier->function, operand->reg)->reg_class;
    if (!reg_class) return NO_REGISTER;
    members = class_info(target, reg_class)->members;
    count = class_info(target, reg_class)->member_count;
  }
  Register part = NO_REGISTER;
  for (unsigned i = 0; i < count; i++) {
    Register named = sub_register(target, members[i], operand->sub_index);
    part = named ? sub_register(target, named, inner) : NO_REGISTER;
    if (!part)
      refuse_function(
          verifier, "%s has no part %s", register_text(verifier, operand->reg),
          target->registers->sub_indices[named && inner ? inner : operand->sub_index].name);
  }
  return part;
}

static Register require_result_part(const Verifier *verifier, uint32_t index) {
  const Operand *operands = verifier->instr->operands;
  return require_part(verifier, &operands[0], (TdbSubIndex)operands[index].value);
}

void verify_parts(const Verifier *verifier) {
  const Instr *instr = verifier->instr;
  for (uint32_t i = 0; i < explicit_operand_count(instr); i++) {
    if (operand_role(instr->opcode, i) != ROLE_SUB_INDEX) continue;
    if (!instr->operands[0].reg) refuse_function(verifier, "the result must be a register");
    Register part = require_result_part(verifier, i);
    for (uint32_t earlier = 0; earlier < i; earlier++)
      if (operand_role(instr->opcode, earlier) == ROLE_SUB_INDEX &&
          registers_overlap(verifier->function->target, part,
                            require_result_part(verifier, earlier)))
        refuse_function(verifier, "the parts of operands %u and %u overlap", earlier, i);
  }
  FOR_EACH_OPERAND (operand, instr)
    if (is_register(operand) && operand->sub_index) require_part(verifier, operand, 0);
}

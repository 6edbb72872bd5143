#include "mir/motion.h"

#include "mir/registers.h"
#include "tdbackend/tables/frame.h"

static bool is_changing_read(const Function *function, const Operand *operand) {
  if (!is_register(operand) || !is_physical(operand->reg) || operand->is_def) return false;
  const TdbRegisterInfo *info = register_info(function->target, operand->reg);
  return !info->is_constant && (!info->is_reserved || operand->is_implicit ||
                                operand->reg == function->target->frame->stack_pointer);
}

bool reads_physical_register(const Function *function, const Instr *instr) {
  FOR_EACH_OPERAND (operand, instr)
    if (is_changing_read(function, operand)) return true;
  return false;
}

bool is_movable(const Function *function, const Instr *instr) {
  if (is_phi(instr) || result_count(instr) != 1 || !is_virtual(instr->operands[0].reg) ||
      instr->operands[0].sub_index)
    return false;
  // The place of a call's arguments may exist only during that call.
  FOR_EACH_OPERAND (operand, instr)
    if (is_changing_read(function, operand) ||
        (operand->kind == OPERAND_FRAME_OBJECT &&
         function->frame_objects.items[operand->frame_object].kind == FRAME_OUTGOING))
      return false;
  return is_removable(function, instr);
}

static bool defines(const Instr *instr, Register reg) {
  FOR_EACH_OPERAND (operand, instr)
    if (operand->is_def && operand->reg == reg) return true;
  return false;
}

bool sets_all_read_by(const Function *function, const Instr *writer, const Instr *reader) {
  FOR_EACH_OPERAND (operand, reader)
    if (is_changing_read(function, operand) && !defines(writer, operand->reg)) return false;
  return true;
}

#include "mir/motion.h"

#include "mir/registers.h"
#include "tdbackend/tables/frame.h"

// Beyond this many instructions, a register that none has touched counts as live.
enum { LIVENESS_HORIZON = 32 };

// Reserved registers that nothing writes, such as the program counter, do not count.
static bool is_changing_read(const Function *function, const Operand *operand) {
  if (!is_physical_operand(operand) || operand->is_def) return false;
  const TdbRegisterInfo *info = register_info(function->target, operand->reg);
  return !info->is_constant && (!info->is_reserved || info->is_written || operand->is_implicit ||
                                operand->reg == function->target->frame->stack_pointer);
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

unsigned count_reads(const Instr *instr, Register reg) {
  unsigned count = 0;
  FOR_EACH_OPERAND (operand, instr)
    count += operand->kind == OPERAND_REGISTER && operand->reg == reg && !operand->is_def;
  return count;
}

bool reads_result_of(const Instr *reader, const Instr *writer) {
  FOR_EACH_OPERAND (result, writer)
    if (result->is_def && is_virtual_operand(result) && count_reads(reader, result->reg))
      return true;
  return false;
}

static bool names(const Function *function, const Operand *operand, Register reg) {
  return is_register(operand) && registers_overlap(function->target, operand->reg, reg);
}

bool writes_stack_pointer(const Function *function, const Instr *instr) {
  FOR_EACH_OPERAND (operand, instr)
    if (operand->is_def && is_physical_operand(operand) &&
        names(function, operand, function->target->frame->stack_pointer))
      return true;
  return false;
}

static bool may_be_live(const Builder *builder, Register reg) {
  const Function *function = builder->function;
  unsigned distance = 0;
  for (const Instr *instr = builder->before; instr; instr = instr->next) {
    bool is_written = false;
    FOR_EACH_OPERAND (operand, instr) {
      if (!names(function, operand, reg)) continue;
      if (!operand->is_def) return true;
      is_written |= operand->reg == reg;
    }
    if (is_written) return false;
    if (++distance == LIVENESS_HORIZON) return true;
  }
  FOR_EACH (Block *, successor, builder->block->successors)
    FOR_EACH (const Register, live, (*successor)->live_ins)
      if (registers_overlap(function->target, *live, reg)) return true;
  return false;
}

bool would_clobber(const Builder *place, const Instr *instr) {
  FOR_EACH_OPERAND (operand, instr)
    if (operand->is_def && operand->is_implicit && may_be_live(place, operand->reg)) return true;
  return false;
}

bool back_up_for(Builder *place, const Instr *instr) {
  for (unsigned steps = 0; would_clobber(place, instr); steps++) {
    Instr *above = instr_above(place);
    if (!above || is_phi(above) || steps == LIVENESS_HORIZON || reads_result_of(instr, above))
      return false;
    place->before = above;
  }
  return true;
}

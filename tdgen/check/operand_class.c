// operand-class: an operand whose class holds a register that it cannot take.
#include "tdgen/check/checks.h"
#include "tdgen/model/calls/calls.h"

typedef struct Twins {
  const Register *constant, *other;
} Twins;

// Encodings are optional, and other registers may share one by a prefix or a mode. So this asks for
// a constant register, such as zero, that shares its number with exactly one of several members.
static Twins find_twins(const Model *model, const RegisterClass *reg_class) {
  const Register *registers = model->registers.items;
  FOR_EACH (const TdbRegister, id, reg_class->members) {
    Twins twins = {&registers[*id], NULL};
    if (!twins.constant->is_constant || reg_class->members.count <= 2) continue;
    unsigned count = 0;
    FOR_EACH (const TdbRegister, other, reg_class->members) {
      if (*other == *id || registers[*other].encoding != twins.constant->encoding) continue;
      twins.other = &registers[*other];
      count++;
    }
    if (count == 1 && !twins.other->is_constant) return twins;
  }
  return (Twins){0};
}

static bool reports_twins(Checker *checker, const Instruction *instruction, const OperandSlot *slot,
                          Twins twins) {
  const RegisterClass *reg_class = slot->type->reg_class;
  if (instruction->flags & TDB_PSEUDO || !twins.other) return false;
  report_joint_finding(checker, instruction->record, reg_class->record,
                       "$%s of %s is in %s, which holds both %s and %s, and both are encoded as %u",
                       slot->name, instruction->name, reg_class->name, twins.constant->name,
                       twins.other->name, twins.other->encoding);
  add_fix(checker, "use a class with only the one that the machine means by %u there",
          twins.other->encoding);
  return true;
}

static bool reports_restored(Checker *checker, const Instruction *instruction,
                             const OperandSlot *slot) {
  const Model *model = checker->model;
  const RegisterClass *reg_class = slot->type->reg_class;
  if (!(instruction->flags & TDB_CALL) || !(instruction->flags & TDB_RETURN)) return false;
  FOR_EACH (const TdbRegister, id, reg_class->members) {
    const Register *reg = &model->registers.items[*id];
    if (reg->is_reserved || !bitset_has(model->calls->preserved_registers, *id)) continue;
    report_joint_finding(checker, instruction->record, reg_class->record,
                         "$%s of the tail call %s is in %s, so it can be %s, which the epilogue "
                         "restores before the jump",
                         slot->name, instruction->name, reg_class->name, reg->name);
    add_fix(checker, "use a class without callee-saved registers");
    return true;
  }
  return false;
}

void check_operand_class(Checker *checker) {
  const Model *model = checker->model;
  Twins *by_class = NEW_ARRAY(model->arena, Twins, model->classes.count);
  FOR_EACH (const RegisterClass, reg_class, model->classes)
    by_class[reg_class->id] = find_twins(model, reg_class);

  FOR_EACH (const Instruction, instruction, model->instructions) {
    FOR_EACH (const OperandSlot, slot, instruction->slots) {
      const RegisterClass *reg_class = slot->type->reg_class;
      if (reg_class && (reports_twins(checker, instruction, slot, by_class[reg_class->id]) ||
                        reports_restored(checker, instruction, slot)))
        break;
    }
  }
}

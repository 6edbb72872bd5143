// expansion-class and expansion-effects, less what looks like a fault and is by design in LLVM.
#include "tdgen/audit/checks.h"
#include "tdgen/check/expansion_class.h"
#include "tdgen/check/expansion_effects.h"

// Whether the class holds a part of the register that is written and encoded as the whole is.
static bool stands_for_part_in(const Model *model, const RegisterClass *taken, TdbRegister reg) {
  const Register *whole = &model->registers.items[reg];
  FOR_EACH (const TdbSubRegister, sub, whole->subs) {
    const Register *part = &model->registers.items[sub->reg];
    if (class_has(taken, part->id) && part->encoding == whole->encoding &&
        !strcmp(part->asm_name, whole->asm_name))
      return true;
  }
  return false;
}

void audit_expansion_class(Checker *checker) { find_class_misfits(checker, stands_for_part_in); }

static bool reads_implicitly(const Model *model, const Instruction *instruction, TdbRegister reg) {
  FOR_EACH (const TdbRegister, read, instruction->implicit_uses)
    if (registers_overlap(model, *read, reg)) return true;
  return false;
}

// No operand can be in it, and whatever reads it has side effects.
static bool is_ordered_by_side_effects(const Model *model, TdbRegister reg) {
  FOR_EACH (const Instruction, reader, model->instructions) {
    FOR_EACH (const OperandSlot, slot, reader->slots)
      if (slot->type->reg_class && class_has(slot->type->reg_class, reg)) return false;
    if (reads_implicitly(model, reader, reg) && !(reader->flags & TDB_SIDE_EFFECTS)) return false;
  }
  return true;
}

// Calls list the stack pointer, which only the C++ can name, to keep its adjustments alive.
static bool is_read_by_most_calls(const Model *model, TdbRegister reg) {
  int balance = 0;
  FOR_EACH (const Instruction, call, model->instructions)
    if (call->flags & TDB_CALL) balance += reads_implicitly(model, call, reg) ? 1 : -1;
  return balance > 0;
}

// A call that links to a constant register is a jump, whatever the Defs of its instruction say.
static bool discards_link(const Model *model, const Step *call) {
  if (!opcode_result_count(model, call->opcode)) return false;
  TdbSource link = call->sources.items[0];
  return link.kind == TDB_FROM_REGISTER && model->registers.items[link.index].is_constant;
}

// Where a jump expands to no jump, the register that it names is the program counter.
static bool jumps_by_writing(const Model *model, const Instruction *pseudo) {
  FOR_EACH (const Expansion, expansion, rewrites_of(model, pseudo)->expansions)
    FOR_EACH (const Step, step, model->recipes.items[expansion->recipe].steps)
      if (opcode_flags(model, step->opcode) & (TDB_TERMINATOR | TDB_CALL)) return false;
  return pseudo->flags & TDB_BARRIER;
}

static bool lists_register(const Model *model, const RecipeUse *use, const Step *step,
                           RegisterAccess access) {
  // LLVM reserves registers in C++, so of those that a step names only a write tells of a fault.
  if (access.is_named) return access.is_write && !jumps_by_writing(model, use->pseudo);
  if (opcode_flags(model, step->opcode) & TDB_CALL &&
      (access.is_write ? discards_link(model, step) : is_read_by_most_calls(model, access.reg)))
    return false;
  return !(use->pseudo->flags & TDB_SIDE_EFFECTS && is_ordered_by_side_effects(model, access.reg));
}

// LLVM's descriptions set hasSideEffects and the flags of control for reasons of their own.
static TdbInstrFlags shared_flags(const RecipeUse *use, const Step *step) {
  (void)use, (void)step;
  return ACCESS_FLAGS;
}

void audit_expansion_effects(Checker *checker) {
  static const Duties DUTIES = {lists_register, shared_flags, .can_leave_unstated = false};
  find_undeclared_effects(checker, &DUTIES);
}

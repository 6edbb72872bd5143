// A target instruction's operands against its row: classes, ties, immediates, implicit registers.
#include <inttypes.h>

#include "mir/operand_limits.h"
#include "mir/recipe.h"
#include "mir/registers.h"
#include "mir/verifier/rules.h"

static bool lies_in_class(const Function *function, const Operand *operand, TdbClass wanted) {
  const TdbTarget *target = function->target;
  if (is_physical(operand->reg)) return class_has(target, wanted, operand->reg);
  TdbClass has = virtual_of(function, operand->reg)->reg_class;
  if (!has) return false;
  if (!operand->sub_index) return is_subclass(target, has, wanted);
  return class_with_part(target, has, operand->sub_index, wanted) == has;
}

static void verify_register(const Verifier *verifier, const TdbOperandInfo *slot,
                            const Operand *operand) {
  const Function *function = verifier->function;
  if (!slot->reg_class)
    refuse_function(verifier, "$%s takes no register, and has %s", slot->name,
                    register_text(verifier, operand->reg));
  if (!operand->reg && !operand->is_def) return;
  if (!operand->reg || !lies_in_class(function, operand, slot->reg_class))
    refuse_function(verifier, "$%s must be in %s, and %s %s", slot->name,
                    class_info(function->target, slot->reg_class)->name,
                    register_text(verifier, operand->reg),
                    is_virtual(operand->reg) ? "may lie outside it" : "is not");
}

static void verify_slot(const Verifier *verifier, const TdbOperandInfo *slot,
                        const Operand *operand) {
  if (operand->kind == OPERAND_REGISTER) {
    verify_register(verifier, slot, operand);
    return;
  }
  if (operand->kind == OPERAND_FRAME_OBJECT) return;
  if (slot->reg_class && !slot->bits && !slot->test)
    refuse_function(verifier, "$%s must be a register", slot->name);
  if (operand->kind != OPERAND_IMMEDIATE) return;
  if (slot->is_block) refuse_function(verifier, "$%s must be a block or a symbol", slot->name);
  if (!immediate_fits(verifier->function, slot, operand->value))
    refuse_function(verifier, "$%s cannot hold %" PRId64, slot->name, operand->value);
}

// Before allocation, tied operands may differ: the allocator brings them together.
static void verify_assignment(const Verifier *verifier, const TdbInstrInfo *info, unsigned result) {
  const Operand *operands = verifier->instr->operands;
  const TdbOperandInfo *slot = &info->operands[result];
  for (unsigned i = info->result_count; i < info->operand_count; i++) {
    Register input = is_register(&operands[i]) ? operands[i].reg : NO_REGISTER;
    if (slot->tied_to == (int)i) {
      if (input != operands[result].reg)
        refuse_function(verifier, "$%s and $%s are tied, and have different registers", slot->name,
                        info->operands[i].name);
    } else if (slot->is_early_clobber && !operands[i].is_undef &&
               (slot->tied_to < 0 || input != operands[result].reg) &&
               registers_overlap(verifier->function->target, input, operands[result].reg)) {
      refuse_function(verifier, "$%s is written early, and overlaps $%s", slot->name,
                      info->operands[i].name);
    }
  }
}

static void require_implicit(const Verifier *verifier, const TdbRegister *registers, unsigned count,
                             bool is_def) {
  for (unsigned i = 0; i < count; i++)
    if (!find_implicit_operand(verifier->instr, registers[i], is_def))
      refuse_function(verifier, "'%s %s' is missing", is_def ? "implicit-def" : "implicit",
                      register_text(verifier, registers[i]));
}

void verify_target_operands(const Verifier *verifier) {
  const Function *function = verifier->function;
  const Instr *instr = verifier->instr;
  const TdbInstrInfo *info = info_of(function, instr);
  if (result_count(instr) != info->result_count ||
      explicit_operand_count(instr) != info->operand_count)
    refuse_function(verifier, "%s takes %u results and %u inputs", info->name, info->result_count,
                    info->operand_count - info->result_count);
  for (unsigned i = 0; i < info->operand_count; i++)
    verify_slot(verifier, &info->operands[i], &instr->operands[i]);
  if (function->progress == PROGRESS_ALLOCATED)
    for (unsigned i = 0; i < info->result_count; i++) verify_assignment(verifier, info, i);
  require_implicit(verifier, info->implicit_defs, info->implicit_def_count, true);
  require_implicit(verifier, info->implicit_uses, info->implicit_use_count, false);
  if (!keeps_operand_limits(function, instr))
    refuse_function(verifier, "the operands exceed one of the target's OperandLimits");
}

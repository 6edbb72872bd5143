// alias-operand: an alias or a shorter form that no operands fit, and a shorter form or a macro
// that loses an operand.
#include "tdgen/check/checks.h"
#include "tdgen/model/encodings/aliases.h"

static bool have_a_common_register(const RegisterClass *a, const RegisterClass *b) {
  if (!a || !b) return false;
  FOR_EACH (const TdbRegister, member, a->members)
    if (class_has(b, *member)) return true;
  return false;
}

static bool reports_misfit(Checker *checker, const Alias *alias, const Step *step) {
  const Model *model = checker->model;
  const Instruction *instruction = instruction_at(model, step->opcode);
  for (uint32_t i = 0; i < step->sources.count; i++) {
    if (!is_plain_operand(&step->sources.items[i])) continue;
    const OperandSlot *given = &alias->shape.slots.items[step->sources.items[i].index];
    const OperandSlot *taken = &instruction->slots.items[i];
    if ((given->type->value_type && taken->type->value_type) ||
        have_a_common_register(given->type->reg_class, taken->type->reg_class))
      continue;
    report_finding(checker, alias->shape.record,
                   "%s can never fit: $%s is of %s, and $%s of %s takes only %s",
                   step_to_string(model, &model->recipes.items[alias->recipe], step), given->name,
                   describe_record(model, given->type->record), taken->name, instruction->name,
                   describe_record(model, taken->type->record));
    add_fix(checker, "change the type of $%s, or the order of the operands", given->name);
    return true;
  }
  return false;
}

static bool step_reads(const Model *model, const Step *step, int slot) {
  FOR_EACH (const TdbSource, source, step->sources)
    if ((source->kind == TDB_FROM_BOUND && source->index == slot) ||
        expr_reads_operand(expr_inputs(model, source->expression), (unsigned)slot))
      return true;
  return expr_reads_operand(expr_inputs(model, step->guard), (unsigned)slot);
}

// Of `shape`, the first that neither the steps from `first_step` on nor the guard reads.
static const OperandSlot *lost_operand(const Model *model, const Instruction *shape,
                                       const Recipe *recipe, uint32_t first_step, TdbExprId guard) {
  FOR_EACH (const OperandSlot, slot, shape->slots) {
    int index = (int)(slot - shape->slots.items);
    bool is_kept = only_member(slot->type->reg_class) ||
                   expr_reads_operand(expr_inputs(model, guard), (unsigned)index);
    for (uint32_t i = first_step; i < recipe->steps.count; i++)
      is_kept |=
          step_reads(model, &recipe->steps.items[i], index) ||
          (slot->tied_to != NOT_TIED && step_reads(model, &recipe->steps.items[i], slot->tied_to));
    if (!is_kept) return slot;
  }
  return NULL;
}

static void check_alias(Checker *checker, const Alias *alias) {
  const Model *model = checker->model;
  const Recipe *recipe = &model->recipes.items[alias->recipe];
  FOR_EACH (const Step, step, recipe->steps)
    if (reports_misfit(checker, alias, step)) return;
  if (!record_is_a(alias->shape.record, "ShorterForm")) return;
  const OperandSlot *lost = lost_operand(model, &alias->shape, recipe, 1, alias->guard);
  if (!lost) return;
  report_finding(checker, alias->shape.record,
                 "the shorter form %s leaves out $%s of %s, so it would be taken whatever that is",
                 step_to_string(model, recipe, &recipe->steps.items[1]), lost->name,
                 instruction_in_alias(model, alias, 0)->name);
  add_fix(checker, "write the register or the number that it must be, or test it in a Guard");
}

static void check_macro(Checker *checker, const Instruction *instruction, const Recipe *recipe) {
  const OperandSlot *lost = lost_operand(checker->model, instruction, recipe, 0, EXPR_TRUE);
  if (!lost) return;
  report_finding(checker, instruction->record,
                 "the AssemblesTo of %s leaves out $%s, so the machine would never see its value",
                 instruction->name, lost->name);
  add_fix(checker, "give it to a step, or remove the operand");
}

void check_alias_operand(Checker *checker) {
  const Model *model = checker->model;
  FOR_EACH (const Alias, alias, model->aliases->aliases)
    if (alias->recipe) check_alias(checker, alias);
  FOR_EACH (const Instruction, instruction, model->instructions) {
    TdbRecipeId macro = aliases_of(model, instruction)->macro;
    if (macro) check_macro(checker, instruction, &model->recipes.items[macro]);
  }
}

#include "passes/regalloc/forms.h"

#include "mir/motion.h"
#include "mir/registers.h"
#include "tdbackend/tables/allocation.h"

static const TdbInstrForms *forms_of(const Function *function, const Instr *instr) {
  if (instr->opcode < TDB_FIRST_TARGET_OPCODE) return NULL;
  return &function->target->allocation->forms[instr->opcode - TDB_FIRST_TARGET_OPCODE];
}

static bool has_live_side_result(const Instr *instr) {
  FOR_EACH_OPERAND (operand, instr)
    if (operand->is_def && operand->is_implicit && !operand->is_dead) return true;
  return false;
}

TdbRecipeId non_destructive_form(const Function *function, const Instr *instr) {
  const TdbInstrForms *forms = forms_of(function, instr);
  if (!forms || !forms->non_destructive || has_live_side_result(instr)) return 0;
  Bindings bindings = {.operands = instr->operands};
  return evaluate(function, forms->non_destructive_guard, &bindings) ? forms->non_destructive : 0;
}

TdbRecipeId memory_form(const Function *function, const Instr *instr, uint32_t operand) {
  const TdbInstrForms *forms = forms_of(function, instr);
  for (unsigned i = 0; forms && i < forms->memory_form_count; i++) {
    const TdbMemoryForm *form =
        &function->target->allocation->memory_forms[forms->first_memory_form + i];
    if (form->operand == operand) return form->recipe;
  }
  return 0;
}

bool can_recompute(const Function *function, const Instr *instr) {
  const TdbInstrInfo *info = info_of(function, instr);
  if (!(info->flags & TDB_REMATERIALIZABLE)) return false;
  if (info->flags & TDB_MAY_LOAD && !instr->memory.is_invariant) return false;
  for (uint32_t i = 1; i < instr->operand_count; i++)
    if (is_virtual_operand(&instr->operands[i])) return false;
  if (!is_movable(function, instr)) return false;
  return !info->implicit_def_count || non_destructive_form(function, instr);
}

void emit_recomputation(Builder *builder, const Instr *instr, Register result) {
  Function *function = builder->function;
  Instr *repeat = clone_instr(function, instr);
  repeat->operands[0] = def_operand(result);
  if (would_clobber(builder, instr))
    emit_recipe(builder, non_destructive_form(function, repeat),
                &(Bindings){repeat->operands, repeat->memory, NULL});
  else
    insert_instr(function, builder->block, builder->before, repeat);
}

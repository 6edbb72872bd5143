#include "mir/operand_limits.h"

#include "mir/recipe.h"
#include "mir/registers.h"

static bool counts_against(const Function *function, const TdbOperandLimit *limit,
                           const TdbOperandInfo *slot, const Operand *operand) {
  if (!slot->reg_class) return false;
  if (operand->kind == OPERAND_IMMEDIATE)
    return evaluate(function, limit->numbers, &(Bindings){.operands = operand});
  if (!is_register(operand)) return false;
  return limit->banks >> class_info(function->target, class_of(function, operand->reg))->bank & 1;
}

static bool is_same_input(const Operand *a, const Operand *b) {
  if (a->kind != b->kind) return false;
  return a->kind == OPERAND_IMMEDIATE ? a->value == b->value
                                      : a->reg == b->reg && a->sub_index == b->sub_index;
}

static unsigned count_inputs(const Function *function, const TdbOperandLimit *limit,
                             const Instr *instr) {
  const TdbInstrInfo *info = info_of(function, instr);
  unsigned count = 0;
  for (unsigned i = info->result_count; i < info->operand_count; i++) {
    bool is_new = counts_against(function, limit, &info->operands[i], &instr->operands[i]);
    for (unsigned earlier = info->result_count; is_new && earlier < i; earlier++)
      is_new = !info->operands[earlier].reg_class ||
               !is_same_input(&instr->operands[earlier], &instr->operands[i]);
    count += is_new;
  }
  return count;
}

bool keeps_operand_limits(const Function *function, const Instr *instr) {
  const TdbHazardTables *tables = function->target->hazards;
  TdbKinds kinds = kinds_of(function->target, instr);
  for (unsigned i = 0; i < tables->limit_count; i++) {
    const TdbOperandLimit *limit = &tables->limits[i];
    if (kinds & limit->kind && count_inputs(function, limit, instr) > limit->count) return false;
  }
  return true;
}

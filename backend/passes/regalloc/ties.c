#include "passes/regalloc/ties.h"

static int nth_tied_operand(const Instr *instr, bool is_def, int n) {
  for (uint32_t i = 0; i < instr->operand_count; i++)
    if (instr->operands[i].is_tied && instr->operands[i].is_def == is_def && !n--) return (int)i;
  return -1;
}

int tied_operand(const Function *function, const Instr *instr, uint32_t index) {
  const TdbInstrInfo *info = info_of(function, instr);
  if (index < info->operand_count) return info->operands[index].tied_to;
  if (instr->opcode == TDB_INSERT_SUBREG) return index < 2 ? 1 - (int)index : -1;
  const Operand *operand = &instr->operands[index];
  if (!operand->is_tied) return -1;
  int n = 0;
  while (nth_tied_operand(instr, operand->is_def, n) != (int)index) n++;
  return nth_tied_operand(instr, !operand->is_def, n);
}

bool has_tied_result(const Function *function, const Instr *instr) {
  const TdbInstrInfo *info = info_of(function, instr);
  if (instr->opcode < TDB_FIRST_TARGET_OPCODE)
    return instr->opcode == TDB_INSERT_SUBREG ||
           (is_inline_asm(instr) && nth_tied_operand(instr, true, 0) >= 0);
  for (unsigned i = 0; i < info->result_count; i++)
    if (info->operands[i].tied_to >= 0) return true;
  return false;
}

static uint32_t find_read(const Allocator *allocator, uint32_t first_row, int operand) {
  for (uint32_t row = first_row; row < allocator->uses.count; row++)
    if (allocator->uses.items[row].operand == operand && !allocator->uses.items[row].is_def)
      return row;
  return 0;
}

static bool inputs_commute(const Function *function, const Instr *instr, int tied) {
  const TdbInstrInfo *info = info_of(function, instr);
  return info->flags & TDB_COMMUTABLE && info->result_count == 1 && tied == 1 &&
         info->operand_count > 2 && info->operands[1].reg_class == info->operands[2].reg_class &&
         !instr->operands[0].is_early_clobber;
}

void note_tie(Allocator *allocator, Instr *instr, uint32_t first_row) {
  Use *uses = allocator->uses.items;
  Tie tie = {instr, .result = allocator->uses.count - 1};
  int tied = tied_operand(allocator->function, instr, uses[tie.result].operand);
  if (tied < 0 || !(tie.input = find_read(allocator, first_row, tied))) return;
  const Operand *result = &instr->operands[uses[tie.result].operand];
  const Operand *input = &instr->operands[tied];
  uses[tie.input].is_long = false;
  if (result->sub_index || !is_low_part(allocator, input->sub_index)) return;
  // The move into the result's register does no harm to another read of the same value.
  for (uint32_t row = first_row; row < tie.result; row++) {
    const Operand *read = &instr->operands[uses[row].operand];
    if (!read->is_def && read->reg == input->reg && read->sub_index == input->sub_index &&
        info_of(allocator->function, instr)->result_count == 1 && !result->is_early_clobber)
      uses[row].is_long = false;
  }
  uses[tie.input].kind = USE_TIED;
  uses[tie.input].partner = result->reg;
  uses[tie.result].partner = input->reg;
  if (inputs_commute(allocator->function, instr, tied) &&
      is_low_part(allocator, instr->operands[2].sub_index))
    tie.other = find_read(allocator, first_row, 2);
  if (tie.other) uses[tie.other].is_long = false;
  PUSH(allocator->scratch, allocator->ties, tie);
}

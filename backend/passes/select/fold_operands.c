// fold-operands: puts constants and the sources of copies straight into the instructions that can
// take them, and turns an instruction whose inputs are all constant into a move.
#include "mir/operand_limits.h"
#include "mir/recipe.h"
#include "mir/registers.h"
#include "passes/generic/rewrite/fold.h"
#include "passes/passes.h"
#include "tdbackend/tables/folds.h"

// How many copies and sequences a value is followed through, which keeps the pass linear.
enum { MAX_STEPS = 8 };

static const TdbFold *fold_of(const Function *function, const Instr *instr) {
  return &function->target->folds->folds[instr->opcode - TDB_FIRST_TARGET_OPCODE];
}

static const TdbClassInfo *class_info_of(const Function *function, Register reg) {
  return class_info(function->target, class_of(function, reg));
}

static unsigned operand_bits(const Function *function, const Operand *operand) {
  return operand->sub_index ? function->target->registers->sub_indices[operand->sub_index].bits
                            : class_info_of(function, operand->reg)->bits;
}

// Moves the operand to what holds the same bits one instruction earlier, if anything does.
static bool step_to_source(const Function *function, Operand *operand) {
  const Instr *def = def_of(function, operand->reg);
  if (!def || def->operands->sub_index) return false;
  if (def->opcode == TDB_REG_SEQUENCE)
    for (uint32_t i = 1; i + 1 < def->operand_count; i += 2) {
      if (def->operands[i + 1].value != operand->sub_index) continue;
      const Operand *part = &def->operands[i];
      if (is_virtual_operand(part)) *operand = *part;
      return is_virtual_operand(part);
    }
  Operand source = def->opcode == TDB_COPY ? def->operands[1] : (Operand){0};
  if (!is_virtual_operand(&source) ||
      operand_bits(function, &source) != operand_bits(function, def->operands))
    return false;
  if (operand->sub_index) {
    if (source.sub_index ||
        !class_of_part(function->target, class_of(function, source.reg), operand->sub_index))
      return false;
    source.sub_index = operand->sub_index;
  }
  *operand = source;
  return true;
}

// The value is sign-extended from the operand's width.
static bool constant_in(const Function *function, const Operand *input, int64_t *value) {
  *value = input->value;
  if (!is_virtual_operand(input)) return input->kind == OPERAND_IMMEDIATE;
  Operand source = *input;
  for (unsigned step = 0; step < MAX_STEPS && step_to_source(function, &source);) step++;
  const Instr *def = def_of(function, source.reg);
  if (!def || def->opcode < TDB_FIRST_TARGET_OPCODE ||
      fold_of(function, def)->operation != TDB_G_CONSTANT ||
      def->operands[1].kind != OPERAND_IMMEDIATE)
    return false;
  unsigned offset = function->target->registers->sub_indices[source.sub_index].offset;
  unsigned bits = operand_bits(function, &source);
  if (offset + bits > 64) return false;
  *value = sign_extend((uint64_t)def->operands[1].value >> offset, bits);
  return true;
}

// A slot for unsigned numbers takes a value with its top bit set only in that form.
static bool fit_to_slot(const Function *function, const TdbOperandInfo *slot, unsigned bits,
                        int64_t *value) {
  if (slot->bits && !slot->is_signed) *value = (int64_t)zero_extend((uint64_t)*value, bits);
  return immediate_fits(function, slot, *value);
}

static void build_move(Function *function, Instr *replaced, TdbOpcode opcode, int64_t value) {
  const TdbInstrInfo *info = opcode_info(function->target, opcode);
  Instr *move = new_instr(function, opcode, 2U + info->implicit_use_count);
  move->source = replaced->source;
  move->operands[0] = def_operand(replaced->operands->reg);
  move->operands[1] = immediate_operand(value);
  for (unsigned i = 0; i < info->implicit_use_count; i++)
    move->operands[2 + i] = implicit_operand(info->implicit_uses[i], false);
  Block *block = replaced->block;
  Instr *next = replaced->next;
  remove_instr(function, replaced);
  insert_instr(function, block, next, move);
  function->is_all_read = false;
}

static bool slot_takes(const Function *function, const TdbOperandInfo *slot,
                       const Operand *operand) {
  const TdbTarget *target = function->target;
  if (is_physical(operand->reg)) return class_has(target, slot->reg_class, operand->reg);
  TdbClass reg_class = class_of_part(target, class_of(function, operand->reg), operand->sub_index);
  return reg_class && is_subclass(target, reg_class, slot->reg_class);
}

static bool replace_with_move(Function *function, Instr *instr, int64_t value) {
  const TdbFoldTables *tables = function->target->folds;
  const Operand *result = instr->operands;
  if (result->sub_index) return false;
  unsigned bits = operand_bits(function, result);
  for (unsigned i = 0; i < tables->move_count; i++) {
    const TdbOperandInfo *slots = opcode_info(function->target, tables->moves[i])->operands;
    int64_t number = sign_extend((uint64_t)value, bits);
    if (!slot_takes(function, &slots[0], result) ||
        !fit_to_slot(function, &slots[1], bits, &number))
      continue;
    build_move(function, instr, tables->moves[i], number);
    return true;
  }
  return false;
}

static bool fold_constants(Function *function, Instr *instr) {
  const TdbFold *fold = fold_of(function, instr);
  int64_t left = 0, right = 0, result = 0;
  if (!fold->operation || fold->operation == TDB_G_CONSTANT ||
      !constant_in(function, &instr->operands[fold->right], &right) ||
      !constant_in(function, &instr->operands[fold->left], &left))
    return false;
  unsigned bits = class_info(function->target, info_of(function, instr)->operands->reg_class)->bits;
  return bits <= 64 && is_removable(function, instr) &&
         fold_binary(fold->operation, bits, sign_extend((uint64_t)left, bits),
                     sign_extend((uint64_t)right, bits), &result) &&
         replace_with_move(function, instr, result);
}

// A constant is as cheap to make in another bank as to copy there.
static void fold_copy(Function *function, Instr *copy) {
  const Operand *to = &copy->operands[0], *from = &copy->operands[1];
  int64_t value = 0;
  if (copy->operand_count == 2 && is_virtual_operand(from) &&
      class_info_of(function, to->reg)->bank != class_info_of(function, from->reg)->bank &&
      operand_bits(function, to) == operand_bits(function, from) &&
      constant_in(function, from, &value))
    replace_with_move(function, copy, value);
}

static bool try_operand(Function *function, Instr *instr, Operand *operand, Operand replacement) {
  Operand original = *operand;
  function->is_all_read = false;
  set_operand(function, instr, operand, replacement);
  if (keeps_operand_limits(function, instr)) return true;
  set_operand(function, instr, operand, original);
  return false;
}

static void fold_input(Function *function, Instr *instr, Operand *operand,
                       const TdbOperandInfo *slot) {
  int64_t value = 0;
  if (constant_in(function, operand, &value) &&
      fit_to_slot(function, slot, operand_bits(function, operand), &value) &&
      try_operand(function, instr, operand, immediate_operand(value)))
    return;
  Operand source = *operand;
  for (unsigned step = 0; step < MAX_STEPS && step_to_source(function, &source); step++)
    if (slot_takes(function, slot, &source)) try_operand(function, instr, operand, source);
}

// A part of a pair that has only just been put together is read where it came from.
static void forward_part(Function *function, Instr *instr, Operand *operand) {
  const Instr *def = def_of(function, operand->reg);
  if (!def || def->opcode != TDB_REG_SEQUENCE) return;
  const TdbTarget *target = function->target;
  TdbClass wanted = class_of_part(target, class_of(function, operand->reg), operand->sub_index);
  Operand source = *operand;
  if (!step_to_source(function, &source) ||
      !slot_takes(function, &(TdbOperandInfo){.reg_class = wanted}, &source))
    return;
  set_operand(function, instr, operand, source);
  function->is_all_read = false;
}

static void fold_inputs(Function *function, Instr *instr) {
  const TdbInstrInfo *info = info_of(function, instr);
  for (uint32_t i = 0; i < instr->operand_count; i++) {
    Operand *operand = &instr->operands[i];
    if (!is_virtual_operand(operand) || operand->is_def || operand->is_implicit) continue;
    if (operand->sub_index) forward_part(function, instr, operand);
    const TdbOperandInfo *slot = i < info->operand_count ? &info->operands[i] : NULL;
    if (slot && (slot->bits || slot->test) && slot->tied_to < 0)
      fold_input(function, instr, operand, slot);
  }
}

void fold_operands(Function *function) {
  // The definitions of a register that has several say nothing about its value.
  if (function->progress >= PROGRESS_OUT_OF_SSA) return;
  FOR_EACH_BLOCK (block, function)
    FOR_EACH_INSTR (instr, block) {
      if (instr->opcode >= TDB_FIRST_TARGET_OPCODE && fold_constants(function, instr)) continue;
      fold_inputs(function, instr);
      if (instr->opcode == TDB_COPY) fold_copy(function, instr);
    }
}

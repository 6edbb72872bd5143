#include "passes/select/moves.h"

#include "mir/builder.h"
#include "mir/registers.h"
#include "passes/select/replace.h"

static TdbBank bank_of(const Function *function, Register reg) {
  return virtual_of(function, reg)->bank;
}

void repair_phis(Function *function) {
  FOR_EACH_BLOCK (block, function)
    for (Instr *phi = block->first; phi && is_phi(phi); phi = phi->next) {
      TdbBank bank = bank_of(function, phi->operands[0].reg);
      for (uint32_t i = 1; i < phi->operand_count; i += 2) {
        Register input = phi->operands[i].reg;
        if (bank_of(function, input) == bank || !def_of(function, input)) continue;
        Register repaired = value_in_bank(function, phi->operands[0].reg, bank);
        Builder builder = builder_after_def(function, def_of(function, input));
        build_copy(&builder, repaired, input);
        set_register(function, phi, &phi->operands[i], repaired);
      }
    }
}

// Narrows the register to a class whose members all have the part.
static bool require_part(Function *function, Register reg, TdbSubIndex index) {
  TdbClass narrowed =
      index ? class_with_part(function->target, class_of(function, reg), index, 0) : 0;
  if (narrowed) virtual_of(function, reg)->reg_class = narrowed;
  return narrowed;
}

static unsigned register_bits(const Function *function, Register reg) {
  return class_info(function->target, class_of(function, reg))->bits;
}

void fit_copy(Function *function, Instr *copy) {
  Operand *to = &copy->operands[0], *from = &copy->operands[1];
  if (to->sub_index || from->sub_index ||
      bank_of(function, to->reg) != bank_of(function, from->reg))
    return;
  unsigned to_bits = register_bits(function, to->reg),
           from_bits = register_bits(function, from->reg);
  if (to_bits == from_bits) return;
  Register whole = to_bits < from_bits ? from->reg : to->reg;
  TdbSubIndex low = part_at(function->target, class_of(function, whole), 0,
                            to_bits < from_bits ? to_bits : from_bits);
  // Without such a part, a Copy rule moves the low bits.
  if (!require_part(function, whole, low)) return;
  if (to_bits < from_bits) {
    from->sub_index = low;
    return;
  }
  Operand index = immediate_operand(low);
  copy->opcode = TDB_REG_SEQUENCE;
  append_operands(function, copy, &index, 1);
}

// An instruction that works within one bank gets its inputs there.
static void bring_input(Function *function, Instr *instr, Operand *input, TdbBank bank) {
  if (bank_of(function, input->reg) == bank) return;
  Register moved = value_in_bank(function, input->reg, bank);
  Builder builder = builder_before(function, instr);
  build_copy(&builder, moved, input->reg);
  set_register(function, instr, input, moved);
}

static void send_result(Function *function, Instr *instr, TdbBank bank) {
  Register result = instr->operands[0].reg;
  if (bank_of(function, result) == bank) return;
  Register made = value_in_bank(function, result, bank);
  set_register(function, instr, &instr->operands[0], made);
  Builder builder = builder_after_def(function, instr);
  build_copy(&builder, result, made);
}

static bool select_merge(Function *function, Instr *merge) {
  Register whole = merge->operands[0].reg;
  unsigned part_count = merge->operand_count - 1;
  unsigned part_bits = type_of(function, merge->operands[1].reg).bits;
  for (unsigned i = 0; i < part_count; i++)
    if (!require_part(
            function, whole,
            part_at(function->target, class_of(function, whole), i * part_bits, part_bits)))
      return false;

  Instr *sequence = new_instr(function, TDB_REG_SEQUENCE, 1 + 2 * part_count);
  sequence->source = merge->source;
  sequence->operands[0] = merge->operands[0];
  for (unsigned i = 0; i < part_count; i++) {
    bring_input(function, merge, &merge->operands[1 + i], bank_of(function, whole));
    sequence->operands[1 + 2 * i] = merge->operands[1 + i];
    sequence->operands[2 + 2 * i] = immediate_operand(
        part_at(function->target, class_of(function, whole), i * part_bits, part_bits));
  }
  insert_instr(function, merge->block, merge, sequence);
  remove_instr(function, merge);
  return true;
}

static void split_unmerge(Function *function, Instr *unmerge) {
  Builder builder = builder_before(function, unmerge);
  Operand whole = unmerge->operands[unmerge->operand_count - 1];
  for (uint32_t i = 0; i + 1 < unmerge->operand_count; i++) {
    int64_t offset = (int64_t)i * type_of(function, unmerge->operands[i].reg).bits;
    BUILD(&builder, TDB_G_EXTRACT, unmerge->operands[i], whole, immediate_operand(offset));
  }
  remove_instr(function, unmerge);
}

static bool select_extract(Function *function, Instr *extract) {
  const TdbTarget *target = function->target;
  Operand *whole = &extract->operands[1];
  unsigned offset = (unsigned)extract->operands[2].value;
  if (offset) {
    TdbClass part = holder_class(target, bank_of(function, whole->reg),
                                 type_of(function, extract->operands[0].reg).bits);
    TdbSubIndex index =
        part_at(target, class_of(function, whole->reg), offset, class_info(target, part)->bits);
    if (!require_part(function, whole->reg, index)) return false;
    whole->sub_index = index;
  }
  extract->operand_count = 2;
  extract->opcode = TDB_COPY;
  send_result(function, extract, bank_of(function, whole->reg));
  return true;
}

static TdbOpcode kind_of_move(const Function *function, const Instr *instr) {
  if (instr->opcode != TDB_G_LOW_BITS) return instr->opcode;
  return total_bits(type_of(function, instr->operands[0].reg)) <
                 total_bits(type_of(function, instr->operands[1].reg))
             ? TDB_G_TRUNC
             : TDB_G_ANYEXT;
}

bool select_move(Function *function, Instr *instr) {
  switch (kind_of_move(function, instr)) {
  case TDB_G_PHI: instr->opcode = TDB_PHI; return true;
  case TDB_G_IMPLICIT_DEF: instr->opcode = TDB_IMPLICIT_DEF; return true;
  case TDB_G_BITCAST: break;
  // Bits cross between banks at their narrower size.
  case TDB_G_TRUNC:
    if (function->target->registers->banks[bank_of(function, instr->operands[1].reg)].boxes_values)
      bring_input(function, instr, &instr->operands[1], bank_of(function, instr->operands[0].reg));
    send_result(function, instr, bank_of(function, instr->operands[1].reg));
    break;
  case TDB_G_ANYEXT:
    bring_input(function, instr, &instr->operands[1], bank_of(function, instr->operands[0].reg));
    break;
  case TDB_G_MERGE_VALUES: return select_merge(function, instr);
  case TDB_G_UNMERGE_VALUES: split_unmerge(function, instr); return true;
  case TDB_G_EXTRACT: return select_extract(function, instr);
  default: return false;
  }
  instr->opcode = TDB_COPY;
  return true;
}

// A flag holds a value only from one instruction to the next. So when a pattern takes a value in a
// flag, its definition moves down to the pattern's steps, and the selector comes to it next:
//
//   %s, %o = G_SADDO %a, %b         %z = G_CONSTANT 0               %z = ZERO, spoiling the flags
//   %z = G_CONSTANT 0               %s, %o = G_SADDO %a, %b         %s = ADD %a, %b
//   %r = G_SELECT %o, %z, %s        %r = MOVE_IF_OVERFLOW %s, %z    %r = MOVE_IF_OVERFLOW %s, %z
//
// One that cannot move, since something in between reads %s or %o, is repeated. Where that would
// not do either, the value goes through a register, by G_FLAG_COPY.
#include "passes/select/flags.h"

#include "mir/motion.h"
#include "passes/select/replace.h"

enum { MAX_MOVING_DISTANCE = 32 };

// With patterns that fold nothing, so that the answer holds wherever the definition moves.
static bool is_given_in(const Matcher *matcher, Match *scratch, FlagValue wanted) {
  Matcher probe = *matcher;
  probe.root = def_of(matcher->function, wanted.value);
  probe.leniency = COPY_RESULT_TOO;
  probe.wanted = wanted;
  probe.is_probe = true;
  start_match(&probe, scratch);
  return run_match(&probe, scratch, first_row_for(matcher->tables, probe.root));
}

// To just below `above`.
static bool can_move(const Matcher *matcher, const Match *match, unsigned slot,
                     const Instr *above) {
  const VirtualRegister *value = virtual_of(matcher->function, match->slots[slot].reg);
  if (value->use_count != 1 || match->shared_slots >> slot & 1) return false;
  unsigned distance = 0;
  for (const Instr *instr = above; instr != value->def; instr = instr->previous)
    if (!instr || ++distance > MAX_MOVING_DISTANCE || reads_result_of(instr, value->def) ||
        !has_property(value->def->opcode, OPERATION_PURE))
      return false;
  return true;
}

// A link of a carry chain would bring all the links before it along.
static bool can_repeat(const Function *function, const Instr *def) {
  FOR_EACH_OPERAND (operand, def)
    if (is_virtual_operand(operand) && !operand->is_def &&
        type_id_of(function, operand->reg) == scalar_id(1))
      return false;
  return has_property(def->opcode, OPERATION_PURE);
}

static bool can_come_below(const Matcher *matcher, Match *match, const TdbMatchRow *row,
                           const Instr *above) {
  Register value = match->slots[row->slot].reg;
  const Instr *def = def_of(matcher->function, value);
  // A copy between banks would stand in between, and may write flags.
  if (!def || !is_generic(def->opcode) ||
      !(matcher->tables->roots[def->opcode].given_flags >> row->operand & 1) || !above ||
      def->block != above->block || (matcher->leniency && matcher->root->opcode != TDB_G_FLAG_COPY))
    return false;
  return (can_repeat(matcher->function, def) || can_move(matcher, match, row->slot, above)) &&
         is_given_in(matcher, inner_match(matcher, match, row->slot),
                     (FlagValue){value, (TdbFlag)row->operand});
}

bool can_come_in_flag(const Matcher *matcher, Match *match, const TdbMatchRow *row) {
  return can_come_below(matcher, match, row, matcher->root->previous);
}

static Register twin_of(Function *function, Register value) {
  return value_in_bank(function, value, virtual_of(function, value)->bank);
}

FlagValue bring_into_flag(const Matcher *matcher, Match *match, const TdbMatchRow *row,
                          Instr *above, Builder *steps) {
  Function *function = matcher->function;
  Register value = match->slots[row->slot].reg;
  FlagValue brought = {value, (TdbFlag)row->operand};
  Instr *def = def_of(function, value);
  if (!can_come_below(matcher, match, row, above)) {
    brought.value = twin_of(function, value);
    BUILD(steps, TDB_G_FLAG_COPY, def_operand(brought.value), use_operand(value));
    return brought;
  }
  if (can_move(matcher, match, row->slot, above)) {
    if (def == above) return brought;
    remove_instr(function, def);
  } else {
    def = clone_instr(function, def);
    for (Operand *result = def->operands; result < def->operands + result_count(def); result++) {
      Register twin = twin_of(function, result->reg);
      if (result->reg == value) brought.value = twin;
      result->reg = twin;
    }
  }
  insert_instr(function, above->block, above->next, def);
  return brought;
}

bool copy_out_of_flag(const Matcher *matcher, Match *match) {
  Function *function = matcher->function;
  Instr *root = matcher->root;
  for (uint32_t flags = matcher->tables->roots[root->opcode].given_flags; flags; flags &= flags - 1)
    for (Operand *result = root->operands; result < root->operands + result_count(root); result++) {
      Register value = result->reg;
      // A copy that could not be selected must not be followed by another for ever.
      if (!virtual_of(function, value)->use_count || root->opcode == TDB_G_FLAG_COPY ||
          !is_given_in(matcher, match, (FlagValue){value, (TdbFlag)__builtin_ctz(flags)}))
        continue;
      set_register(function, root, result, twin_of(function, value));
      Builder after = builder_after_def(function, root);
      BUILD(&after, TDB_G_FLAG_COPY, def_operand(value), use_operand(result->reg));
      return true;
    }
  return false;
}

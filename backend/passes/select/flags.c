// A flag holds a value only from one instruction to the next. So when a pattern takes a value in a
// flag, its definition moves down to the pattern's steps, and the selector comes to it next:
//
//   %s, %o = G_SADDO %a, %b         %z = G_CONSTANT 0               %z = ZERO, spoiling the flags
//   %z = G_CONSTANT 0               %s, %o = G_SADDO %a, %b         %s = ADD %a, %b
//   %r = G_SELECT %o, %z, %s        %r = MOVE_IF_OVERFLOW %s, %z    %r = MOVE_IF_OVERFLOW %s, %z
//
// One that cannot move, since something in between reads %s or %o, is repeated, and the repeat is
// dropped at the end if nothing in between has written the flags. Where a repeat would not do
// either, the value goes through a register, by G_FLAG_COPY.
#include "passes/select/flags.h"

#include "mir/motion.h"
#include "mir/registers.h"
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

void bring_into_flag(Matcher *matcher, Match *match, const TdbMatchRow *row, Instr *above,
                     Builder *steps) {
  Function *function = matcher->function;
  Register value = match->slots[row->slot].reg;
  Instr *def = def_of(function, value);
  bool can_come = can_come_below(matcher, match, row, above);
  matcher->wanted = (FlagValue){value, (TdbFlag)row->operand};
  if (!can_come) {
    matcher->wanted.value = twin_of(function, value);
    BUILD(steps, TDB_G_FLAG_COPY, def_operand(matcher->wanted.value), use_operand(value));
  } else if (!can_move(matcher, match, row->slot, above)) {
    Instr *twin = clone_instr(function, def);
    for (uint32_t i = 0; i < result_count(def); i++) {
      twin->operands[i].reg = twin_of(function, def->operands[i].reg);
      if (def->operands[i].reg == value) matcher->wanted.value = twin->operands[i].reg;
    }
    insert_instr(function, above->block, above->next, twin);
    PUSH(function->arena, matcher->repeats, (Repeat){def->operands->reg, twin->operands->reg});
  } else if (def != above) {
    remove_instr(function, def);
    insert_instr(function, above->block, above->next, def);
  }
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

// Repeats

// Whether they are one instruction on the same values, and the twin gives only its implicit
// results.
static bool are_twins(const Function *function, const Instr *original, const Instr *twin) {
  if (!original || !twin || original->opcode != twin->opcode ||
      original->operand_count != twin->operand_count ||
      has_flag(function, twin, TDB_MAY_LOAD | TDB_MAY_STORE | TDB_SIDE_EFFECTS))
    return false;
  bool gives_flag = false;
  for (uint32_t i = 0; i < twin->operand_count; i++) {
    const Operand *a = &original->operands[i], *b = &twin->operands[i];
    gives_flag |= b->is_def && b->is_implicit && !b->is_dead;
    if (b->is_def && b->is_implicit) continue;
    if (is_physical_operand(b) ||
        (b->is_def ? virtual_of(function, b->reg)->use_count
                   : a->kind != b->kind || a->reg != b->reg || a->value != b->value ||
                         a->sub_index != b->sub_index))
      return false;
  }
  return gives_flag;
}

static bool spoils_results_of(const Function *function, const Instr *instr, const Instr *twin) {
  FOR_EACH_OPERAND (written, instr) {
    if (!written->is_def || !is_physical_operand(written)) continue;
    FOR_EACH_OPERAND (kept, twin)
      if (is_physical_operand(kept) && registers_overlap(function->target, kept->reg, written->reg))
        return true;
  }
  return has_flag(function, instr, TDB_CALL | TDB_SIDE_EFFECTS);
}

static void drop_repeat(Function *function, Instr *original, Instr *twin) {
  unsigned distance = 0;
  for (const Instr *instr = twin->previous; instr != original; instr = instr->previous)
    if (!instr || ++distance > MAX_MOVING_DISTANCE || spoils_results_of(function, instr, twin))
      return;
  for (uint32_t i = 0; i < twin->operand_count; i++)
    original->operands[i].is_dead &= twin->operands[i].is_dead || !twin->operands[i].is_implicit;
  remove_instr(function, twin);
}

void drop_needless_repeats(const Matcher *matcher) {
  Function *function = matcher->function;
  // The upper one of two repeats came later, and must go first.
  for (uint32_t i = matcher->repeats.count; i--;) {
    Instr *original = def_of(function, matcher->repeats.items[i].original);
    Instr *twin = def_of(function, matcher->repeats.items[i].twin);
    if (are_twins(function, original, twin)) drop_repeat(function, original, twin);
  }
}

// instruction-select: replaces generic instructions by the target's.
//
// It goes backward, and through the blocks in post-order, so that a value's uses are selected while
// its definition is still generic and can be folded into them.
#include "mir/cfg.h"
#include "mir/units.h"
#include "passes/passes.h"
#include "passes/select/flags.h"
#include "passes/select/moves.h"
#include "passes/select/replace.h"
#include "passes/select/trace.h"
#include "passes/select/vector_constants.h"
#include "passes/select/zeroing.h"

typedef struct Selector {
  Function *function;
  Matcher matcher;
  Match *match;
  BitWord *live_units; // after the instruction in hand
  Trace *trace;        // or null
  ARRAY(Instr *) widenings;
} Selector;

static bool apply_first_match(Selector *selector, TdbMatchRowId first) {
  if (!run_match(&selector->matcher, selector->match, first)) return false;
  if (selector->trace) trace_match(selector->trace, &selector->matcher, selector->match);
  replace_root(&selector->matcher, selector->match);
  return true;
}

static bool apply_joint_pattern(Selector *selector, Instr *instr) {
  Matcher *matcher = &selector->matcher;
  TdbMatchRowId first = matcher->tables->roots[instr->opcode].first_joint_row;
  if (!first || !selector->function->module->optimize) return false;
  matcher->root = instr;
  matcher->leniency = EXACT_BANKS;
  start_joint_match(matcher, selector->match);
  return apply_first_match(selector, first);
}

static bool apply_pattern(Selector *selector, Instr *instr, Leniency most) {
  Matcher *matcher = &selector->matcher;
  TdbMatchRowId first = first_row_for(matcher->tables, instr);
  if (!first || (instr->opcode == TDB_G_MERGE_VALUES && instr->operand_count != 3)) return false;
  matcher->root = instr;
  for (matcher->leniency = EXACT_BANKS; matcher->leniency <= most; matcher->leniency++) {
    start_match(matcher, selector->match);
    if (apply_first_match(selector, first)) return true;
  }
  return false;
}

static void select_vector_constant(Selector *selector, Instr *constant) {
  for (unsigned bits = 8; bits <= 64; bits *= 2)
    if (recut_constant(selector->function, constant, bits) &&
        apply_pattern(selector, constant, EXACT_BANKS))
      return;
  replace_vector_constant(selector->function, constant);
}

static void select_generic(Selector *selector, Instr *instr) {
  Function *function = selector->function;
  Register in_flag = selector->matcher.wanted.value;
  if (!in_flag || def_of(function, in_flag) != instr) {
    if (is_dead_value(function, instr)) {
      remove_instr(function, instr);
      return;
    }
    if (apply_joint_pattern(selector, instr)) return;
  }
  // A move within its banks is better than a pattern that needs copies.
  if (apply_pattern(selector, instr, EXACT_BANKS) || select_move(function, instr) ||
      apply_pattern(selector, instr, COPY_RESULT_TOO))
    return;
  if (instr->opcode == TDB_G_CONSTANT && holds_vector(function, instr->operands[0].reg)) {
    select_vector_constant(selector, instr);
    return;
  }
  selector->matcher.root = instr;
  if (!copy_out_of_flag(&selector->matcher, selector->match)) fail_to_select(&selector->matcher);
}

// Whether it was replaced.
static bool select_copy(Selector *selector, Instr *copy) {
  Function *function = selector->function;
  if (!is_virtual(copy->operands[0].reg) || !is_virtual(copy->operands[1].reg)) return false;
  const VirtualRegister *to = virtual_of(function, copy->operands[0].reg);
  const VirtualRegister *from = virtual_of(function, copy->operands[1].reg);
  if (to->bank == from->bank) {
    fit_copy(function, copy);
    return false;
  }
  return to->type && to->type == from->type && apply_pattern(selector, copy, EXACT_BANKS);
}

static void mark_dead_definitions(Selector *selector, Instr *instr) {
  const TdbTarget *target = selector->function->target;
  Operand *first = instr->operands, *end = first + instr->operand_count;
  while (first < end && !is_physical_operand(first)) first++;
  for (Operand *operand = first; operand < end; operand++) {
    if (!operand->is_def || !is_physical_operand(operand) ||
        register_info(target, operand->reg)->is_reserved)
      continue;
    bool is_read = has_any_unit(target, selector->live_units, operand->reg);
    if (operand->is_implicit) operand->is_dead = !is_read;
    if (is_read || has_virtual_result(instr)) continue;
    if (!operand->is_implicit || is_removable(selector->function, instr))
      selector->function->is_all_read = false;
  }
  for (Operand *operand = first; operand < end; operand++)
    if (operand->is_def && !operand->is_dead && is_physical_operand(operand))
      remove_units(target, selector->live_units, operand->reg);
  for (Operand *operand = first; operand < end; operand++)
    if (!operand->is_def && is_physical_operand(operand))
      add_units(target, selector->live_units, operand->reg);
}

static void select_block(Selector *selector, Block *block) {
  find_live_out_units(selector->function->target, selector->live_units, block);

  // What replaces an instruction is looked at in its turn.
  for (Instr *finished = NULL, *instr; (instr = finished ? finished->previous : block->last);) {
    if (is_generic(instr->opcode)) {
      select_generic(selector, instr);
    } else if (instr->opcode != TDB_COPY || !select_copy(selector, instr)) {
      mark_dead_definitions(selector, instr);
      if (instr->opcode == TDB_SUBREG_TO_REG)
        PUSH(selector->function->arena, selector->widenings, instr);
      finished = instr;
    }
  }
}

static void require_banks(Function *function) {
  FOR_EACH (VirtualRegister, value, function->virtuals) {
    if (value->reg_class) value->bank = class_info(function->target, value->reg_class)->bank;
    if (value->def && !value->reg_class && !value->bank)
      fail_in(function, value->def->source, "the result of %s is in no bank",
              info_of(function, value->def)->name);
  }
}

static void settle_values(Function *function) {
  FOR_EACH (VirtualRegister, value, function->virtuals) {
    function->is_all_read &= !value->def | (value->use_count > 0);
    if (!value->reg_class && (value->def || value->use_count))
      value->reg_class = holder_class(function->target, value->bank, bits_in(function, value));
    if (!value->reg_class && value->def)
      fail_in(function, value->def->source, "the bank %s cannot hold %u bits",
              function->target->registers->banks[value->bank].name, bits_in(function, value));
    value->type = TDB_NO_TYPE;
  }
}

void select_instructions(Function *function) {
  Selector selector = {
      .function = function,
      .matcher = {.function = function, .tables = function->target->selector},
      .match = new_match(function->arena),
      .live_units = new_unit_set(function),
      .trace = start_trace(function),
  };
  function->is_all_read = true;
  require_banks(function);
  repair_phis(function);
  BlockArray order = reverse_post_order(function);
  bool *is_reachable = NEW_ARRAY(function->arena, bool, function->block_count);
  FOR_EACH (Block *const, block, order) is_reachable[(*block)->id] = true;
  FOR_EACH_BLOCK (block, function)
    if (!is_reachable[block->id]) PUSH(function->arena, order, block);
  while (order.count) select_block(&selector, POP(order));
  drop_needless_repeats(&selector.matcher);
  FOR_EACH (Instr *const, widening, selector.widenings) ensure_zeroed_rest(function, *widening);
  settle_values(function);
  if (selector.trace) finish_trace(selector.trace);
}

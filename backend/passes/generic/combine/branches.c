// Conditional branches on constants and on inverted conditions.
#include "mir/cfg.h"
#include "passes/generic/combine/combine.h"

// Branches on `condition` instead, and removes what computed the old one if that is now dead.
static void change_condition(Function *function, Instr *test, Register condition) {
  Instr *old = def_of(function, test->operands[0].reg);
  set_register(function, test, &test->operands[0], condition);
  if (old && is_dead(function, old)) remove_instr(function, old);
}

static void always_go(Function *function, Instr *test, bool is_taken) {
  Block *block = test->block, **otherwise = &test->next->operands[0].block;
  Block *taken = test->operands[1].block, *dropped = is_taken ? *otherwise : taken;
  if (is_taken) *otherwise = taken;
  change_condition(function, test, NO_REGISTER);
  remove_instr(function, test);
  if (dropped == *otherwise) return;
  remove_phi_inputs(function, dropped, block);
  remove_edge(function, block, dropped);
}

static void undo_inversion(Function *function, Instr *test) {
  const Instr *def = def_of(function, test->operands[0].reg);
  int64_t mask;
  if (!def || def->opcode != TDB_G_XOR || !is_constant(function, def->operands[2].reg, &mask) ||
      !(mask & 1))
    return;
  Block *taken = test->operands[1].block;
  test->operands[1].block = test->next->operands[0].block;
  test->next->operands[0].block = taken;
  change_condition(function, test, def->operands[1].reg);
}

void simplify_branches(Function *function) {
  bool has_lost_edges = false;
  FOR_EACH_BLOCK (block, function) {
    Instr *jump = block->last, *test = jump ? jump->previous : NULL;
    if (!test || jump->opcode != TDB_G_BR || test->opcode != TDB_G_BRCOND) continue;
    int64_t value = 0;
    if (test->operands[1].block == jump->operands[0].block ||
        is_constant(function, test->operands[0].reg, &value)) {
      always_go(function, test, value & 1);
      has_lost_edges = true;
    } else {
      undo_inversion(function, test);
    }
  }
  if (has_lost_edges) remove_unreachable_blocks(function, reverse_post_order(function));
}

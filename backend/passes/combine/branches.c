// Conditional branches on constants, on inverted conditions and on joined ones.
#include "mir/cfg.h"
#include "passes/combine/combine.h"

// Each further edge into a block lengthens all its phis.
enum { MAX_PHI_INPUTS = 32, MAX_JOIN_DEPTH = 4 };

// The end of a block: G_BRCOND, then G_BR.
typedef struct TwoWay {
  Block *block;
  Instr *test;
  Operand *taken, *otherwise;
} TwoWay;

static bool ends_two_ways(Block *block, TwoWay *branch) {
  Instr *jump = block->last, *test = jump ? jump->previous : NULL;
  if (!test || jump->opcode != TDB_G_BR || test->opcode != TDB_G_BRCOND) return false;
  *branch = (TwoWay){block, test, &test->operands[1], &jump->operands[0]};
  return true;
}

// Branches on `condition` instead, and removes what computed the old one if that is now dead.
static void change_condition(Function *function, Instr *test, Register condition) {
  Instr *old = def_of(function, test->operands[0].reg);
  set_register(function, test, &test->operands[0], condition);
  if (old && is_dead(function, old)) remove_instr(function, old);
}

static void always_go(Function *function, const TwoWay *branch, bool is_taken) {
  Block *kept = is_taken ? branch->taken->block : branch->otherwise->block;
  Block *dropped = is_taken ? branch->otherwise->block : branch->taken->block;
  branch->otherwise->block = kept;
  change_condition(function, branch->test, NO_REGISTER);
  remove_instr(function, branch->test);
  if (dropped == kept) return;
  remove_phi_inputs(function, dropped, branch->block);
  remove_edge(function, branch->block, dropped);
}

static bool is_join(const Instr *instr) {
  return instr->opcode == TDB_G_AND || instr->opcode == TDB_G_OR;
}

// The instruction that computes the condition, if it is in the block and has no other use.
static Instr *private_def(const Function *function, const Block *block, Register condition) {
  Instr *def = def_of(function, condition);
  return def && def->block == block && virtual_of(function, condition)->use_count == 1 ? def : NULL;
}

// Whether a branch can test the condition without computing it into a register.
static bool is_testable(const Function *function, const Block *block, Register condition,
                        unsigned depth) {
  const Instr *def = def_of(function, condition);
  if (def && (def->opcode == TDB_G_ICMP || def->opcode == TDB_G_FCMP)) return true;
  return depth && private_def(function, block, condition) && is_join(def) &&
         (is_testable(function, block, def->operands[1].reg, depth - 1) ||
          is_testable(function, block, def->operands[2].reg, depth - 1));
}

// Takes the comparisons and joins that only this condition needs to the branch that tests it.
static void sink_condition(Function *function, const Block *from, Register condition, Instr *user,
                           unsigned depth) {
  Instr *def = private_def(function, from, condition);
  if (!def || !(is_join(def) || def->opcode == TDB_G_ICMP || def->opcode == TDB_G_FCMP)) return;
  remove_instr(function, def);
  insert_instr(function, user->block, user, def);
  for (unsigned i = 1; i <= 2 && depth && is_join(def); i++)
    sink_condition(function, from, def->operands[i].reg, def, depth - 1);
}

// The first condition may decide. If it does not, a new block tests the second.
static bool split_join(Function *function, const TwoWay *branch, const Instr *join) {
  Block *block = branch->block, *taken = branch->taken->block;
  Block *otherwise = branch->otherwise->block;
  bool is_and = join->opcode == TDB_G_AND;
  Block *decided = is_and ? otherwise : taken, *undecided = is_and ? taken : otherwise;
  if (decided->predecessors.count > MAX_PHI_INPUTS ||
      undecided->predecessors.count > MAX_PHI_INPUTS)
    return false;

  Register second = join->operands[2].reg;
  Block *next = new_block(function, block);
  next->is_unlikely = block->is_unlikely;
  redirect_edge(function, block, undecided, next);
  rename_phi_inputs(undecided, block, next);
  repeat_phi_inputs(function, decided, block, next);
  Builder builder = {function, next, NULL, branch->test->source};
  Instr *test = BUILD(&builder, TDB_G_BRCOND, use_operand(second), block_operand(taken));
  add_edge(function, next, taken);
  build_jump(&builder, otherwise);
  change_condition(function, branch->test, join->operands[1].reg);
  sink_condition(function, block, second, test, MAX_JOIN_DEPTH);
  return true;
}

// True if the branch is worth another look.
static bool simplify_test(Function *function, const TwoWay *branch) {
  Register condition = branch->test->operands[0].reg;
  const Instr *def = def_of(function, condition);
  int64_t mask;
  if (!def || type_of(function, condition).bits != 1) return false;
  if (def->opcode == TDB_G_XOR && is_constant(function, def->operands[2].reg, &mask) && mask) {
    Block *taken = branch->taken->block;
    branch->taken->block = branch->otherwise->block;
    branch->otherwise->block = taken;
    change_condition(function, branch->test, def->operands[1].reg);
    return true;
  }
  return is_join(def) && is_testable(function, branch->block, condition, MAX_JOIN_DEPTH) &&
         split_join(function, branch, def);
}

void simplify_branches(Function *function) {
  bool has_lost_edges = false;
  for (Block *block = function->first_block; block; block = block->next) {
    TwoWay branch;
    if (!ends_two_ways(block, &branch)) continue;
    int64_t value = 0;
    if (branch.taken->block == branch.otherwise->block ||
        is_constant(function, branch.test->operands[0].reg, &value)) {
      always_go(function, &branch, value & 1);
      has_lost_edges = true;
      continue;
    }
    while (simplify_test(function, &branch)) {
    }
  }
  if (has_lost_edges) remove_unreachable_blocks(function);
}

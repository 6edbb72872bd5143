// Removes jumps: those to other jumps, and those to blocks so short that they can be copied.
#include "mir/asm_template.h"
#include "passes/late/placement/placement.h"

// In instructions. A copy of an indirect branch is worth more, since each is predicted on its own.
enum { SHORT_TAIL = 4, SHORT_DISPATCH = 12 };
// A copy may end in a jump of its own.
enum { MOST_COPIES = 2 };
// The edges that copies may add to a function, and as many more for each block.
enum { EDGE_BUDGET = 1 << 16, EDGES_PER_BLOCK = 4 };

static Block *forwarded_to(const Function *function, const Block *block) {
  if (block->first != block->last || block->address || !block->previous) return NULL;
  const Operand *target = final_jump_target(function, block);
  return target ? target->block : NULL;
}

// A cycle of jumps ends at one of its own blocks.
static void find_destination(const Function *function, Block *block, Block **destinations) {
  Block *end = block;
  while (!destinations[end->id]) {
    destinations[end->id] = end;
    Block *next = forwarded_to(function, end);
    if (next) end = next;
  }
  Block *destination = destinations[end->id];
  for (; block != end; block = forwarded_to(function, block)) destinations[block->id] = destination;
}

void thread_jumps(Function *function) {
  Block **destinations = NEW_ARRAY(function->arena, Block *, function->block_count);
  bool has_any = false;
  FOR_EACH_BLOCK (block, function) {
    find_destination(function, block, destinations);
    has_any |= destinations[block->id] != block;
  }
  if (!has_any) return;
  FOR_EACH_BLOCK (block, function) {
    if (destinations[block->id] == block)
      retarget_branches(function, block, destinations);
    else
      block->successors.count = block->predecessors.count = 0;
  }
  FOR_EACH_BLOCK (block, function)
    if (destinations[block->id] != block) remove_block(function, block);
  rebuild_predecessors(function);
}

static bool is_worth_copying(const Function *function, const Block *block) {
  if (can_fall_through(function, block)) return false;
  bool is_dispatch = has_flag(function, block->last, TDB_INDIRECT_BRANCH);
  unsigned size = 0;
  FOR_EACH_INSTR (instr, block) {
    size += instr->opcode >= TDB_FIRST_TARGET_OPCODE;
    // A pseudo that is left stands for a sequence, and a template may define a label.
    if (size > (is_dispatch ? SHORT_DISPATCH : SHORT_TAIL) || template_of(instr) ||
        has_flag(function, instr, TDB_PSEUDO) ||
        (has_flag(function, instr, TDB_CALL) && instr != block->last))
      return false;
  }
  return true;
}

static void append_copy(Function *function, Block *block, const Block *tail) {
  remove_instr(function, block->last);
  FOR_EACH_INSTR (instr, tail) insert_instr(function, block, NULL, clone_instr(function, instr));
  block->jump_table = tail->jump_table;
  block->successors.count = 0;
  FOR_EACH (Block *, successor, tail->successors)
    PUSH(function->arena, block->successors, *successor);
}

// The block that it ends by jumping to, if a copy of that would do better.
static const Block *tail_to_copy(const Function *function, const Block *block) {
  const Operand *target = final_jump_target(function, block);
  if (!target || first_terminator(function, block) != block->last) return NULL;
  const Block *tail = target->block;
  return tail != block && tail != block->next && is_worth_copying(function, tail) ? tail : NULL;
}

void duplicate_tails(Function *function, Cfg *cfg) {
  int64_t budget = EDGE_BUDGET + (int64_t)EDGES_PER_BLOCK * function->block_count;
  bool has_any = false;
  FOR_EACH_BLOCK (block, function) {
    BlockFacts *facts = &cfg->facts[block->id];
    for (unsigned copies = 0; !facts->is_cold && copies < MOST_COPIES; copies++) {
      const Block *tail = tail_to_copy(function, block);
      if (!tail || tail->successors.count > budget) break;
      budget -= tail->successors.count;
      append_copy(function, block, tail);
      facts->total_weight = cfg->facts[tail->id].total_weight;
      has_any = true;
    }
  }
  if (has_any) rebuild_predecessors(function);
}

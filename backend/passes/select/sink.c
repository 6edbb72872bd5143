// machine-sink: moves an instruction down to its uses, where only a rarer path needs its result.
//
//   entry:  %m = MUL %a, %b              entry:  BRANCH to rare, else done
//           %s = ADD %m, 5               rare:   %m = MUL %a, %b
//           BRANCH to rare, else done            %s = ADD %m, 5
//   rare:   STORE %s, %p                         STORE %s, %p
//
// The walk goes backward, so it has seen all uses when it comes to a definition, and MUL follows
// ADD. A loop's step goes below the readers of the old value, so that the two need one register:
//
//   %next = ADD %i, 1                    STORE %v, %i
//   STORE %v, %i                         %next = ADD %i, 1
#include "mir/cfg.h"
#include "mir/motion.h"
#include "passes/passes.h"

// The new block must run at most this share of the times that the old one does.
static const float MOST_SHARE = 0.9F;
// A search up the dominator tree gives up after this many steps.
enum { MOST_STEPS = 16 };
// The most instructions of one block that a phi's step is moved past.
enum { MOST_DELAY = 128 };

typedef struct Sinker {
  Function *function;
  Cfg cfg;
  BitWord *phi_inputs; // virtual registers
  Block **needed_in;   // by virtual register: a block that dominates the uses seen so far
} Sinker;

static void note_use(const Sinker *sinker, Register reg, Block *block) {
  Block **needed = &sinker->needed_in[virtual_index(reg)];
  if (!*needed || *needed == block || dominates(&sinker->cfg, block, *needed)) {
    *needed = block;
    return;
  }
  for (unsigned steps = 0; !dominates(&sinker->cfg, *needed, block); steps++)
    *needed = steps < MOST_STEPS ? sinker->cfg.facts[(*needed)->id].dominator
                                 : sinker->function->first_block;
}

static void note_phi_uses(const Sinker *sinker, const Block *block) {
  for (const Instr *phi = block->first; phi && is_phi(phi); phi = phi->next) {
    for (uint32_t i = 1; i < phi->operand_count; i += 2) {
      Register input = phi->operands[i].reg;
      Block *from = phi->operands[i + 1].block;
      if (!is_virtual(input) || !sinker->cfg.facts[from->id].order) continue;
      note_use(sinker, input, from);
      bitset_add(sinker->phi_inputs, virtual_index(input));
    }
  }
}

static bool is_outside_inner_loops(const Cfg *cfg, const Block *block, const Block *home) {
  const Loop *loop = cfg->facts[block->id].loop;
  return !loop || loop_contains(cfg, loop, home);
}

// A load may only go to a block that nothing but its own leads to, and past no store.
static Block *better_block(const Sinker *sinker, const Instr *instr, bool is_before_store) {
  const Cfg *cfg = &sinker->cfg;
  const Block *home = instr->block;
  Block *block = sinker->needed_in[virtual_index(instr->operands[0].reg)];
  if (!block || block == home || !dominates(cfg, home, block) ||
      !is_movable(sinker->function, instr))
    return NULL;
  bool is_load = has_flag(sinker->function, instr, TDB_MAY_LOAD) && !instr->memory.is_invariant;
  if (is_load && (is_before_store || instr->memory.ordering)) return NULL;
  for (unsigned steps = 0; block != home && steps < MOST_STEPS; steps++) {
    const BlockFacts *facts = &cfg->facts[block->id];
    bool is_next = facts->dominator == home && block->predecessors.count == 1;
    if ((is_next || !is_load) && !block->live_ins.count &&
        is_outside_inner_loops(cfg, block, home) &&
        facts->frequency < cfg->facts[home->id].frequency * MOST_SHARE)
      return block;
    block = facts->dominator;
  }
  return NULL;
}

// Whether it computes a phi's input from one other value, as a loop's counter is stepped.
static bool is_step(const Sinker *sinker, const Instr *instr) {
  if (!bitset_has(sinker->phi_inputs, virtual_index(instr->operands[0].reg)) ||
      has_flag(sinker->function, instr, TDB_MAY_LOAD))
    return false;
  const Operand *input = NULL;
  FOR_EACH_OPERAND (operand, instr) {
    if (operand->is_def || !is_virtual_operand(operand)) continue;
    if (input) return false;
    input = operand;
  }
  const Instr *def = input ? def_of(sinker->function, input->reg) : NULL;
  return def && is_phi(def) && is_movable(sinker->function, instr);
}

// After the last reader of the present value, the two can share a register.
static void delay_step(const Sinker *sinker, Instr *instr) {
  Register result = instr->operands[0].reg;
  Block *block = sinker->needed_in[virtual_index(result)];
  unsigned steps = 0;
  if (!dominates(&sinker->cfg, instr->block, block) ||
      !is_outside_inner_loops(&sinker->cfg, block, instr->block))
    return;
  Builder place = builder_before_terminators(sinker->function, block);
  for (Instr *other = block == instr->block ? instr->next : first_non_phi(block);
       other != place.before; other = other->next) {
    if (++steps < MOST_DELAY && !count_reads(other, result)) continue;
    place.before = other;
    break;
  }
  if (!back_up_for(&place, instr) || place.before == instr) return;
  remove_instr(sinker->function, instr);
  insert_instr(sinker->function, block, place.before, instr);
}

static void sink_from(const Sinker *sinker, Block *block) {
  Function *function = sinker->function;
  bool is_before_store = false;
  FOR_EACH_INSTR_BACKWARD (instr, block) {
    if (is_phi(instr)) break;
    bool has_result = has_virtual_result(instr);
    Block *better = has_result ? better_block(sinker, instr, is_before_store) : NULL;
    if (better) {
      remove_instr(function, instr);
      insert_instr(function, better, first_non_phi(better), instr);
    } else if (has_result && is_step(sinker, instr)) {
      delay_step(sinker, instr);
    }
    is_before_store |= has_flag(function, instr, TDB_MAY_STORE | TDB_SIDE_EFFECTS | TDB_CALL) ||
                       instr->memory.ordering || instr->memory.is_volatile ||
                       moves_stack_pointer(function, instr);
    FOR_EACH_OPERAND (operand, instr)
      if (!operand->is_def && is_virtual_operand(operand))
        note_use(sinker, operand->reg, instr->block);
  }
}

void sink_instructions(Function *function) {
  // When setjmp returns again, a later round of a loop may have overwritten an input's stack slot.
  if (!function->first_block->next || function->calls_returns_twice) return;
  Sinker sinker = {function, *current_cfg(function),
                   bitset_new(function->arena, function->virtuals.count),
                   NEW_ARRAY(function->arena, Block *, function->virtuals.count)};
  FOR_EACH (Block *, block, sinker.cfg.order) note_phi_uses(&sinker, *block);
  for (uint32_t i = sinker.cfg.order.count; i--;) sink_from(&sinker, sinker.cfg.order.items[i]);
}

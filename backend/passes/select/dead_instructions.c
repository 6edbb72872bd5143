// dead-mi-elimination: removes the instructions whose results nothing reads, in virtual registers
// or in physical ones.
#include "mir/units.h"
#include "passes/passes.h"

typedef struct Sweep {
  Function *function;
  BitWord *live;          // the register units that are read further on
  ARRAY(Instr *) revisit; // definitions that have lost their last use
} Sweep;

static void remove_dead(Sweep *sweep, Instr *instr) {
  Function *function = sweep->function;
  remove_instr(function, instr);
  FOR_EACH_OPERAND (operand, instr) {
    if (operand->is_def || !is_virtual_operand(operand)) continue;
    const VirtualRegister *input = virtual_of(function, operand->reg);
    if (!input->use_count && input->def) PUSH(function->arena, sweep->revisit, input->def);
  }
}

// The last reader of the flags may just have gone.
static void mark_unread_definitions(const Sweep *sweep, Instr *instr) {
  const TdbTarget *target = sweep->function->target;
  FOR_EACH_OPERAND (operand, instr)
    if (operand->is_def && !operand->is_dead && is_physical_operand(operand))
      operand->is_dead = !register_info(target, operand->reg)->is_reserved &&
                         !has_any_unit(target, sweep->live, operand->reg);
}

static void step_back_over(const Sweep *sweep, const Instr *instr) {
  const TdbTarget *target = sweep->function->target;
  FOR_EACH_OPERAND (operand, instr)
    if (operand->is_def && is_physical_operand(operand))
      remove_units(target, sweep->live, operand->reg);
  FOR_EACH_OPERAND (operand, instr)
    if (!operand->is_def && is_physical_operand(operand))
      add_units(target, sweep->live, operand->reg);
}

static bool names_physical_register(const Instr *instr) {
  FOR_EACH_OPERAND (operand, instr)
    if (is_physical_operand(operand)) return true;
  return false;
}

static void sweep_block(Sweep *sweep, Block *block) {
  find_live_out_units(sweep->function->target, sweep->live, block);

  FOR_EACH_INSTR_BACKWARD (instr, block) {
    bool is_physical = names_physical_register(instr);
    if (is_physical) mark_unread_definitions(sweep, instr);
    if (is_dead(sweep->function, instr))
      remove_dead(sweep, instr);
    else if (is_physical)
      step_back_over(sweep, instr);
  }
}

void eliminate_dead_instructions(Function *function) {
  if (function->is_all_read) return;
  Sweep sweep = {.function = function, .live = new_unit_set(function)};
  for (Block *block = function->last_block; block; block = block->previous)
    sweep_block(&sweep, block);
  while (sweep.revisit.count) {
    Instr *instr = POP(sweep.revisit);
    if (instr->block && is_dead(function, instr)) remove_dead(&sweep, instr);
  }
}

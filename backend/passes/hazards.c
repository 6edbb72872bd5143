// hazards: inserts the waits that the description asks for, each as late in its block as it can be.
#include "mir/operand_limits.h"
#include "mir/recipe.h"
#include "mir/units.h"
#include "passes/passes.h"

typedef struct Watch {
  Function *function;
  const TdbHazard *hazard;
  bool is_pending;
  BitWord *results; // the units that the pending instructions write
} Watch;

static void wait_before(Watch *watch, Block *block, Instr *instr) {
  Function *function = watch->function;
  Builder builder = instr ? builder_before(function, instr) : builder_at_end(function, block);
  emit_recipe(&builder, watch->hazard->recipe, &(Bindings){0});
  watch->is_pending = false;
  clear_units(function->target, watch->results);
}

static bool must_wait(const Watch *watch, const Instr *instr) {
  const TdbTarget *target = watch->function->target;
  if (has_flag(watch->function, instr, TDB_TERMINATOR | TDB_CALL)) return true;
  FOR_EACH_OPERAND (operand, instr)
    if (is_register(operand) && has_any_unit(target, watch->results, operand->reg)) return true;
  return false;
}

static void watch_block(Watch *watch, Block *block) {
  const TdbTarget *target = watch->function->target;
  FOR_EACH_INSTR (instr, block) {
    if (watch->is_pending && must_wait(watch, instr)) wait_before(watch, block, instr);
    if (!(kinds_of(target, instr) & watch->hazard->after)) continue;
    watch->is_pending = true;
    FOR_EACH_OPERAND (operand, instr)
      if (operand->is_def && is_register(operand)) add_units(target, watch->results, operand->reg);
  }
  if (watch->is_pending) wait_before(watch, block, NULL);
}

void resolve_hazards(Function *function) {
  const TdbHazardTables *tables = function->target->hazards;
  for (unsigned i = 0; i < tables->hazard_count; i++) {
    Watch watch = {
        .function = function, .hazard = &tables->hazards[i], .results = new_unit_set(function)};
    if (watch.hazard->at_entry)
      wait_before(&watch, function->first_block, function->first_block->first);
    FOR_EACH_BLOCK (block, function) watch_block(&watch, block);
  }
}

// hazards: inserts the waits that the description asks for, each as late in its block as it can be,
// ends each row of instructions that could not run twice, and cleans up before calls and returns.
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
  // It belongs right after the instruction that it describes.
  if (instr->opcode == TDB_CFI_INSTRUCTION) return false;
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
    if (evaluate(watch->function, watch->hazard->at_once, &(Bindings){.memory = instr->memory}))
      wait_before(watch, block, instr->next);
  }
  if (watch->is_pending) wait_before(watch, block, NULL);
}

// Rows that may run again. In `load r0, [r0]; load r1, [r2]`, a fault in the second load would
// repeat the first with the wrong address. A single instruction writes nothing until it succeeds.

typedef struct Row {
  bool has_members, has_loaded;
  bool is_closed; // nothing may join it
  BitWord *read, *written;
} Row;

static bool overwrites_own_input(const Function *function, const Instr *instr) {
  FOR_EACH_OPERAND (result, instr) {
    if (!result->is_def || !is_register(result)) continue;
    FOR_EACH_OPERAND (input, instr)
      if (!input->is_def && is_register(input) &&
          registers_overlap(function->target, result->reg, input->reg))
        return true;
  }
  return false;
}

// The steps behind a pseudo are not known here.
static bool must_stand_alone(const Function *function, const Instr *instr) {
  return has_flag(function, instr, TDB_PSEUDO) || overwrites_own_input(function, instr);
}

static bool may_join(const Function *function, const Row *row, const Instr *instr) {
  if (row->is_closed || must_stand_alone(function, instr) ||
      (row->has_loaded && has_flag(function, instr, TDB_MAY_STORE)))
    return false;
  FOR_EACH_OPERAND (operand, instr)
    if (is_register(operand) &&
        has_any_unit(function->target, operand->is_def ? row->read : row->written, operand->reg))
      return false;
  return true;
}

static void join(const Function *function, Row *row, const Instr *instr) {
  if (!row->has_members) {
    clear_units(function->target, row->read);
    clear_units(function->target, row->written);
    row->has_loaded = false;
  }
  row->has_members = true;
  row->has_loaded |= has_flag(function, instr, TDB_MAY_LOAD);
  row->is_closed = must_stand_alone(function, instr);
  FOR_EACH_OPERAND (operand, instr)
    if (is_register(operand))
      add_units(function->target, operand->is_def ? row->written : row->read, operand->reg);
}

// A row goes on where one block falls into the next.
static void end_unsafe_rows(Function *function, const TdbReplay *replay) {
  Row row = {.read = new_unit_set(function), .written = new_unit_set(function)};
  FOR_EACH_BLOCK (block, function)
    FOR_EACH_INSTR (instr, block) {
      if (instr->opcode < TDB_FIRST_TARGET_OPCODE) continue;
      if (!(kinds_of(function->target, instr) & replay->kind) &&
          !has_flag(function, instr, TDB_PSEUDO)) {
        row.has_members = false;
        continue;
      }
      if (row.has_members && !may_join(function, &row, instr)) {
        Builder builder = builder_before(function, instr);
        emit_recipe(&builder, replay->recipe, &(Bindings){0});
        row.has_members = false;
      }
      join(function, &row, instr);
    }
}

// Cleanups. A block starts dirty if some path to it has used the class since the last call. So a
// function whose early exit never touches the class has no cleanup there.

typedef struct Cleaner {
  Function *function;
  const TdbCleanup *cleanup;
} Cleaner;

static bool has_member(const Cleaner *cleaner, const Instr *instr, bool only_reads) {
  FOR_EACH_OPERAND (operand, instr)
    if (is_register(operand) && !(only_reads && operand->is_def) &&
        class_has(cleaner->function->target, cleaner->cleanup->after, operand->reg))
      return true;
  return false;
}

// A call that is not by the convention may have values live across it.
static bool leaves_function(const Function *function, const Instr *instr) {
  FOR_EACH_OPERAND (operand, instr)
    if (operand->kind == OPERAND_CLOBBERS) return true;
  return has_flag(function, instr, TDB_RETURN);
}

// Whether the block ends dirty.
static bool follow_block(const Cleaner *cleaner, Block *block, bool is_dirty, bool inserts) {
  FOR_EACH_INSTR (instr, block) {
    if (is_dirty && leaves_function(cleaner->function, instr) &&
        !has_member(cleaner, instr, true)) {
      Builder builder = builder_before(cleaner->function, instr);
      if (inserts) emit_recipe(&builder, cleaner->cleanup->recipe, &(Bindings){0});
      is_dirty = false;
    }
    is_dirty = is_dirty || has_member(cleaner, instr, false);
  }
  return is_dirty;
}

static void clean_up(Function *function, const TdbCleanup *cleanup) {
  const Cleaner cleaner = {function, cleanup};
  BitWord *starts_dirty = bitset_new(function->arena, function->block_count);
  BlockArray pending = {0};
  FOR_EACH_BLOCK (block, function) PUSH(function->arena, pending, block);
  while (pending.count) {
    Block *block = POP(pending);
    if (!follow_block(&cleaner, block, bitset_has(starts_dirty, block->id), false)) continue;
    FOR_EACH (Block *const, next, block->successors) {
      if (bitset_has(starts_dirty, (*next)->id)) continue;
      bitset_add(starts_dirty, (*next)->id);
      PUSH(function->arena, pending, *next);
    }
  }
  FOR_EACH_BLOCK (block, function)
    follow_block(&cleaner, block, bitset_has(starts_dirty, block->id), true);
}

void resolve_hazards(Function *function) {
  const TdbHazardTables *tables = function->target->hazards;
  for (unsigned i = 0; i < tables->cleanup_count; i++)
    if (evaluate(function, tables->cleanups[i].guard, &(Bindings){0}))
      clean_up(function, &tables->cleanups[i]);
  for (unsigned i = 0; i < tables->hazard_count; i++) {
    Watch watch = {
        .function = function, .hazard = &tables->hazards[i], .results = new_unit_set(function)};
    if (watch.hazard->at_entry)
      wait_before(&watch, function->first_block, function->first_block->first);
    FOR_EACH_BLOCK (block, function) watch_block(&watch, block);
  }
  for (unsigned i = 0; i < tables->replay_count; i++)
    end_unsafe_rows(function, &tables->replays[i]);
}

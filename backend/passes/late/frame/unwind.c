// Keeps the unwind directives true for each block, whatever block stands before it.
#include "mir/builder.h"
#include "passes/late/frame/frame.h"

// A register has one place in a frame, so a state says only whether it is there.
typedef struct SavedRegister {
  Register reg;
  int64_t offset;
} SavedRegister;

typedef struct UnwindState {
  Register base;
  int64_t depth;
  BitWord *is_saved; // by register; shared until it changes
  bool is_known;
} UnwindState;

typedef struct Unwinder {
  Function *function;
  ARRAY(SavedRegister) saved;
} Unwinder;

static void note_saved(Unwinder *unwinder, Register reg, int64_t offset) {
  FOR_EACH (const SavedRegister, saved, unwinder->saved)
    if (saved->reg == reg) return;
  PUSH(unwinder->function->arena, unwinder->saved, (SavedRegister){reg, offset});
}

static UnwindState state_after(Unwinder *unwinder, const Block *block, UnwindState state) {
  if (!block->may_hold_cfi) return state;
  const Function *function = unwinder->function;
  const BitWord *shared = state.is_saved;
  FOR_EACH_INSTR (instr, block) {
    if (instr->opcode != TDB_CFI_INSTRUCTION) continue;
    CfiKind kind = (CfiKind)instr->operands[0].value;
    Register reg = instr->operands[1].reg;
    if (kind == CFI_DEF_CFA) state.base = reg;
    if (kind == CFI_DEF_CFA || kind == CFI_DEF_CFA_OFFSET) state.depth = instr->operands[2].value;
    if (kind != CFI_OFFSET && kind != CFI_RESTORE) continue;
    if (state.is_saved == shared)
      state.is_saved =
          arena_copy(function->arena, shared,
                     bitset_words(function->target->registers->register_count) * sizeof *shared);
    if (kind == CFI_RESTORE) {
      bitset_remove(state.is_saved, reg);
    } else {
      bitset_add(state.is_saved, reg);
      note_saved(unwinder, reg, instr->operands[2].value);
    }
  }
  return state;
}

static void change_state(const Unwinder *unwinder, Block *block, const UnwindState *from,
                         const UnwindState *to) {
  Builder builder = {unwinder->function, block, block->first, unwinder->function->source};
  if (from->base != to->base)
    build_cfi(&builder, CFI_DEF_CFA, to->base, to->depth);
  else if (from->depth != to->depth)
    build_cfi(&builder, CFI_DEF_CFA_OFFSET, NO_REGISTER, to->depth);
  if (from->is_saved == to->is_saved) return;
  FOR_EACH (const SavedRegister, saved, unwinder->saved) {
    bool is_saved = bitset_has(to->is_saved, saved->reg);
    if (is_saved != bitset_has(from->is_saved, saved->reg))
      build_cfi(&builder, is_saved ? CFI_OFFSET : CFI_RESTORE, saved->reg, saved->offset);
  }
}

void repair_unwind_directives(Function *function) {
  const TdbFrameTables *frame = function->target->frame;
  if (!frame->stack_pointer || !function->first_block->next) return;
  Unwinder unwinder = {.function = function};
  UnwindState *starts =
      NEW_ARRAY(fresh_scratch(function->module), UnwindState, 2 * (size_t)function->block_count);
  UnwindState *ends = starts + function->block_count;
  starts[function->first_block->id] = (UnwindState){
      .base = frame->stack_pointer,
      .depth = entry_depth_of(function),
      .is_saved = bitset_new(function->arena, function->target->registers->register_count),
      .is_known = true};
  BlockArray pending = {0};
  PUSH(function->arena, pending, function->first_block);
  while (pending.count) {
    const Block *block = POP(pending);
    UnwindState end = ends[block->id] = state_after(&unwinder, block, starts[block->id]);
    FOR_EACH (Block *, successor, block->successors) {
      UnwindState *start = &starts[(*successor)->id];
      if (start->is_known) continue;
      *start = end;
      // Without a frame, every register is the caller's again.
      const UnwindState *entry = &starts[function->first_block->id];
      if (end.base == entry->base && end.depth == entry->depth) *start = *entry;
      PUSH(function->arena, pending, *successor);
    }
  }
  const UnwindState *current = &starts[function->first_block->id];
  FOR_EACH_BLOCK (block, function) {
    if (!starts[block->id].is_known) continue;
    change_state(&unwinder, block, current, &starts[block->id]);
    current = &ends[block->id];
  }
}

// Gives pieces their registers. One that finds none free takes it from less dense pieces, or is
// split. Pieces that span blocks go first, those of most benefit before the others. Then come the
// rest in order, which packs them best.
//
// A piece's benefit is the frequency of its uses, of which a move counts half. Each variable starts
// as one piece. In regalloc.c's example, the queue gives:
//
//   piece             benefit
//   xy                33       the call clobbers both registers, so it is split at the loop
//   xy in B, C, D     32.5     likewise, so it is split by region: B and D get R0
//   k                 9        split at the loop
//   k in B, C, D      8        split by region: B and D get R1
//   k in A            1        R0, which it is copied from
//   xy in E           0.5      R0, which it is copied to
//   k in C, xy in C   0        no register and no use: they stay in memory
//
// Only the timeline changes here, and not the code, so a decision costs little to undo.
#include "mir/units.h"
#include "passes/late/frame/frame.h"
#include "passes/regalloc/eviction.h"

// A callee-saved register's first user pays for a store and a load at each call of the function.
static const float COLD_BENEFIT = 0.5F, SAVE_COST = 2;
// The register of a variable's other pieces counts as a move with this share of a piece's benefit.
static const float OWN_HINT_SHARE = 0.25F;
// Trying a piece takes time in proportion to its length. Once the lengths have used up a budget
// that is linear in the function's size, a piece with few uses for its length is split untried.
enum { BASE_BUDGET = 1 << 22, BUDGET_PER_POSITION = 128, SPARSE_LENGTH_PER_USE = 128 };

typedef struct Assigner {
  Allocator *allocator;
  Splitter splitter;
  PieceArray queue; // a heap
  Evictor evictor;
  BitWord *used;    // the units of the callee-saved registers that some piece has taken
  BitWord *blocked; // for the piece that is being placed
  int64_t budget;
} Assigner;

// The queue

static bool comes_before(const Piece *a, const Piece *b) { return a->benefit > b->benefit; }

static void enqueue(Assigner *assigner, Piece *piece) {
  PUSH(assigner->allocator->scratch, assigner->queue, piece);
  Piece **heap = assigner->queue.items;
  uint32_t at = assigner->queue.count - 1;
  for (; at && comes_before(piece, heap[(at - 1) / 2]); at = (at - 1) / 2)
    heap[at] = heap[(at - 1) / 2];
  heap[at] = piece;
}

static Piece *dequeue(Assigner *assigner) {
  Piece **heap = assigner->queue.items;
  Piece *first = heap[0], *last = POP(assigner->queue);
  uint32_t at = 0, count = assigner->queue.count;
  for (uint32_t child = 1; child < count; at = child, child = 2 * at + 1) {
    child += child + 1 < count && comes_before(heap[child + 1], heap[child]);
    if (!comes_before(heap[child], last)) break;
    heap[at] = heap[child];
  }
  heap[at] = last;
  return first;
}

// Free registers

static void assign(Assigner *assigner, Piece *piece, Register reg) {
  Allocator *allocator = assigner->allocator;
  piece->reg = piece->variable->reg = reg;
  for (uint32_t i = 0; i < piece->segment_count; i++)
    take_register(&allocator->taken, register_info(allocator->target, reg), piece->segments[i]);
  if (allocator->file->is_callee_saved[reg]) add_units(allocator->target, assigner->used, reg);
  note_assignment(&assigner->evictor, piece);
}

static bool is_blocked(const Assigner *assigner, Register reg) {
  return has_any_unit(assigner->allocator->target, assigner->blocked, reg);
}

static Register hinted_register(const Assigner *assigner, const Piece *piece) {
  const Allocator *allocator = assigner->allocator;
  const Variable *variable = piece->variable;
  Register best = variable->reg && !is_blocked(assigner, variable->reg) ? variable->reg : 0;
  float most = best ? piece->benefit * OWN_HINT_SHARE : 0;
  for (const Use *use = piece->uses; use < piece->uses + piece->use_count; use++) {
    Register reg = use->partner;
    if (!reg || use->frequency <= most) continue;
    if (is_virtual(reg)) {
      const Variable *partner = variable_of(allocator, reg);
      reg = partner ? partner->reg : NO_REGISTER;
    }
    reg = fit_register(allocator->file, reg, variable->reg_class);
    if (!reg || is_blocked(assigner, reg)) continue;
    best = reg;
    most = use->frequency;
  }
  return best;
}

static bool is_worth_saving_for(const Piece *piece) {
  if (piece->stage == STAGE_INSTRUCTION) return true;
  return piece->benefit >= (piece->variable->recomputation ? SAVE_COST : COLD_BENEFIT);
}

static Register free_register(const Assigner *assigner, const Piece *piece) {
  const Allocator *allocator = assigner->allocator;
  find_blocked(allocator, piece, &allocator->taken, assigner->blocked);
  Register hint = hinted_register(assigner, piece);
  if (hint && !(piece->avoids_saved && allocator->file->is_callee_saved[hint])) return hint;
  const ClassFacts *facts = class_facts(allocator->file, piece->variable->reg_class);
  Register unused = NO_REGISTER;
  for (uint32_t i = 0; i < facts->count; i++) {
    Register reg = facts->order[i];
    if (is_blocked(assigner, reg)) continue;
    if (!allocator->file->is_callee_saved[reg] ||
        has_any_unit(allocator->target, assigner->used, reg))
      return reg;
    if (!unused) unused = reg;
  }
  bool can_spill = allocator->target->frame->stack_pointer;
  return !can_spill || is_worth_saving_for(piece) ? unused : NO_REGISTER;
}

// Pieces

static noreturn void fail_without_register(const Allocator *allocator, const Piece *piece) {
  const Instr *instr = allocator->instr_at[piece->segments[0].start / 2];
  fail_in(allocator->function, instr->source, "%s needs more registers of class %s than there are",
          is_inline_asm(instr) ? "inline assembly" : info_of(allocator->function, instr)->name,
          class_info(allocator->target, piece->variable->reg_class)->name);
}

static void place_parts(Assigner *assigner) {
  FOR_EACH (Piece *, part, assigner->splitter.parts) {
    if ((*part)->reg)
      assign(assigner, *part, (*part)->reg);
    else
      enqueue(assigner, *part);
  }
}

static bool is_worth_trying(Assigner *assigner, const Piece *piece) {
  if (piece->variable->recomputation && piece->benefit == 0) return false;
  // Its phis read and write its slot, so no part of it may reach a block's ends.
  if (piece->variable->is_memory_resident && piece->stage == STAGE_BLOCKS) return false;
  assigner->budget -= piece->length;
  return assigner->budget > 0 || piece->length / SPARSE_LENGTH_PER_USE < piece->use_count ||
         !assigner->allocator->target->frame->stack_pointer;
}

static void place_piece(Assigner *assigner, Piece *piece) {
  Register reg = NO_REGISTER;
  if (is_worth_trying(assigner, piece)) {
    reg = free_register(assigner, piece);
    if (piece->stage == STAGE_FRAME && (!reg || assigner->allocator->file->is_callee_saved[reg]) &&
        split_at_frame(&assigner->splitter, piece)) {
      place_parts(assigner);
      return;
    }
    if (!reg && piece->use_count && (reg = evict_for(&assigner->evictor, piece)))
      FOR_EACH (Piece *, victim, assigner->evictor.victims) enqueue(assigner, *victim);
  }
  if (reg) {
    assign(assigner, piece, reg);
    return;
  }
  if (piece->stage == STAGE_INSTRUCTION) fail_without_register(assigner->allocator, piece);
  split_piece(&assigner->splitter, piece);
  place_parts(assigner);
}

static void drain_queue(Assigner *assigner) {
  while (assigner->queue.count) place_piece(assigner, dequeue(assigner));
}

static bool is_local(const Allocator *allocator, const Variable *variable) {
  const Span *span = span_at(allocator, variable->segments.items[0].start);
  return variable->segments.items[0].start > span->start &&
         LAST(variable->segments).end <= span->end;
}

void assign_registers(Allocator *allocator) {
  Arena *arena = allocator->scratch;
  allocator->taken = copy_timeline(arena, &allocator->fixed);
  Assigner assigner = {allocator,
                       .splitter = {allocator, .frame_start = frame_start(allocator->function,
                                                                          allocator->needy_blocks)},
                       .evictor = new_evictor(allocator),
                       .budget = BASE_BUDGET + (int64_t)BUDGET_PER_POSITION * allocator->end,
                       .blocked = new_unit_set(allocator->function),
                       .used = new_unit_set(allocator->function)};
  const Use *uses = allocator->grouped_uses;
  bool has_late_frame = assigner.splitter.frame_start != allocator->function->first_block;
  Stage first_stage = allocator->has_rigid_edges ? STAGE_BLOCKS
                      : has_late_frame           ? STAGE_FRAME
                                                 : STAGE_LOOPS;
  PieceArray locals = {0};
  RESERVE(arena, locals, allocator->variables.count);
  FOR_EACH (Variable *, item, allocator->variables) {
    Variable *variable = *item;
    if (variable->merged_into || !variable->segments.count) continue;
    Piece *piece = new_piece(
        allocator, (Piece){.variable = variable,
                           .segments = variable->segments.items,
                           .uses = uses + variable->first_use,
                           .segment_count = variable->segments.count,
                           .use_count = variable->use_count,
                           .stage = variable->is_memory_resident ? STAGE_BLOCKS : first_stage});
    variable->is_local = is_local(allocator, variable);
    if (variable->is_local)
      locals.items[locals.count++] = piece;
    else
      enqueue(&assigner, piece);
  }
  drain_queue(&assigner);
  FOR_EACH (Piece *, piece, locals) {
    place_piece(&assigner, *piece);
    drain_queue(&assigner);
  }
}

// Gives pieces their registers. One that finds none free takes it from less dense pieces, or is
// split. Pieces that span blocks go first, and then the others in order, which packs them best.
#include "mir/units.h"
#include "passes/frame/frame.h"
#include "passes/regalloc/pieces.h"

// A callee-saved register's first user pays for a store and a load at each call of the function.
static const float COLD_BENEFIT = 0.5F, SAVE_COST = 2;
// Tells a register whose holder has no uses from one without a holder.
static const float LEAST_DENSITY = 1e-30F;

// Trying a piece takes time in proportion to its length. Once the lengths have used up a budget
// that is linear in the function's size, a piece with few uses for its length is split untried.
enum { BASE_BUDGET = 1 << 22, BUDGET_PER_POSITION = 128, SPARSE_LENGTH_PER_USE = 128 };

// The pieces that hold a register somewhere in a chunk.
typedef struct Holder Holder;
struct Holder {
  Holder *next;
  Piece *piece;
  Segment segment;
  uint32_t evictions; // the piece's when it was listed; after another, this entry is stale
};

typedef struct Assigner {
  Allocator *allocator;
  Splitter splitter;
  PieceArray queue; // a heap
  PieceArray victims;
  Holder **holders;    // by chunk
  PieceArray unlisted; // they have registers, and are listed in `holders` when that is next read
  BitWord *blocked, *used;
  float *unit_densities;
  uint32_t visit;
  int64_t budget;
} Assigner;

// The queue

static bool comes_before(const Piece *a, const Piece *b) { return a->benefit > b->benefit; }

static void enqueue(Assigner *assigner, Piece *piece) {
  PUSH(assigner->allocator->arena, assigner->queue, piece);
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
  PUSH(allocator->arena, assigner->unlisted, piece);
}

static void find_blocked(const Assigner *assigner, const Piece *piece, const Timeline *timeline) {
  const Allocator *allocator = assigner->allocator;
  const ClassFacts *facts = class_facts(allocator->file, piece->variable->reg_class);
  for (uint32_t word = 0; word < timeline->word_count; word++) {
    BitWord blocked = allocator->excluded[word] | ~facts->units[word];
    for (uint32_t i = 0; i < piece->segment_count && ~blocked; i++)
      blocked |= taken_units(timeline, word, piece->segments[i]);
    assigner->blocked[word] = blocked;
  }
}

static bool is_blocked(const Assigner *assigner, Register reg) {
  const TdbRegisterInfo *info = register_info(assigner->allocator->target, reg);
  for (unsigned i = 0; i < info->unit_count; i++)
    if (bitset_has(assigner->blocked, info->units[i])) return true;
  return false;
}

static Register hinted_register(const Assigner *assigner, const Piece *piece) {
  const Allocator *allocator = assigner->allocator;
  const Variable *variable = piece->variable;
  Register best = variable->reg && !is_blocked(assigner, variable->reg) ? variable->reg : 0;
  float most = best ? piece->benefit / 4 : 0;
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
  find_blocked(assigner, piece, &allocator->taken);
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

// Eviction

static void list_holders(Assigner *assigner) {
  Arena *arena = assigner->allocator->arena;
  FOR_EACH (Piece *, item, assigner->unlisted) {
    Piece *piece = *item;
    if (piece->is_listed || !piece->reg) continue;
    piece->is_listed = true;
    for (const Segment *segment = piece->segments; segment < piece->segments + piece->segment_count;
         segment++) {
      for (uint32_t chunk = segment->start / CHUNK_SIZE; chunk * CHUNK_SIZE < segment->end;
           chunk++) {
        Holder *holder = arena_alloc(arena, sizeof *holder);
        *holder = (Holder){assigner->holders[chunk], piece, *segment, piece->evictions};
        assigner->holders[chunk] = holder;
      }
    }
  }
  assigner->unlisted.count = 0;
}

static void find_rivals(Assigner *assigner, const Piece *piece) {
  list_holders(assigner);
  assigner->victims.count = 0;
  assigner->visit++;
  for (const Segment *segment = piece->segments; segment < piece->segments + piece->segment_count;
       segment++) {
    for (uint32_t chunk = segment->start / CHUNK_SIZE; chunk * CHUNK_SIZE < segment->end; chunk++) {
      for (Holder **link = &assigner->holders[chunk]; *link;) {
        const Holder *holder = *link;
        Piece *rival = holder->piece;
        if (holder->evictions != rival->evictions) {
          *link = holder->next;
          continue;
        }
        link = &(*link)->next;
        if (holder->segment.end <= segment->start || holder->segment.start >= segment->end ||
            rival->visit == assigner->visit)
          continue;
        rival->visit = assigner->visit;
        PUSH(assigner->allocator->arena, assigner->victims, rival);
      }
    }
  }
}

static void weigh_rivals(const Assigner *assigner) {
  const TdbTarget *target = assigner->allocator->target;
  memset(assigner->unit_densities, 0, target->registers->unit_count * sizeof(float));
  FOR_EACH (Piece *, rival, assigner->victims) {
    const TdbRegisterInfo *info = register_info(target, (*rival)->reg);
    for (unsigned i = 0; i < info->unit_count; i++) {
      float *density = &assigner->unit_densities[info->units[i]];
      if (*density <= (*rival)->density) *density = (*rival)->density + LEAST_DENSITY;
    }
  }
}

// The register whose densest holder is the least dense, if that is less dense than the piece.
static Register cheapest_register(Assigner *assigner, const Piece *piece) {
  const Allocator *allocator = assigner->allocator;
  const ClassFacts *facts = class_facts(allocator->file, piece->variable->reg_class);
  find_blocked(assigner, piece, &allocator->fixed);
  uint32_t first = 0;
  while (first < facts->count && is_blocked(assigner, facts->order[first])) first++;
  if (first == facts->count) return NO_REGISTER;
  find_rivals(assigner, piece);
  weigh_rivals(assigner);
  Register best = NO_REGISTER;
  float least = piece->density;
  for (uint32_t i = first; i < facts->count; i++) {
    const TdbRegisterInfo *info = register_info(allocator->target, facts->order[i]);
    float density = 0;
    for (unsigned j = 0; j < info->unit_count; j++)
      if (density < assigner->unit_densities[info->units[j]])
        density = assigner->unit_densities[info->units[j]];
    // One without a holder is the callee-saved register that the piece was not worth.
    if (density == 0 || density >= least || is_blocked(assigner, facts->order[i])) continue;
    best = facts->order[i];
    least = density;
  }
  return best;
}

static void evict_from(Assigner *assigner, Register reg) {
  Allocator *allocator = assigner->allocator;
  FOR_EACH (Piece *, item, assigner->victims) {
    Piece *victim = *item;
    if (!registers_overlap(allocator->target, victim->reg, reg)) continue;
    for (uint32_t i = 0; i < victim->segment_count; i++)
      release_register(&allocator->taken, register_info(allocator->target, victim->reg),
                       victim->segments[i]);
    victim->reg = victim->variable->reg = NO_REGISTER;
    victim->evictions++;
    victim->is_listed = false;
    enqueue(assigner, victim);
  }
}

// Pieces

static noreturn void fail_without_register(const Allocator *allocator, const Piece *piece) {
  const Instr *instr = allocator->instr_at[piece->segments[0].start / 2];
  fail_in(allocator->function, instr->source, "%s needs more registers of class %s than there are",
          info_of(allocator->function, instr)->name,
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
    if (!reg && piece->use_count && (reg = cheapest_register(assigner, piece)))
      evict_from(assigner, reg);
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

// Puts each variable's uses side by side, without the phis' moves that merging has made needless.
static Use *group_uses(Allocator *allocator) {
  FOR_EACH (Use, use, allocator->uses) {
    if (!use->variable) continue;
    use->variable = leader_of(use->variable);
    if (use->kind == USE_PHI && is_virtual(use->partner) &&
        variable_of(allocator, use->partner) == use->variable)
      use->variable = NULL;
    else
      use->variable->use_count++;
  }
  uint32_t count = 0;
  FOR_EACH (Variable *, variable, allocator->variables) {
    (*variable)->first_use = (*variable)->last_use = count;
    count += (*variable)->use_count;
  }
  Use *grouped = arena_alloc(allocator->arena, count * sizeof *grouped);
  FOR_EACH (const Use, use, allocator->uses) {
    if (!use->variable) continue;
    grouped[use->variable->last_use++] = *use;
    if (use->is_def) use->variable->def_frequency += use->frequency;
  }
  return grouped;
}

static bool is_local(const Allocator *allocator, const Variable *variable) {
  const Span *span = span_at(allocator, variable->segments.items[0].start);
  return variable->segments.items[0].start > span->start &&
         LAST(variable->segments).end <= span->end;
}

void assign_registers(Allocator *allocator) {
  Arena *arena = allocator->arena;
  allocator->taken = copy_timeline(arena, &allocator->fixed);
  Assigner assigner = {
      allocator,
      .splitter = {allocator,
                   .frame_start = frame_start(allocator->function, allocator->needy_blocks)},
      .holders = NEW_ARRAY(arena, Holder *, allocator->taken.chunk_count),
      .budget = BASE_BUDGET + (int64_t)BUDGET_PER_POSITION * allocator->end,
      .blocked = new_unit_set(allocator->function),
      .used = new_unit_set(allocator->function),
      .unit_densities = NEW_ARRAY(arena, float, allocator->target->registers->unit_count)};
  RESERVE(arena, assigner.unlisted, allocator->variables.count);
  const Use *uses = allocator->grouped_uses = group_uses(allocator);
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

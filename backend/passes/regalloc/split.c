// A piece that finds no register is cut into parts, which go back in the queue. Each stage cuts
// finer than the one before, until what is left is single instructions:
//
//   frame    where the function has a stack frame, and where it has none yet
//   loops    each loop that uses the value, and the rest
//   region   where one register pays, and the rest: see region.c
//   blocks   in each block, from the first use to the last
//   gaps     the runs of uses between the gaps that are at least as long as the average
//
// In regalloc.c's example, k [3, 22) is cut into [6, 22) in the loop and [3, 6) before it. Within a
// block, uses by the instructions 1, 2, 3, 20 and 21 have the gaps 1, 1, 17 and 1, and become the
// parts 1 to 3 and 20 to 21.
//
// What no part covers is in memory, so spilling is no step of its own: a reload is the transfer
// into a part that starts with a read.
#include "passes/regalloc/forms.h"
#include "passes/regalloc/pieces.h"
#include "passes/regalloc/ties.h"

// Keeps the density of a short piece from depending on its exact length.
static const float LENGTH_BIAS = 50;
static const float RECOMPUTATION_SHARE = 0.5F, MOVE_SHARE = 0.5F, UNSPLITTABLE = 1e30F;

// With more blocks than this for each use, a region would save little and take long to find.
enum { SPARSE_RATIO = 16 };
enum { LONG_GAP = 256 }; // instructions

Piece *new_piece(const Allocator *allocator, Piece start) {
  Piece *piece = arena_alloc(allocator->scratch, sizeof *piece);
  *piece = start;
  Variable *variable = piece->variable;
  for (const Use *use = piece->uses; use < piece->uses + piece->use_count; use++) {
    piece->is_dirty |= use->is_def;
    if (use->is_def && variable->recomputation) continue;
    piece->benefit += use->kind == USE_REGISTER ? use->frequency : use->frequency * MOVE_SHARE;
  }
  if (variable->recomputation) piece->benefit *= RECOMPUTATION_SHARE;
  for (uint32_t i = 0; i < piece->segment_count; i++)
    piece->length += piece->segments[i].end - piece->segments[i].start;
  // Of two that cannot be split, the one with less choice wins.
  piece->density =
      piece->stage == STAGE_INSTRUCTION
          ? UNSPLITTABLE / (float)(class_facts(allocator->file, variable->reg_class)->count + 1)
          : piece->benefit / ((float)piece->length + LENGTH_BIAS);
  piece->next = variable->pieces;
  return variable->pieces = piece;
}

static Segment intersection(Segment a, Segment b) {
  return (Segment){a.start > b.start ? a.start : b.start, a.end < b.end ? a.end : b.end};
}

static const Use *first_use_from(const Use *first, const Use *end, Position position) {
  while (first < end) {
    const Use *middle = first + (end - first) / 2;
    if (middle->position < position)
      first = middle + 1;
    else
      end = middle;
  }
  return first;
}

Piece *carve_part(Splitter *splitter, const Piece *piece, SegmentArray windows, Stage stage) {
  Arena *arena = splitter->allocator->scratch;
  SegmentArray segments = {0};
  ARRAY(Use) uses = {0};
  const Use *use = piece->uses, *end = use + piece->use_count;
  uint32_t at = 0;
  FOR_EACH (const Segment, window, windows) {
    at += find_segment(piece->segments + at, piece->segment_count - at, window->start);
    for (uint32_t i = at; i < piece->segment_count && piece->segments[i].start < window->end; i++)
      append_segment(arena, &segments, intersection(piece->segments[i], *window));
    const Use *first = first_use_from(use, end, window->start);
    use = first_use_from(first, end, window->end);
    if (windows.count == 1) {
      uses.items = (Use *)first;
      uses.count = (uint32_t)(use - first);
    } else {
      for (; first < use; first++) PUSH(arena, uses, *first);
    }
  }
  if (!segments.count) return NULL;
  Piece *part = new_piece(splitter->allocator, (Piece){.variable = piece->variable,
                                                       .segments = segments.items,
                                                       .uses = uses.items,
                                                       .segment_count = segments.count,
                                                       .use_count = uses.count,
                                                       .stage = stage});
  PUSH(arena, splitter->parts, part);
  return part;
}

static void find_fragments(Splitter *splitter, const Piece *piece) {
  const Allocator *allocator = splitter->allocator;
  splitter->fragments.count = 0;
  for (uint32_t i = 0; i < piece->segment_count; i++) {
    Segment rest = piece->segments[i];
    for (const Span *span = span_at(allocator, rest.start); rest.start < rest.end; span++) {
      Segment within = intersection(rest, (Segment){span->start, span->end});
      if (splitter->fragments.count && LAST(splitter->fragments).span == span)
        LAST(splitter->fragments).hull.end = within.end;
      else
        PUSH(allocator->scratch, splitter->fragments, (Fragment){.span = span, .hull = within});
      rest.start = within.end;
    }
  }
  const Use *use = piece->uses, *end = use + piece->use_count;
  FOR_EACH (Fragment, fragment, splitter->fragments) {
    fragment->uses = use;
    for (; use < end && use->position < fragment->hull.end; use++) fragment->use_count++;
  }
}

bool split_at_frame(Splitter *splitter, const Piece *piece) {
  const Allocator *allocator = splitter->allocator;
  find_fragments(splitter, piece);
  splitter->parts.count = splitter->windows.count = splitter->other_windows.count = 0;
  FOR_EACH (const Fragment, fragment, splitter->fragments) {
    bool has_frame = dominates(&allocator->cfg, splitter->frame_start, fragment->span->block);
    append_segment(allocator->scratch, has_frame ? &splitter->windows : &splitter->other_windows,
                   fragment->hull);
  }
  if (!splitter->windows.count || !splitter->other_windows.count) return false;
  piece->variable->is_split = true;
  carve_part(splitter, piece, splitter->windows, STAGE_LOOPS);
  carve_part(splitter, piece, splitter->other_windows, STAGE_LOOPS)->avoids_saved = true;
  return true;
}

// Loops

static uint32_t depth_of(const Loop *loop) { return loop ? loop->depth : 0; }

static const Loop *common_loop(const Loop *a, const Loop *b) {
  while (a != b) {
    if (depth_of(a) > depth_of(b))
      a = a->parent;
    else
      b = b->parent;
  }
  return a;
}

// The outermost loop around the block that lies within `outer`.
static const Loop *loop_below(const Loop *outer, const Span *span) {
  const Loop *loop = span->loop;
  if (loop == outer) return NULL;
  while (loop->parent != outer) loop = loop->parent;
  return loop;
}

static bool has_real_use(const Fragment *fragment) {
  for (uint32_t i = 0; i < fragment->use_count; i++)
    if (fragment->uses[i].kind != USE_PHI) return true;
  return false;
}

// Each loop that uses the value becomes a part, which is denser than values that only pass by.
static bool split_around_loops(Splitter *splitter, const Piece *piece) {
  const Allocator *allocator = splitter->allocator;
  const Loop *outer = splitter->fragments.items[0].span->loop;
  FOR_EACH (const Fragment, fragment, splitter->fragments)
    outer = common_loop(outer, fragment->span->loop);

  if (!splitter->loop_windows)
    splitter->loop_windows = NEW_ARRAY(allocator->scratch, SegmentArray, allocator->cfg.loop_count);
  IndexArray used = {0};
  FOR_EACH (const Fragment, fragment, splitter->fragments) {
    const Loop *loop = has_real_use(fragment) ? loop_below(outer, fragment->span) : NULL;
    if (!loop || splitter->loop_windows[loop->id].items) continue;
    RESERVE(allocator->scratch, splitter->loop_windows[loop->id], 1);
    PUSH(allocator->scratch, used, loop->id);
  }
  if (!used.count) return false;

  splitter->windows.count = 0;
  FOR_EACH (const Fragment, fragment, splitter->fragments) {
    const Loop *loop = loop_below(outer, fragment->span);
    SegmentArray *windows = loop ? &splitter->loop_windows[loop->id] : NULL;
    append_segment(allocator->scratch, windows && windows->items ? windows : &splitter->windows,
                   fragment->hull);
  }
  FOR_EACH (const uint32_t, id, used) {
    carve_part(splitter, piece, splitter->loop_windows[*id], STAGE_LOOPS);
    splitter->loop_windows[*id] = (SegmentArray){0};
  }
  carve_part(splitter, piece, splitter->windows, STAGE_REGION);
  return true;
}

// Within a block

// A write must fill the slot, since a wider read may count on zeros above it.
static bool fills_slot(const Allocator *allocator, const Use *def) {
  const Operand *operand = &allocator->instr_at[def->position / 2]->operands[def->operand];
  return !operand->sub_index &&
         class_info(allocator->target, class_of(allocator->function, operand->reg))->bits ==
             class_info(allocator->target, def->variable->reg_class)->bits;
}

// Takes the instruction's one memory operand if it needs that. The uses are all of one instruction.
static bool stays_in_memory(const Allocator *allocator, const Use *first, const Use *end) {
  const Use *needy = NULL;
  bool is_tied = false;
  for (const Use *use = first; use < end; use++) {
    if (use->is_def && !fills_slot(allocator, use)) return false;
    is_tied |= use->kind == USE_TIED;
    if (use->kind != USE_REGISTER) continue;
    if (needy) return false;
    needy = use;
  }
  if (!needy) return true;
  uint32_t number = needy->position / 2;
  const Function *function = allocator->function;
  const Instr *instr = allocator->instr_at[number];
  if (needy->variable->recomputation || allocator->is_folded[number] ||
      has_flag(function, instr, TDB_TERMINATOR) || !memory_form(function, instr, needy->operand))
    return false;
  if (!is_low_part(allocator, instr->operands[needy->operand].sub_index)) return false;
  if (needy->is_def && is_tied != (tied_operand(function, instr, needy->operand) >= 0))
    return false;
  return allocator->is_folded[number] = true;
}

static bool needs_no_register(const Use *use) {
  return use->kind == USE_PHI || (use->is_def && use->variable->recomputation);
}

static void keep_uses(Splitter *splitter, const Piece *piece, const Use *first, const Use *end) {
  while (first < end && needs_no_register(first)) first++;
  while (first < end && needs_no_register(end - 1)) end--;
  if (first == end) return;
  bool is_one = first->position / 2 == end[-1].position / 2;
  if (is_one && stays_in_memory(splitter->allocator, first, end)) return;
  Segment window = {first->position, 0};
  for (const Use *use = first; use < end; use++)
    if (window.end < end_of_use(use)) window.end = end_of_use(use);
  carve_part(splitter, piece, (SegmentArray){&window, 1, 1},
             is_one ? STAGE_INSTRUCTION : STAGE_GAPS);
}

// A gap in which every register is named or clobbered, as by a call, counts as very long.
static uint64_t gap_before(const Allocator *allocator, const Use *use) {
  uint64_t gap = use->position / 2 - use[-1].position / 2;
  if (!gap) return 0;
  const ClassFacts *facts = class_facts(allocator->file, use->variable->reg_class);
  bool is_clobbered =
      gap > LONG_GAP ||
      !is_register_free(&allocator->fixed, register_info(allocator->target, facts->order[0]),
                        (Segment){use[-1].position + 1, use->position});
  return is_clobbered ? gap + allocator->end : gap;
}

static void split_at_gaps(Splitter *splitter, const Piece *piece) {
  const Use *first = piece->uses, *end = first + piece->use_count;
  uint64_t total = 0, count = 0;
  for (const Use *use = first + 1; use < end; use++) {
    uint64_t gap = gap_before(splitter->allocator, use);
    total += gap;
    count += gap != 0;
  }
  for (const Use *use = first + 1; count && use < end; use++) {
    if (gap_before(splitter->allocator, use) * count < total) continue;
    keep_uses(splitter, piece, first, use);
    first = use;
  }
  keep_uses(splitter, piece, first, end);
}

void split_piece(Splitter *splitter, const Piece *piece) {
  splitter->parts.count = 0;
  piece->variable->is_split = true;
  if (piece->use_count <= (piece->variable->recomputation && piece->is_dirty)) return;
  if (piece->stage == STAGE_GAPS) {
    split_at_gaps(splitter, piece);
    return;
  }
  find_fragments(splitter, piece);
  if (splitter->fragments.count > 1) {
    if (piece->stage <= STAGE_LOOPS && split_around_loops(splitter, piece)) return;
    bool is_sparse = splitter->fragments.count > SPARSE_RATIO * piece->use_count;
    if (piece->stage < STAGE_BLOCKS && !is_sparse && split_by_region(splitter, piece)) return;
  }
  FOR_EACH (const Fragment, fragment, splitter->fragments)
    keep_uses(splitter, piece, fragment->uses, fragment->uses + fragment->use_count);
}

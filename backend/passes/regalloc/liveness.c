// Each variable's segments, found by walking back from its reads to its writes.
//
// In regalloc.c's example, B reads k and does not write it, so k is live into B, and so out of B's
// predecessors, A and D. A writes k, and the walk stops there. D does not, so it goes on to C:
//
//   A [3, 6)   B [6, 12)   C [12, 18)   D [18, 22)      which join into [3, 22)
//
// A walk visits only the blocks in which its variable lives, so there is no set of all variables
// for each block, and no iteration to a fixed point.
#include "passes/regalloc/allocator.h"

// The walks may take this many steps, and as many more for each position. After that a variable
// with a long walk stays in memory, so that the time is linear however many values are live.
enum { BASE_BUDGET = 1 << 18, BUDGET_PER_POSITION = 16, SHORT_WALK = 32 };

// Each field holds the number of the last variable for which it was true.
typedef struct SpanMarks {
  uint32_t writes, is_live_in, is_live_out;
} SpanMarks;

typedef struct Walker {
  Allocator *allocator;
  SpanMarks *marks;
  BitWord *touched; // the spans that the variable is live in
  uint32_t first_touched, last_touched;
  IndexArray pending;
  SegmentArray segments;
  uint32_t number;
  int64_t budget;
} Walker;

static bool can_recompute_at(const Allocator *allocator, const Variable *variable, const Use *use) {
  if (is_physical(use->partner))
    return fit_register(allocator->file, use->partner, variable->recomputed_class) &&
           class_stands_for(allocator->file, variable->recomputed_class, variable->reg_class);
  return class_stands_for(allocator->file, variable->recomputed_class,
                          class_of(allocator->function, use->partner));
}

// A value that costs no more than a move is recomputed where it would be moved, and so it need not
// be live there.
static void drop_recomputed_moves(const Allocator *allocator, Variable *variable) {
  Use *uses = allocator->uses.items;
  for (uint32_t row = uses[variable->first_use].next; row; row = uses[row].next) {
    if (uses[row].kind == USE_REGISTER || can_recompute_at(allocator, variable, &uses[row]))
      continue;
    variable->recomputation = NULL;
    uses[variable->first_use].kind = USE_REGISTER;
    return;
  }
  const Instr *def = variable->recomputation;
  bool is_cheap = def->opcode == TDB_COPY ||
                  has_flag(allocator->function, def, TDB_CHEAP_AS_MOVE | TDB_MOVE_IMMEDIATE);
  float def_frequency = uses[variable->first_use].frequency;
  for (uint32_t *link = &uses[variable->first_use].next; *link;) {
    Use *use = &uses[*link];
    bool is_moved = use->kind == USE_MOVE || use->kind == USE_PHI;
    if (is_moved && (is_cheap || use->frequency <= def_frequency)) {
      *link = use->next;
      use->variable = NULL;
    } else {
      link = &use->next;
    }
  }
}

static void touch(Walker *walker, uint32_t span) {
  bitset_add(walker->touched, span);
  if (span < walker->first_touched) walker->first_touched = span;
  if (span > walker->last_touched) walker->last_touched = span;
}

static void mark_live_in(Walker *walker, uint32_t span) {
  if (walker->marks[span].is_live_in == walker->number) return;
  walker->marks[span].is_live_in = walker->number;
  walker->pending.items[walker->pending.count++] = span;
}

// False if the walk is too long.
static bool mark_live_spans(Walker *walker, const Variable *variable) {
  const Allocator *allocator = walker->allocator;
  const Use *uses = allocator->uses.items;
  walker->pending.count = 0;
  for (uint32_t row = variable->first_use; row; row = uses[row].next) {
    uint32_t span = allocator->span_at[uses[row].position / 2];
    touch(walker, span);
    if (uses[row].is_def)
      walker->marks[span].writes = walker->number;
    else if (walker->marks[span].writes != walker->number)
      mark_live_in(walker, span);
  }
  int64_t limit = walker->budget > SHORT_WALK ? walker->budget : SHORT_WALK, steps = 0;
  while (walker->pending.count && steps <= limit) {
    const Block *block = allocator->spans[POP(walker->pending)].block;
    steps += block->predecessors.count;
    if (steps > limit) break;
    FOR_EACH (Block *, predecessor, block->predecessors) {
      uint32_t span = allocator->cfg.facts[(*predecessor)->id].order - 1;
      walker->marks[span].is_live_out = walker->number;
      touch(walker, span);
      if (walker->marks[span].writes != walker->number) mark_live_in(walker, span);
    }
  }
  walker->budget -= steps;
  return steps <= limit;
}

// Returns the first use beyond the span.
static uint32_t add_segments(Walker *walker, uint32_t row, uint32_t span_index) {
  const Allocator *allocator = walker->allocator;
  const Use *uses = allocator->uses.items;
  const Span *span = &allocator->spans[span_index];
  const SpanMarks *marks = &walker->marks[span_index];
  bool is_live_in = marks->is_live_in == walker->number;
  if (!row || uses[row].position >= span->end) {
    if (is_live_in)
      append_segment(allocator->scratch, &walker->segments, (Segment){span->start, span->end});
    return row;
  }
  Segment open = {span->start, span->start + is_live_in};
  for (; row && uses[row].position < span->end; row = uses[row].next) {
    if (uses[row].is_def || open.start == open.end) {
      if (open.start < open.end) append_segment(allocator->scratch, &walker->segments, open);
      open.start = uses[row].position;
    }
    if (open.end < end_of_use(&uses[row])) open.end = end_of_use(&uses[row]);
  }
  if (marks->is_live_out == walker->number) open.end = span->end;
  if (open.start < open.end) append_segment(allocator->scratch, &walker->segments, open);
  return row;
}

static void find_segments(Walker *walker, Variable *variable) {
  walker->number++;
  walker->first_touched = UINT32_MAX;
  walker->last_touched = walker->segments.count = 0;
  if (!mark_live_spans(walker, variable)) {
    variable->is_memory_resident = true;
    walker->number++;
  }
  uint32_t row = variable->first_use, end = walker->last_touched + 1;
  for (uint32_t span = walker->first_touched; span < end;
       span = bitset_next(walker->touched, end, span)) {
    bitset_remove(walker->touched, span);
    row = add_segments(walker, row, span);
  }
  uint32_t count = walker->segments.count;
  Segment *items =
      arena_copy(walker->allocator->scratch, walker->segments.items, count * sizeof *items);
  variable->segments = (SegmentArray){items, count, count};
}

// Most variables are written once and read only further down in the same block.
static bool try_one_segment(const Allocator *allocator, Variable *variable) {
  const Use *uses = allocator->uses.items, *first = &uses[variable->first_use];
  Segment segment = {first->position, end_of_use(first)};
  Position block_end = span_at(allocator, first->position)->end;
  if (!first->is_def) return false;
  for (uint32_t row = first->next; row; row = uses[row].next) {
    if (uses[row].is_def || uses[row].position >= block_end) return false;
    if (segment.end < end_of_use(&uses[row])) segment.end = end_of_use(&uses[row]);
  }
  variable->segments = (SegmentArray){NEW(allocator->scratch, Segment), 1, 1};
  variable->segments.items[0] = segment;
  return true;
}

void compute_liveness(Allocator *allocator) {
  Walker walker = {allocator, NEW_ARRAY(allocator->scratch, SpanMarks, allocator->span_count),
                   bitset_new(allocator->scratch, allocator->span_count),
                   .budget = BASE_BUDGET + (int64_t)BUDGET_PER_POSITION * allocator->end};
  RESERVE(allocator->scratch, walker.pending, allocator->span_count);
  FOR_EACH (Variable *, item, allocator->variables) {
    Variable *variable = *item;
    if (!variable->first_use) continue;
    if (variable->recomputation) drop_recomputed_moves(allocator, variable);
    if (!try_one_segment(allocator, variable)) find_segments(&walker, variable);
  }
}

// Merges the variables that a phi or a tie connects, where their lives do not overlap. The move
// between them is then needless. A merge can rule out another, so the most frequent move is first.
//
// In regalloc.c's example, `%x = PHI %k from A, %y from D` has two:
//
//   y to x, 7 times   x [6, 9) ends where y [9, 25) starts, so they become xy [6, 25)
//   k to x, once      k [3, 22) overlaps that, so it stays apart
//
// For `%d = ADD %a, %b` with %a tied to %d, it tries d with a. If a lives on and the inputs
// commute, it tries d with b, and swaps the two. It tries b first if that comes from the very
// register to which d goes.
#include "passes/regalloc/allocator.h"
#include "support/ranking.h"

static bool lives_overlap(SegmentArray few, SegmentArray many) {
  uint32_t at = 0;
  FOR_EACH (const Segment, segment, few) {
    at += find_segment(many.items + at, many.count - at, segment->start);
    if (at == many.count) return false;
    if (many.items[at].start < segment->end) return true;
  }
  return false;
}

// Leaves as much room again at each end.
static void make_room(Arena *arena, Variable *variable, uint32_t more) {
  SegmentArray *segments = &variable->segments;
  if (variable->front_room >= more && segments->capacity - segments->count >= more) return;
  uint32_t room = segments->count + more;
  Segment *items = arena_alloc(arena, (2 * (size_t)room + segments->count) * sizeof *items);
  memcpy(items + room, segments->items, segments->count * sizeof *items);
  *segments = (SegmentArray){items + room, segments->count, segments->count + room};
  variable->front_room = room;
}

// From the nearer end, so that a long chain of merges takes linear time.
static void merge_segments(Arena *arena, Variable *into, SegmentArray added) {
  SegmentArray *segments = &into->segments;
  uint32_t at = find_segment(segments->items, segments->count, added.items[0].start);
  if (added.count == 1 && at < segments->count && segments->items[at].start == added.items[0].end) {
    segments->items[at].start = added.items[0].start;
    return;
  }
  make_room(arena, into, added.count);
  uint32_t old = segments->count;
  segments->count += added.count;
  if (at >= old / 2) {
    for (uint32_t place = segments->count; added.count;) {
      bool takes_old = old && segments->items[old - 1].start > LAST(added).start;
      segments->items[--place] = takes_old ? segments->items[--old] : POP(added);
    }
    return;
  }
  const Segment *kept = segments->items, *end = kept + old;
  Segment *place = segments->items -= added.count;
  segments->capacity += added.count;
  into->front_room -= added.count;
  FOR_EACH (const Segment, segment, added) {
    while (kept < end && kept->start < segment->start) *place++ = *kept++;
    *place++ = *segment;
  }
}

// Putting each input of a huge phi into the middle of its list would be quadratic.
static bool is_costly_to_merge(SegmentArray few, SegmentArray many) {
  enum { MOST_SHIFTED = 1024 };
  uint64_t allowed = (uint64_t)few.count * MOST_SHIFTED;
  return many.count > allowed && many.items[many.count - allowed].start > few.items[0].start;
}

static bool can_merge(const Variable *variable) {
  return variable && variable->segments.count && !variable->recomputation &&
         !variable->is_memory_resident;
}

static bool try_merging(Allocator *allocator, Variable *a, Variable *b) {
  if (a == b) return true;
  // After a second return, a merged variable's slot might hold a later value.
  if (!can_merge(a) || !can_merge(b) || allocator->function->calls_returns_twice) return false;
  Variable *small = a->segments.count < b->segments.count ? a : b, *large = small == a ? b : a;
  if (is_costly_to_merge(small->segments, large->segments)) return false;
  TdbClass joined = join_classes(allocator->file, a->reg_class, b->reg_class);
  if (!joined || lives_overlap(small->segments, large->segments)) return false;
  merge_segments(allocator->scratch, large, small->segments);
  large->reg_class = joined;
  large->fixed_partner = a->fixed_partner ? a->fixed_partner : b->fixed_partner;
  small->merged_into = large;
  return true;
}

static void merge_phis(Allocator *allocator) {
  if (allocator->phi_inputs.count == 1) return;
  Ranking moves = {0};
  RESERVE(allocator->scratch, moves, allocator->phi_inputs.count);
  const Use *uses = allocator->uses.items;
  for (uint32_t row = 1; row < allocator->uses.count; row++)
    if (uses[row].kind == USE_PHI && !uses[row].is_def && uses[row].variable)
      moves.items[moves.count++] = (Ranked){uses[row].frequency, row};
  sort_heaviest_first(allocator->scratch, &moves);
  FOR_EACH (const Ranked, move, moves)
    try_merging(allocator, leader_of(uses[move->item].variable),
                variable_of(allocator, uses[move->item].partner));
}

static void commute(const Allocator *allocator, const Tie *tie) {
  Operand *operands = tie->instr->operands, first = operands[1];
  operands[1] = operands[2];
  operands[2] = first;
  Use *uses = allocator->uses.items;
  Variable *input = uses[tie->input].variable;
  uses[tie->input].variable = uses[tie->other].variable;
  uses[tie->other].variable = input;
  uses[tie->result].partner = operands[1].reg;
}

// Once the order of the inputs is settled, the second must outlast the move of the first.
static void lengthen_use(Use *use) {
  SegmentArray segments = leader_of(use->variable)->segments;
  Segment *segment = &segments.items[find_segment(segments.items, segments.count, use->position)];
  use->is_long = true;
  if (segment->end < end_of_use(use)) segment->end = end_of_use(use);
}

static bool have_one_partner(const Allocator *allocator, const Variable *a, const Variable *b) {
  return a && b && a->fixed_partner && b->fixed_partner &&
         registers_overlap(allocator->target, a->fixed_partner, b->fixed_partner);
}

static void merge_tie(Allocator *allocator, const Tie *tie) {
  Use *uses = allocator->uses.items;
  Variable *result = leader_of(uses[tie->result].variable);
  Variable *input = leader_of(uses[tie->input].variable);
  Variable *other = tie->other ? leader_of(uses[tie->other].variable) : NULL;
  if (input == result) return;
  bool prefers_other = other == result || (have_one_partner(allocator, result, other) &&
                                           !have_one_partner(allocator, result, input));
  if (!prefers_other && try_merging(allocator, result, input)) return;
  if (other && try_merging(allocator, result, other))
    commute(allocator, tie);
  else if (prefers_other)
    try_merging(allocator, result, input);
}

// Puts each variable's uses side by side, without the phis' moves that merging has made needless.
static void group_uses(Allocator *allocator) {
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
  Use *grouped = arena_alloc(allocator->scratch, count * sizeof *grouped);
  FOR_EACH (const Use, use, allocator->uses) {
    if (!use->variable) continue;
    grouped[use->variable->last_use++] = *use;
    if (use->is_def) use->variable->def_frequency += use->frequency;
  }
  allocator->grouped_uses = grouped;
}

void coalesce_variables(Allocator *allocator) {
  merge_phis(allocator);
  // From the last, so that a chain of ties follows the phi that it feeds.
  for (uint32_t i = allocator->ties.count; i--;) merge_tie(allocator, &allocator->ties.items[i]);
  FOR_EACH (const Tie, tie, allocator->ties) {
    Use *uses = allocator->uses.items;
    if (tie->other && leader_of(uses[tie->input].variable) != leader_of(uses[tie->result].variable))
      lengthen_use(&uses[tie->other]);
  }
  group_uses(allocator);
}

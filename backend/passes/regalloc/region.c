// Splits a piece into a region that keeps one register, and the rest. A place is a block, or an
// end of one, in which the register is free. The region starts as all of them, and sheds those that
// cost more in moves than they save.
//
// In regalloc.c's example, k's piece in the loop is offered R1. B and D become places. C does not,
// since its call clobbers R1. The numbers are frequencies:
//
//       +---------------- 7 ----------------+
//       v                                   |
//       B, reads k -- 4 --> C -- 4 -------> D
//       |                                   ^
//       +---------------- 4 ----------------+
//
// A place saves the loads of its own uses, and the moves that its edges to other places would need
// without it. It costs a move on each edge to or from memory. k is written once, outside the loop,
// and could be stored there, so a store of it counts as 0.25 at most.
//
//       saves                                                  costs
//   B   its read 8, a load on B->D 4, a store on D->B 0.25     a store on B->C 0.25
//   D   a load on D->B 7, a store on B->D 0.25                 a load on C->D 4
//
// Both stay, though D never reads k. Had one been shed, its neighbours would be weighed again.
// Last, B and D must pay as a group, without the edges between them: 8 against 4.25.
#include "passes/regalloc/pieces.h"

// Estimated frequencies do not add up exactly, so a place must save this much more than it costs.
static const float MARGIN = 1.05F;
// transfers.c may store a value after its writes instead, and it then leaves a register for
// nothing. So a store on one edge counts as no more than this share of the writes' frequency.
static const float STORE_SHARE = 0.25F;

// Losing the register in a block that uses the value counts this many times as much as elsewhere.
static const float USED_BLOCK_WEIGHT = 4;

// Where in one block the piece could have the register: its whole fragment if the register is free
// throughout. Otherwise a head and a tail, with the uses that it is free for from either end:
//
//   entry   read   read   CALL   read   CALL   write   read   exit
//   [------ head -----]                        [------ tail -----]
typedef struct Place {
  const Span *span;
  Segment window;
  float benefit;    // what its own uses save
  bool is_kept;     // it has not been shed
  bool is_pending;  // it is to be weighed
  bool is_in_group; // shed_groups has come to it
} Place;

// How the piece stands at a block's two ends. All 0 for a block that it has no part in.
typedef struct Ends {
  uint32_t entry_place, exit_place; // rows of `places`; 0 where it cannot have the register
  bool is_live_in, is_live_out;
} Ends;

typedef struct Neighbour {
  uint32_t span;
  float frequency; // of the edge
} Neighbour;

typedef struct RegionSearch {
  const Allocator *allocator;
  ARRAY(Place) places;    // row 0 is never kept
  Ends *ends;             // by span
  Neighbour **neighbours; // by span, once it is needed: its predecessors, then its successors
  IndexArray pending;     // places
  IndexArray connected;   // places: the kept neighbours of one, or a whole group
  float *free_weights;    // by register unit: see choose_register
  float most_store_cost;
} RegionSearch;

static Ends *ends_of(const RegionSearch *search, const Span *span) {
  return &search->ends[span - search->allocator->spans];
}

static const Neighbour *neighbours_of(const RegionSearch *search, const Span *span) {
  const Allocator *allocator = search->allocator;
  Neighbour **known = &search->neighbours[span - allocator->spans];
  if (*known) return *known;
  const Cfg *cfg = &allocator->cfg;
  const Block *block = span->block;
  Neighbour *next = *known = arena_alloc(
      allocator->scratch, (block->predecessors.count + block->successors.count) * sizeof *next);
  FOR_EACH (Block *, from, block->predecessors)
    *next++ = (Neighbour){cfg->facts[(*from)->id].order - 1, edge_frequency(cfg, *from, block)};
  FOR_EACH (Block *, to, block->successors)
    *next++ = (Neighbour){cfg->facts[(*to)->id].order - 1, edge_frequency(cfg, block, *to)};
  return *known;
}

// A block loads the value once however often it reads it, but each phi's move is on its own edge.
static float use_benefit(const Fragment *fragment) {
  float on_edges = 0, within = 0;
  for (const Use *use = fragment->uses; use < fragment->uses + fragment->use_count; use++) {
    if (use->kind == USE_PHI)
      on_edges += use->frequency;
    else
      within = use->frequency;
  }
  return on_edges + within;
}

// The register that is free in the hottest blocks. Of equal ones, that which the variable has
// elsewhere, since that may save a copy.
static Register choose_register(const RegionSearch *search, const Splitter *splitter,
                                const Variable *variable) {
  const Allocator *allocator = search->allocator;
  const ClassFacts *facts = class_facts(allocator->file, variable->reg_class);
  for (uint32_t word = facts->first_word; word < facts->end_word; word++) {
    float *weights = search->free_weights + word * WORD_BITS;
    memset(weights, 0, WORD_BITS * sizeof *weights);
    FOR_EACH (const Fragment, fragment, splitter->fragments) {
      float weight = fragment->span->frequency * (fragment->use_count ? USED_BLOCK_WEIGHT : 1);
      // Few are free where a piece is split, so it is those that are counted.
      BitWord free = ~taken_units(&allocator->taken, word, fragment->hull) & facts->units[word];
      for (; free; free &= free - 1) weights[__builtin_ctzll(free)] += weight;
    }
  }
  Register best = NO_REGISTER;
  float most = 0;
  for (uint32_t i = 0; i < facts->count; i++) {
    const TdbRegisterInfo *info = register_info(allocator->target, facts->order[i]);
    float weight = 0;
    for (unsigned j = 0; j < info->unit_count; j++) weight += search->free_weights[info->units[j]];
    if (has_any_unit(allocator->target, allocator->excluded, facts->order[i])) continue;
    if (best && (weight < most || (weight == most && facts->order[i] != variable->reg))) continue;
    best = facts->order[i];
    most = weight;
  }
  return best;
}

static uint32_t add_place(RegionSearch *search, const Span *span, Segment window, float benefit) {
  PUSH(search->allocator->scratch, search->places,
       (Place){span, window, benefit, .is_kept = true, .is_pending = true});
  PUSH(search->allocator->scratch, search->pending, search->places.count - 1);
  return search->places.count - 1;
}

static bool same_instr(const Use *a, const Use *b) { return a->position / 2 == b->position / 2; }

// A head is followed by a store, for which there is no room after a terminator.
static bool is_before_terminators(const Span *span, const Use *use) {
  return use->position + 2 < span->end;
}

// The uses from the block's entry on that can all have the register. Returns the first that cannot.
// A head saves the block one load. Phis alone make none, since their moves are on the edges.
static const Use *add_head(RegionSearch *search, const Fragment *fragment,
                           const TdbRegisterInfo *reg, Ends *ends) {
  const Use *beyond = fragment->uses, *end = beyond + fragment->use_count;
  Segment window = {fragment->hull.start, fragment->hull.start};
  Position reached = window.end;
  for (const Use *use = beyond; use < end && is_before_terminators(fragment->span, use); use++) {
    if (reached < end_of_use(use)) reached = end_of_use(use);
    if (use->kind == USE_PHI || (use + 1 < end && same_instr(use, use + 1))) continue;
    if (!is_register_free(&search->allocator->taken, reg, (Segment){window.end, reached})) break;
    window.end = reached;
    beyond = use + 1;
  }
  if (beyond > fragment->uses)
    ends->entry_place = add_place(search, fragment->span, window, fragment->span->frequency);
  return beyond;
}

// The same back from the block's exit, among the uses that the head has left. A tail that starts
// with a write saves a store. One that starts with a read must load the value anyway.
static void add_tail(RegionSearch *search, const Fragment *fragment, const Use *after_head,
                     const TdbRegisterInfo *reg, Ends *ends) {
  Segment window = {fragment->hull.end, fragment->hull.end};
  bool starts_with_def = false;
  for (const Use *use = fragment->uses + fragment->use_count; use-- > after_head;) {
    if (use->kind == USE_PHI || (use > after_head && same_instr(use, use - 1))) continue;
    if (!is_register_free(&search->allocator->taken, reg, (Segment){use->position, window.start}))
      break;
    window.start = use->position;
    starts_with_def = use->is_def;
  }
  if (window.start < window.end)
    ends->exit_place =
        add_place(search, fragment->span, window, starts_with_def ? fragment->span->frequency : 0);
}

static void add_places(RegionSearch *search, const Fragment *fragment, const TdbRegisterInfo *reg) {
  const Span *span = fragment->span;
  const Use *after_head = fragment->uses;
  Ends *ends = ends_of(search, span);
  *ends = (Ends){.is_live_in = fragment->hull.start == span->start,
                 .is_live_out = fragment->hull.end == span->end};
  if (is_register_free(&search->allocator->taken, reg, fragment->hull)) {
    uint32_t place = add_place(search, span, fragment->hull, use_benefit(fragment));
    ends->entry_place = ends->is_live_in ? place : 0;
    ends->exit_place = ends->is_live_out ? place : 0;
    return;
  }
  if (ends->is_live_in) after_head = add_head(search, fragment, reg, ends);
  if (ends->is_live_out) add_tail(search, fragment, after_head, reg, ends);
}

// What keeping a place saves and costs, given its neighbours.
typedef struct Balance {
  float saves, costs;
} Balance;

static float load_cost(float frequency) { return frequency; }

static float store_cost(const RegionSearch *search, float frequency) {
  return frequency < search->most_store_cost ? frequency : search->most_store_cost;
}

// Adds the kept places next to it to `neighbours`. Two sorts of edge count as nothing: one from the
// place to itself, and one to or from a block where the value is dead or in another piece.
static Balance weigh_place(const RegionSearch *search, uint32_t row, IndexArray *neighbours) {
  const Allocator *allocator = search->allocator;
  const Place *place = &search->places.items[row];
  const Block *block = place->span->block;
  const Ends *own = ends_of(search, place->span);
  const Neighbour *incoming = neighbours_of(search, place->span);
  const Neighbour *outgoing = incoming + block->predecessors.count;
  const Neighbour *end = outgoing + block->successors.count;
  RESERVE(allocator->scratch, *neighbours, neighbours->count + (end - incoming));
  Balance balance = {place->benefit, 0};
  for (const Neighbour *edge = incoming; own->entry_place == row && edge < outgoing; edge++) {
    const Ends *from = &search->ends[edge->span];
    if (from->exit_place == row) continue;
    if (search->places.items[from->exit_place].is_kept) {
      balance.saves += store_cost(search, edge->frequency);
      neighbours->items[neighbours->count++] = from->exit_place;
    } else if (from->is_live_out) {
      balance.costs += load_cost(edge->frequency);
    }
  }
  for (const Neighbour *edge = outgoing; own->exit_place == row && edge < end; edge++) {
    const Ends *to = &search->ends[edge->span];
    if (to->entry_place == row || !to->is_live_in) continue;
    if (search->places.items[to->entry_place].is_kept) {
      balance.saves += load_cost(edge->frequency);
      neighbours->items[neighbours->count++] = to->entry_place;
    } else {
      balance.costs += store_cost(search, edge->frequency);
    }
  }
  return balance;
}

// A place that is shed never comes back, so this ends.
static void shed_places(RegionSearch *search) {
  IndexArray *neighbours = &search->connected;
  while (search->pending.count) {
    uint32_t row = POP(search->pending);
    Place *place = &search->places.items[row];
    place->is_pending = false;
    neighbours->count = 0;
    Balance balance = weigh_place(search, row, neighbours);
    if (balance.saves > balance.costs * MARGIN) continue;
    place->is_kept = false;
    FOR_EACH (const uint32_t, neighbour, *neighbours) {
      if (search->places.items[*neighbour].is_pending) continue;
      search->places.items[*neighbour].is_pending = true;
      PUSH(search->allocator->scratch, search->pending, *neighbour);
    }
  }
}

// Places in a loop hold each other up: each saves the moves to the next, even if none has a use. So
// each connected group must also pay as a whole, by what its uses save alone.
static void shed_groups(RegionSearch *search) {
  for (uint32_t first = 1; first < search->places.count; first++) {
    if (!search->places.items[first].is_kept || search->places.items[first].is_in_group) continue;
    Balance total = {0};
    search->connected.count = 0;
    PUSH(search->allocator->scratch, search->pending, first);
    while (search->pending.count) {
      uint32_t row = POP(search->pending);
      if (search->places.items[row].is_in_group) continue;
      search->places.items[row].is_in_group = true;
      PUSH(search->allocator->scratch, search->connected, row);
      total.saves += search->places.items[row].benefit;
      total.costs += weigh_place(search, row, &search->pending).costs;
    }
    FOR_EACH (const uint32_t, row, search->connected)
      search->places.items[*row].is_kept = total.saves > total.costs * MARGIN;
  }
}

// The arrays are as large as the function, so one set serves every search.
static RegionSearch *start_search(Splitter *splitter, const Variable *variable) {
  const Allocator *allocator = splitter->allocator;
  RegionSearch *search = splitter->search;
  if (!search) {
    search = splitter->search = NEW(allocator->scratch, RegionSearch);
    search->allocator = allocator;
    search->ends = NEW_ARRAY(allocator->scratch, Ends, allocator->span_count);
    search->neighbours = NEW_ARRAY(allocator->scratch, Neighbour *, allocator->span_count);
    search->free_weights =
        NEW_ARRAY(allocator->scratch, float, allocator->taken.word_count *WORD_BITS);
  }
  search->places.count = 0;
  PUSH(allocator->scratch, search->places, (Place){0});
  search->most_store_cost = variable->recomputation ? 0 : variable->def_frequency * STORE_SHARE;
  return search;
}

static Position round_down_to_instr(Position position) { return position & ~1U; }
static Position round_up_to_instr(Position position) { return round_down_to_instr(position + 1); }

// Sorts the fragments into the kept places' windows and the rest, which gets no half of an
// instruction that a place ends or starts in. It also clears `ends` for the next search.
static void divide(Splitter *splitter, const RegionSearch *search) {
  Arena *arena = splitter->allocator->scratch;
  splitter->windows.count = splitter->other_windows.count = 0;
  const Place *place = search->places.items + 1, *end = search->places.items + search->places.count;
  FOR_EACH (const Fragment, fragment, splitter->fragments) {
    Segment rest = fragment->hull;
    for (; place < end && place->span == fragment->span; place++) {
      if (!place->is_kept) continue;
      append_segment(arena, &splitter->windows, place->window);
      if (place->window.start == rest.start)
        rest.start = round_up_to_instr(place->window.end);
      else
        rest.end = round_down_to_instr(place->window.start);
    }
    if (rest.start < rest.end) append_segment(arena, &splitter->other_windows, rest);
    *ends_of(search, fragment->span) = (Ends){0};
  }
}

bool split_by_region(Splitter *splitter, const Piece *piece) {
  RegionSearch *search = start_search(splitter, piece->variable);
  Register reg = choose_register(search, splitter, piece->variable);
  if (!reg) return false;
  FOR_EACH (const Fragment, fragment, splitter->fragments)
    add_places(search, fragment, register_info(splitter->allocator->target, reg));
  shed_places(search);
  shed_groups(search);
  divide(splitter, search);
  if (!splitter->windows.count) return false;
  // The rest may find a region in a second register, and so may the region if it is evicted.
  Stage next = piece->stage < STAGE_SECOND_REGION ? STAGE_SECOND_REGION : STAGE_BLOCKS;
  carve_part(splitter, piece, splitter->windows, next)->reg = reg;
  carve_part(splitter, piece, splitter->other_windows, next);
  return true;
}

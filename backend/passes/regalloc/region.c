// Splits a piece into a region that keeps one register and the rest. The region starts as all that
// the register is free for, and sheds the places where it costs more in moves than it saves.
#include "passes/regalloc/pieces.h"

// Estimated frequencies do not add up exactly, so a place must save this much more than it costs.
static const float MARGIN = 1.05F;
// A value that is seldom written is stored where it is written, and leaves its register for less.
static const float STORE_SHARE = 0.25F;

// Losing the register in a block that uses the value counts this many times as much as elsewhere.
static const float USED_BLOCK_WEIGHT = 4;

// A block's whole fragment, or what comes before or after the part where the register is taken.
typedef struct Place {
  const Span *span;
  Segment window;
  float benefit;
  bool is_kept, is_pending, is_counted;
} Place;

// The places at a block's entry and exit. Where the value is live, 0 is memory.
typedef struct Ends {
  uint32_t entry, exit;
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
  IndexArray pending, component;
  float *unit_costs;
  float store_limit;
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

// The register that is taken in the coldest blocks.
static Register choose_register(const RegionSearch *search, const Splitter *splitter,
                                const Variable *variable) {
  const Allocator *allocator = search->allocator;
  const ClassFacts *facts = class_facts(allocator->file, variable->reg_class);
  for (uint32_t word = facts->first_word; word < facts->end_word; word++) {
    float *costs = search->unit_costs + word * WORD_BITS;
    memset(costs, 0, WORD_BITS * sizeof *costs);
    FOR_EACH (const Fragment, fragment, splitter->fragments) {
      float cost = fragment->span->frequency * (fragment->use_count ? USED_BLOCK_WEIGHT : 1);
      // Few are free where a piece is split, so it is those that are counted.
      BitWord free = ~taken_units(&allocator->taken, word, fragment->hull) & facts->units[word];
      for (; free; free &= free - 1) costs[__builtin_ctzll(free)] -= cost;
    }
  }
  Register best = NO_REGISTER;
  float least = 0;
  for (uint32_t i = 0; i < facts->count; i++) {
    const TdbRegisterInfo *info = register_info(allocator->target, facts->order[i]);
    float cost = 0;
    for (unsigned j = 0; j < info->unit_count; j++) cost += search->unit_costs[info->units[j]];
    if (has_any_unit(allocator->target, allocator->excluded, facts->order[i])) continue;
    if (best && (cost > least || (cost == least && facts->order[i] != variable->reg))) continue;
    best = facts->order[i];
    least = cost;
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

// The uses from the block's entry on that can all have the register. Returns the first that cannot.
static const Use *add_head(RegionSearch *search, const Fragment *fragment,
                           const TdbRegisterInfo *reg, Ends *ends) {
  const Use *kept = fragment->uses, *end = kept + fragment->use_count;
  Segment window = {fragment->hull.start, fragment->hull.start};
  Position reached = window.end;
  for (const Use *use = kept; use < end && use->position + 2 < fragment->span->end; use++) {
    if (reached < end_of_use(use)) reached = end_of_use(use);
    if (use->kind == USE_PHI || (use + 1 < end && same_instr(use, use + 1))) continue;
    if (!is_register_free(&search->allocator->taken, reg, (Segment){window.end, reached})) break;
    window.end = reached;
    kept = use + 1;
  }
  if (kept > fragment->uses)
    ends->entry = add_place(search, fragment->span, window, fragment->span->frequency);
  return kept;
}

static void add_tail(RegionSearch *search, const Fragment *fragment, const Use *first,
                     const TdbRegisterInfo *reg, Ends *ends) {
  Segment window = {fragment->hull.end, fragment->hull.end};
  bool starts_with_def = false;
  for (const Use *use = fragment->uses + fragment->use_count; use-- > first;) {
    if (use->kind == USE_PHI || (use > first && same_instr(use, use - 1))) continue;
    if (!is_register_free(&search->allocator->taken, reg, (Segment){use->position, window.start}))
      break;
    window.start = use->position;
    starts_with_def = use->is_def;
  }
  if (window.start < window.end)
    ends->exit =
        add_place(search, fragment->span, window, starts_with_def ? fragment->span->frequency : 0);
}

static void add_places(RegionSearch *search, const Fragment *fragment, const TdbRegisterInfo *reg) {
  const Span *span = fragment->span;
  const Use *first = fragment->uses;
  Ends *ends = ends_of(search, span);
  *ends = (Ends){.is_live_in = fragment->hull.start == span->start,
                 .is_live_out = fragment->hull.end == span->end};
  if (is_register_free(&search->allocator->taken, reg, fragment->hull)) {
    uint32_t place = add_place(search, span, fragment->hull, use_benefit(fragment));
    ends->entry = ends->is_live_in ? place : 0;
    ends->exit = ends->is_live_out ? place : 0;
    return;
  }
  if (ends->is_live_in) first = add_head(search, fragment, reg, ends);
  if (ends->is_live_out) add_tail(search, fragment, first, reg, ends);
}

// What keeping a place saves and costs, given its neighbours.
typedef struct Balance {
  float saves, costs;
} Balance;

static float store_cost(const RegionSearch *search, float frequency) {
  return frequency < search->store_limit ? frequency : search->store_limit;
}

// Adds the kept neighbours to `neighbours`.
static Balance weigh_place(const RegionSearch *search, uint32_t row, IndexArray *neighbours) {
  const Allocator *allocator = search->allocator;
  const Place *place = &search->places.items[row];
  const Block *block = place->span->block;
  const Ends *own = ends_of(search, place->span);
  const Neighbour *before = neighbours_of(search, place->span);
  const Neighbour *after = before + block->predecessors.count,
                  *end = after + block->successors.count;
  RESERVE(allocator->scratch, *neighbours, neighbours->count + (end - before));
  Balance balance = {place->benefit, 0};
  for (const Neighbour *edge = before; own->entry == row && edge < after; edge++) {
    const Ends *other = &search->ends[edge->span];
    if (other->exit == row) continue;
    if (search->places.items[other->exit].is_kept) {
      balance.saves += store_cost(search, edge->frequency);
      neighbours->items[neighbours->count++] = other->exit;
    } else if (other->is_live_out) {
      balance.costs += edge->frequency;
    }
  }
  for (const Neighbour *edge = after; own->exit == row && edge < end; edge++) {
    const Ends *other = &search->ends[edge->span];
    if (other->entry == row || !other->is_live_in) continue;
    if (search->places.items[other->entry].is_kept) {
      balance.saves += edge->frequency;
      neighbours->items[neighbours->count++] = other->entry;
    } else {
      balance.costs += store_cost(search, edge->frequency);
    }
  }
  return balance;
}

static void shed_places(RegionSearch *search) {
  IndexArray *neighbours = &search->component;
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

// Places in a loop hold each other up, so each connected group must also pay as a whole.
static void shed_groups(RegionSearch *search) {
  for (uint32_t first = 1; first < search->places.count; first++) {
    if (!search->places.items[first].is_kept || search->places.items[first].is_counted) continue;
    Balance total = {0};
    search->component.count = 0;
    PUSH(search->allocator->scratch, search->pending, first);
    while (search->pending.count) {
      uint32_t row = POP(search->pending);
      if (search->places.items[row].is_counted) continue;
      search->places.items[row].is_counted = true;
      PUSH(search->allocator->scratch, search->component, row);
      total.saves += search->places.items[row].benefit;
      total.costs += weigh_place(search, row, &search->pending).costs;
    }
    FOR_EACH (const uint32_t, row, search->component)
      search->places.items[*row].is_kept = total.saves > total.costs * MARGIN;
  }
}

static RegionSearch *start_search(Splitter *splitter, const Variable *variable) {
  const Allocator *allocator = splitter->allocator;
  RegionSearch *search = splitter->search;
  if (!search) {
    search = splitter->search = NEW(allocator->scratch, RegionSearch);
    search->allocator = allocator;
    search->ends = NEW_ARRAY(allocator->scratch, Ends, allocator->span_count);
    search->neighbours = NEW_ARRAY(allocator->scratch, Neighbour *, allocator->span_count);
    search->unit_costs =
        NEW_ARRAY(allocator->scratch, float, allocator->taken.word_count *WORD_BITS);
  }
  search->places.count = 0;
  PUSH(allocator->scratch, search->places, (Place){0});
  search->store_limit = variable->recomputation ? 0 : variable->def_frequency * STORE_SHARE;
  return search;
}

// Sorts the fragments into the kept places' windows and the rest.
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
        rest.start = (place->window.end + 1) & ~1U;
      else
        rest.end = place->window.start & ~1U;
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
  Stage next = piece->stage < STAGE_SECOND_REGION ? STAGE_SECOND_REGION : STAGE_BLOCKS;
  carve_part(splitter, piece, splitter->windows, next)->reg = reg;
  carve_part(splitter, piece, splitter->other_windows, next);
  return true;
}

// Wherever a live variable is in one place before a point and in another after it, a move goes
// between. In regalloc.c's example:
//
//         A     B     C        D     E
//   k     R0    R1    memory   R1            a copy on A->B, and a load on C->D
//   xy          R0    memory   R0    R0      a load on C->D; the phi's move from k is R0 to R0
//
// The slots must be filled too. A variable is stored either after each write or wherever it leaves
// a register, whichever is estimated to run less often. Both sets are found, and one is kept:
//
//         after each write               on leaving
//   k     in A: 1               kept     on B->C: 4
//   xy    on A->B, in B: 1 + 8           on B->C: 4     kept
#include "passes/regalloc/transfers.h"

static const float IMPOSSIBLE = 1e30F;

typedef enum Need { NEEDED_ALWAYS, NEEDED_AFTER_WRITE, NEEDED_ON_LEAVING } Need;

typedef struct Transfer {
  Move move;
  Variable *variable;
  const Piece *left; // for NEEDED_ON_LEAVING
  const Span *from;  // null within a block
  Position position; // on an edge, the start of the block that it leads to
  float frequency;
  Need need;
} Transfer;

typedef struct Finder {
  Allocator *allocator;
  ARRAY(Transfer) found;
  UndefinedInputs undefined;
  const Variable **phi_marks; // by span
} Finder;

static Transfer on_edge(const Allocator *allocator, const Span *from, const Span *to) {
  return (Transfer){.from = from,
                    .position = to->start,
                    .frequency = edge_frequency(&allocator->cfg, from->block, to->block)};
}

static Transfer within_block(const Allocator *allocator, Position position) {
  return (Transfer){.position = position, .frequency = span_at(allocator, position)->frequency};
}

static void add_transfer(Finder *finder, Transfer where, Variable *variable, Move move, Need need) {
  if (is_needless(finder->allocator, &move)) return;
  where.move = move;
  where.variable = variable;
  where.need = need;
  PUSH(finder->allocator->scratch, finder->found, where);
}

static Location location_in(const Piece *piece, const Variable *variable) {
  return piece ? (Location){.reg = piece->reg} : (Location){.variable = variable};
}

static void carry(Finder *finder, Transfer where, Variable *variable, const Piece *from,
                  Piece *to) {
  if (from == to) return;
  if (from && to) to->is_dirty = true;
  where.left = from;
  Move move = {.to = location_in(to, variable), location_in(from, variable), variable->reg_class};
  add_transfer(finder, where, variable, move, to ? NEEDED_ALWAYS : NEEDED_ON_LEAVING);
}

// Phis

static void find_phi_transfer(Finder *finder, const Span *from, const PhiInput *input) {
  const Allocator *allocator = finder->allocator;
  Variable *result = variable_of(allocator, input->result);
  if (result->is_split)
    PUSH(allocator->scratch, result->phi_spans, (uint32_t)(input->into - allocator->spans));
  Register reg = input->value->reg;
  const Variable *source = is_virtual(reg) ? variable_of(allocator, reg) : NULL;
  Piece *piece = piece_at(result, input->into->start);
  if (input->value->is_undef || (source && source->is_undefined)) {
    if (piece)
      PUSH(allocator->scratch, finder->undefined, (UndefinedInput){from->block, piece->reg});
    return;
  }
  if (source == result && !result->is_split) return;
  Transfer where = on_edge(allocator, from, input->into);
  if (source == result && !result->is_memory_resident) {
    carry(finder, where, result, piece_at(result, from->end - 1), piece);
    return;
  }
  Move move = {.to = location_in(piece, result),
               source ? locate(source, from->end - 1) : (Location){.reg = reg},
               class_of(allocator->function, input->result)};
  add_transfer(finder, where, result, move, NEEDED_ALWAYS);
  move.to = (Location){.variable = result};
  if (piece && result->has_slot) add_transfer(finder, where, result, move, NEEDED_AFTER_WRITE);
}

// Split variables

static void find_edge_transfers(Finder *finder, Variable *variable) {
  const Allocator *allocator = finder->allocator;
  FOR_EACH (const uint32_t, span, variable->phi_spans) finder->phi_marks[*span] = variable;
  const Span *end = allocator->spans + allocator->span_count;
  FOR_EACH (const Segment, segment, variable->segments) {
    for (const Span *span = span_at(allocator, segment->start);
         span < end && span->start < segment->end; span++) {
      if (span->start < segment->start || finder->phi_marks[span - allocator->spans] == variable)
        continue;
      Piece *to = piece_at(variable, span->start);
      FOR_EACH (Block *, predecessor, span->block->predecessors) {
        const Span *from = span_of(allocator, *predecessor);
        const Piece *left = piece_at(variable, from->end - 1);
        if (left != to) carry(finder, on_edge(allocator, from, span), variable, left, to);
      }
    }
  }
}

static bool is_block_boundary(const Allocator *allocator, Position position) {
  return position == allocator->end || span_at(allocator, position)->start == position;
}

// Moves `use` up to the position, and says whether the value from before it is still wanted there.
static bool is_carried_to(const Use **use, const Use *end, Position position) {
  while (*use < end && (*use)->position < position) ++*use;
  return *use == end || (*use)->position > position || !(*use)->is_def;
}

static void find_inner_transfers(Finder *finder, Variable *variable) {
  const Allocator *allocator = finder->allocator;
  const Use *use = allocator->grouped_uses + variable->first_use, *end = use + variable->use_count;
  const Stay *first = variable->stays.items, *last = first + variable->stays.count;
  for (const Stay *stay = first; stay < last; stay++) {
    Segment segment = stay->segment;
    bool follows = stay > first && stay[-1].segment.end == segment.start;
    if (!is_block_boundary(allocator, segment.start) && is_carried_to(&use, end, segment.start))
      carry(finder, within_block(allocator, segment.start), variable,
            follows ? stay[-1].piece : NULL, stay->piece);
    bool is_followed = stay + 1 < last && stay[1].segment.start == segment.end;
    if (!is_followed && !is_block_boundary(allocator, segment.end) &&
        is_live_at(variable, segment.end) && is_carried_to(&use, end, segment.end))
      carry(finder, within_block(allocator, segment.end), variable, stay->piece, NULL);
  }
}

// Whether the next write comes before the value leaves its register or its block.
static bool is_overwritten(const Allocator *allocator, const Use *def, const Use *end) {
  const Use *next = def + 1;
  while (next < end && !next->is_def) next++;
  if (next == end || next->position >= span_at(allocator, def->position)->end) return false;
  const Piece *piece = piece_at(def->variable, def->position);
  const Segment *segment =
      &piece->segments[find_segment(piece->segments, piece->segment_count, def->position)];
  return next->position < segment->end;
}

static void find_stores_after_writes(Finder *finder, Variable *variable) {
  const Allocator *allocator = finder->allocator;
  const Use *first = allocator->grouped_uses + variable->first_use;
  const Use *end = first + variable->use_count;
  for (const Use *use = first; use < end; use++) {
    const Piece *piece =
        use->is_def && use->kind != USE_PHI ? piece_at(variable, use->position) : NULL;
    Position after = end_of_use(use);
    if (!piece || is_overwritten(allocator, use, end)) continue;
    if (is_block_boundary(allocator, after)) {
      variable->store_balance += IMPOSSIBLE;
      continue;
    }
    if (!variable->is_memory_resident && !is_live_at(variable, after)) continue;
    Move move = {.to = {.variable = variable}, {.reg = piece->reg}, variable->reg_class};
    add_transfer(finder, within_block(allocator, after), variable, move, NEEDED_AFTER_WRITE);
  }
}

// Choosing and sorting

static bool is_needed(const Transfer *transfer) {
  const Variable *variable = transfer->variable;
  bool stores_after_writes = variable->is_memory_resident || variable->store_balance <= 0;
  switch (transfer->need) {
  case NEEDED_ALWAYS: return true;
  case NEEDED_AFTER_WRITE: return stores_after_writes;
  default: return !stores_after_writes && transfer->left->is_dirty;
  }
}

static void prepend(Move **list, Move *move) {
  move->next = *list;
  *list = move;
}

static void group_by_edge(const Allocator *allocator, Transfers *transfers, Move **leaving) {
  uint32_t *rows = NEW_ARRAY(allocator->scratch, uint32_t, allocator->span_count); // each plus 1
  for (uint32_t i = 0; i < allocator->span_count; i++) {
    uint32_t first_row = transfers->edges.count;
    for (Move *move = leaving[i], *next; move; move = next) {
      next = move->next;
      const Span *to = span_at(allocator, ((const Transfer *)move)->position);
      uint32_t *row = &rows[to - allocator->spans];
      if (*row <= first_row) {
        PUSH(allocator->scratch, transfers->edges, (EdgeMoves){&allocator->spans[i], to, NULL});
        *row = transfers->edges.count;
      }
      prepend(&transfers->edges.items[*row - 1].moves, move);
    }
  }
}

static Transfers sort_transfers(const Finder *finder) {
  const Allocator *allocator = finder->allocator;
  Transfers transfers = {.undefined = finder->undefined};
  if (!finder->found.count) return transfers;
  FOR_EACH (const Transfer, transfer, finder->found) {
    if (transfer->need == NEEDED_AFTER_WRITE)
      transfer->variable->store_balance += transfer->frequency;
    if (transfer->need == NEEDED_ON_LEAVING && transfer->left->is_dirty)
      transfer->variable->store_balance -= transfer->frequency;
  }
  Move **leaving = NEW_ARRAY(allocator->scratch, Move *, allocator->span_count);
  FOR_EACH (Transfer, transfer, finder->found) {
    if (!is_needed(transfer)) continue;
    if (!transfer->from && !transfers.within)
      transfers.within = NEW_ARRAY(allocator->scratch, Move *, allocator->end);
    prepend(transfer->from ? &leaving[transfer->from - allocator->spans]
                           : &transfers.within[transfer->position],
            &transfer->move);
  }
  group_by_edge(allocator, &transfers, leaving);
  return transfers;
}

Transfers find_transfers(Allocator *allocator) {
  Finder finder = {allocator, .phi_marks = NEW_ARRAY(allocator->scratch, const Variable *,
                                                     allocator->span_count)};
  for (const Span *span = allocator->spans; span < allocator->spans + allocator->span_count; span++)
    for (uint32_t row = span->first_phi_input; row; row = allocator->phi_inputs.items[row].next)
      find_phi_transfer(&finder, span, &allocator->phi_inputs.items[row]);
  FOR_EACH (Variable *, item, allocator->variables) {
    Variable *variable = *item;
    if (!variable->stays.count) continue;
    if (!variable->is_memory_resident) find_edge_transfers(&finder, variable);
    find_inner_transfers(&finder, variable);
    if (variable->has_slot) find_stores_after_writes(&finder, variable);
  }
  return sort_transfers(&finder);
}

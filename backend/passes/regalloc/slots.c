// Stack slots. Variables of one size share one if their lives lie wholly one before the other:
//
//   a   [3, 22)    slot 0
//   b   [6, 25)    slot 1, since a still lives
//   c   [30, 40)   slot 0 again
//
// Holes in a life are not used, so a slot need only remember where its last variable ends.
#include <stdlib.h>

#include "passes/regalloc/transfers.h"

// So that the search for a slot to share takes constant time.
enum { SHARING_CANDIDATES = 64 };

typedef struct Slot {
  uint32_t frame_object;
  Position free_from;
  uint16_t size;
} Slot;

typedef ARRAY(Slot) SlotArray;

static int earlier_stay_first(const void *left, const void *right) {
  const Stay *a = left, *b = right;
  return a->segment.start < b->segment.start ? -1 : 1;
}

static int earlier_variable_first(const void *left, const void *right) {
  const Variable *a = *(Variable *const *)left, *b = *(Variable *const *)right;
  if (a->segments.items[0].start != b->segments.items[0].start)
    return a->segments.items[0].start < b->segments.items[0].start ? -1 : 1;
  return a->first_use < b->first_use ? -1 : a->first_use > b->first_use;
}

// Whether the variable is anywhere without a register.
static bool place_pieces(Arena *arena, Variable *variable) {
  int64_t uncovered = 0;
  FOR_EACH (const Segment, segment, variable->segments) uncovered += segment->end - segment->start;
  for (Piece *piece = variable->pieces; piece; piece = piece->next) {
    for (uint32_t i = 0; piece->reg && i < piece->segment_count; i++) {
      PUSH(arena, variable->stays, (Stay){piece->segments[i], piece});
      uncovered -= piece->segments[i].end - piece->segments[i].start;
    }
  }
  if (variable->stays.count > 1)
    qsort(variable->stays.items, variable->stays.count, sizeof(Stay), earlier_stay_first);
  return uncovered || variable->is_memory_resident;
}

static void assign_slot(Function *function, SlotArray *slots, Variable *variable) {
  uint16_t size = slot_access(function, variable->reg_class).size;
  bool can_share = !function->calls_returns_twice && !variable->is_memory_resident;
  for (uint32_t i = 0; can_share && i < slots->count && i < SHARING_CANDIDATES; i++) {
    Slot *slot = &slots->items[i];
    if (slot->size != size || slot->free_from >= variable->segments.items[0].start) continue;
    slot->free_from = LAST(variable->segments).end;
    variable->slot = slot->frame_object;
    return;
  }
  variable->slot = new_spill_slot(function, variable->reg_class);
  if (can_share)
    PUSH(function->arena, *slots, (Slot){variable->slot, LAST(variable->segments).end, size});
}

void assign_slots(Allocator *allocator) {
  ARRAY(Variable *) spilled = {0};
  FOR_EACH (Variable *, item, allocator->variables) {
    Variable *variable = *item;
    if (!variable->is_split) continue;
    variable->has_slot = place_pieces(allocator->scratch, variable) && !variable->recomputation;
    if (variable->has_slot) PUSH(allocator->scratch, spilled, variable);
  }
  if (!spilled.count) return;
  qsort(spilled.items, spilled.count, sizeof(Variable *), earlier_variable_first);
  SlotArray slots = {0};
  FOR_EACH (Variable *, variable, spilled) assign_slot(allocator->function, &slots, *variable);
}

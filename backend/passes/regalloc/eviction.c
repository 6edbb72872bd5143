// A register costs as much as the densest piece that holds it where it is wanted. For a piece n:
//
//            positions ->       densities
//   R0       aaaaaaaaaaaa       a 0.5            costs 0.5
//   R1       bbbb  cccccc       b 0.1, c 0.3     costs 0.3
//   wanted     nnnnnn           n 0.4
//
// n takes R1, and b and c go back in the queue. With a density of 0.2 it would be split instead.
// A piece gives way only to a denser one, so two cannot take a register from each other for ever.
//
// The timeline does not say whose a register is. Few pieces need to know, so the lists of holders
// are brought up to date only when one asks.
#include "passes/regalloc/eviction.h"

#include "mir/units.h"

// Tells a register whose holder has no uses from one without a holder.
static const float LEAST_DENSITY = 1e-30F;

// The pieces that hold a register somewhere in a chunk.
typedef struct Holder Holder;
struct Holder {
  Holder *next;
  Piece *piece;
  Segment segment;
  uint32_t evictions; // the piece's when it was listed; after another, this entry is stale
};

Evictor new_evictor(Allocator *allocator) {
  Arena *arena = allocator->scratch;
  Evictor evictor = {allocator, .holders = NEW_ARRAY(arena, Holder *, allocator->taken.chunk_count),
                     .blocked = new_unit_set(allocator->function),
                     .unit_densities =
                         NEW_ARRAY(arena, float, allocator->target->registers->unit_count)};
  RESERVE(arena, evictor.unlisted, allocator->variables.count);
  return evictor;
}

static void list_holders(Evictor *evictor) {
  Arena *arena = evictor->allocator->scratch;
  FOR_EACH (Piece *, item, evictor->unlisted) {
    Piece *piece = *item;
    if (piece->is_listed || !piece->reg) continue;
    piece->is_listed = true;
    for (const Segment *segment = piece->segments; segment < piece->segments + piece->segment_count;
         segment++) {
      for (uint32_t chunk = segment->start / CHUNK_SIZE; chunk * CHUNK_SIZE < segment->end;
           chunk++) {
        Holder *holder = arena_alloc(arena, sizeof *holder);
        *holder = (Holder){evictor->holders[chunk], piece, *segment, piece->evictions};
        evictor->holders[chunk] = holder;
      }
    }
  }
  evictor->unlisted.count = 0;
}

static void find_rivals(Evictor *evictor, const Piece *piece) {
  list_holders(evictor);
  evictor->victims.count = 0;
  evictor->visit++;
  for (const Segment *segment = piece->segments; segment < piece->segments + piece->segment_count;
       segment++) {
    for (uint32_t chunk = segment->start / CHUNK_SIZE; chunk * CHUNK_SIZE < segment->end; chunk++) {
      for (Holder **link = &evictor->holders[chunk]; *link;) {
        const Holder *holder = *link;
        Piece *rival = holder->piece;
        if (holder->evictions != rival->evictions) {
          *link = holder->next;
          continue;
        }
        link = &(*link)->next;
        if (holder->segment.end <= segment->start || holder->segment.start >= segment->end ||
            rival->visit == evictor->visit)
          continue;
        rival->visit = evictor->visit;
        PUSH(evictor->allocator->scratch, evictor->victims, rival);
      }
    }
  }
}

static void weigh_rivals(const Evictor *evictor) {
  const TdbTarget *target = evictor->allocator->target;
  memset(evictor->unit_densities, 0, target->registers->unit_count * sizeof(float));
  FOR_EACH (Piece *, rival, evictor->victims) {
    const TdbRegisterInfo *info = register_info(target, (*rival)->reg);
    for (unsigned i = 0; i < info->unit_count; i++) {
      float *density = &evictor->unit_densities[info->units[i]];
      if (*density <= (*rival)->density) *density = (*rival)->density + LEAST_DENSITY;
    }
  }
}

static Register cheapest_register(Evictor *evictor, const Piece *piece) {
  const Allocator *allocator = evictor->allocator;
  const ClassFacts *facts = class_facts(allocator->file, piece->variable->reg_class);
  find_blocked(allocator, piece, &allocator->fixed, evictor->blocked);
  uint32_t first = 0;
  while (first < facts->count &&
         has_any_unit(allocator->target, evictor->blocked, facts->order[first]))
    first++;
  if (first == facts->count) return NO_REGISTER;
  find_rivals(evictor, piece);
  weigh_rivals(evictor);
  Register best = NO_REGISTER;
  float least = piece->density;
  for (uint32_t i = first; i < facts->count; i++) {
    const TdbRegisterInfo *info = register_info(allocator->target, facts->order[i]);
    float density = 0;
    for (unsigned j = 0; j < info->unit_count; j++)
      if (density < evictor->unit_densities[info->units[j]])
        density = evictor->unit_densities[info->units[j]];
    // One without a holder is the callee-saved register that the piece was not worth.
    if (density == 0 || density >= least ||
        has_any_unit(allocator->target, evictor->blocked, facts->order[i]))
      continue;
    best = facts->order[i];
    least = density;
  }
  return best;
}

Register evict_for(Evictor *evictor, const Piece *piece) {
  Allocator *allocator = evictor->allocator;
  Register reg = cheapest_register(evictor, piece);
  uint32_t count = 0;
  FOR_EACH (Piece *, item, evictor->victims) {
    Piece *victim = *item;
    if (!registers_overlap(allocator->target, victim->reg, reg)) continue;
    for (uint32_t i = 0; i < victim->segment_count; i++)
      release_register(&allocator->taken, register_info(allocator->target, victim->reg),
                       victim->segments[i]);
    victim->reg = victim->variable->reg = NO_REGISTER;
    victim->evictions++;
    victim->is_listed = false;
    evictor->victims.items[count++] = victim;
  }
  evictor->victims.count = count;
  return reg;
}

// Taking a register from the pieces that hold it.
#ifndef PASSES_REGALLOC_EVICTION_H
#define PASSES_REGALLOC_EVICTION_H

#include "passes/regalloc/pieces.h"

typedef struct Evictor {
  Allocator *allocator;
  PieceArray victims;
  struct Holder **holders; // by chunk
  PieceArray unlisted; // they have registers, and are listed in `holders` when that is next read
  BitWord *blocked;
  float *unit_densities;
  uint32_t visit;
} Evictor;

Evictor new_evictor(Allocator *allocator);

static inline void note_assignment(Evictor *evictor, Piece *piece) {
  PUSH(evictor->allocator->scratch, evictor->unlisted, piece);
}

// Frees the register whose densest holder is the least dense, if that is less dense than the piece.
// `victims` then has the pieces that lost it.
Register evict_for(Evictor *evictor, const Piece *piece);

#endif

// The moves that carry variables from piece to piece, to and from their slots, and into phis.
#ifndef PASSES_REGALLOC_TRANSFERS_H
#define PASSES_REGALLOC_TRANSFERS_H

#include "passes/regalloc/moves.h"

typedef struct EdgeMoves {
  const Span *from, *to;
  Move *moves;
} EdgeMoves;

// A phi's register, which this predecessor leaves as it is.
typedef struct UndefinedInput {
  Block *block;
  Register reg;
} UndefinedInput;

typedef ARRAY(UndefinedInput) UndefinedInputs;

typedef struct Transfers {
  UndefinedInputs undefined;
  // By position, or null if there are none. Both of an instruction's sets run before it.
  Move **within;
  ARRAY(EdgeMoves) edges; // grouped by the block that they leave
} Transfers;

// Sorts each split variable's pieces, and gives it a slot if they leave a gap.
void assign_slots(Allocator *allocator);
Transfers find_transfers(Allocator *allocator);
// For a function whose instructions have their physical registers.
void insert_edge_moves(Allocator *allocator, Mover *mover, const Transfers *transfers);

#endif

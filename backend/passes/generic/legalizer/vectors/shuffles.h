// Finding the instructions that put the bytes of one or two registers in a wanted order.
#ifndef PASSES_GENERIC_LEGALIZER_VECTORS_SHUFFLES_H
#define PASSES_GENERIC_LEGALIZER_VECTORS_SHUFFLES_H

#include "passes/generic/legalizer/vectors/vectors.h"

enum { ANY_BYTE = -1, ZERO_BYTE = -2 };

// Where each byte comes from. Those of the second source count on from the first's.
typedef struct ByteMoves {
  int8_t from[MAX_VECTOR_BYTES];
} ByteMoves;

ByteMoves any_order(void);
// Lets a lane come from a lane of the sources, counted in the same way.
void order_lane(ByteMoves *order, Type type, unsigned lane, unsigned from);

// One instruction, or one whose inputs each need another, as the description's LaneOrders allow.
typedef struct Shuffle Shuffle;

// Null if there is none. Those with the type's own lanes are preferred.
const Shuffle *find_shuffle(Rewriter *rewriter, Type type, const ByteMoves *wanted);
unsigned shuffle_cost(const Shuffle *shuffle);
// The sources are parts of the type's size.
Register emit_shuffle(Rewriter *rewriter, const Shuffle *shuffle, Type type,
                      const Register *sources);

#endif

// Orders items by a weight, without the cost of a call for each comparison.
#ifndef SUPPORT_RANKING_H
#define SUPPORT_RANKING_H

#include "support/array.h"

typedef struct Ranked {
  float weight;
  uint32_t item;
} Ranked;

typedef ARRAY(Ranked) Ranking;

// Those of equal weight keep their order.
void sort_heaviest_first(Arena *arena, Ranking *ranking);

#endif

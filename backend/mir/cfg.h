// Facts about the control-flow graph. They are stale once an edge changes.
#ifndef MIR_CFG_H
#define MIR_CFG_H

#include "mir/function.h"

typedef struct Loop Loop;
struct Loop {
  Block *header;
  Loop *parent;
  uint32_t depth; // 1 for an outermost loop
  uint32_t id;    // below the graph's loop_count
};

// What is known of one block. All zero if it is unreachable.
typedef struct BlockFacts {
  Block *dominator;               // the immediate one
  Loop *loop;                     // the innermost natural loop
  uint32_t order;                 // 1 + its place in reverse post-order
  uint32_t tree_entry, tree_exit; // when a walk of the dominator tree enters and leaves it
  float frequency;                // estimated runs for each call of the function
  float total_weight;             // of the edges that leave it
  float appeal;                   // the weight of an edge to it
  bool is_dead_end;               // no path from it returns or loops
  bool is_cold;                   // it is reached only over edges that are seldom taken
} BlockFacts;

typedef struct Cfg {
  BlockArray order;  // the reachable blocks, in reverse post-order
  BlockFacts *facts; // by block id
  uint32_t loop_count;
} Cfg;

BlockArray reverse_post_order(const Function *function);
// The order and the dominators, without loops or frequencies.
Cfg analyze_dominance(const Function *function);
Cfg analyze_cfg(const Function *function);
// The same, kept from one pass to the next for as long as no edge changes.
const Cfg *current_cfg(Function *function);
// The last step of analyze_cfg.
void estimate_frequencies(const Function *function, Cfg *cfg);

static inline bool dominates(const Cfg *cfg, const Block *a, const Block *b) {
  const BlockFacts *above = &cfg->facts[a->id], *below = &cfg->facts[b->id];
  return above->tree_entry <= below->tree_entry && below->tree_exit <= above->tree_exit;
}

static inline bool loop_contains(const Cfg *cfg, const Loop *loop, const Block *block) {
  const Loop *inner = cfg->facts[block->id].loop;
  while (inner && inner->depth > loop->depth) inner = inner->parent;
  return inner == loop;
}

// How often a loop is taken to repeat.
enum { LOOP_ITERATIONS = 8 };

// The edge's share of its block's `total_weight`.
static inline float edge_weight(const Cfg *cfg, const Block *from, const Block *to) {
  const Loop *loop = cfg->facts[from->id].loop;
  float weight = cfg->facts[to->id].appeal;
  return loop && !loop_contains(cfg, loop, to) ? weight * (1.0F / (LOOP_ITERATIONS - 1)) : weight;
}

// Estimated runs of the edge for each call of the function.
static inline float edge_frequency(const Cfg *cfg, const Block *from, const Block *to) {
  const BlockFacts *facts = &cfg->facts[from->id];
  if (from->successors.count == 1 || !facts->order) return facts->frequency;
  return facts->frequency * (edge_weight(cfg, from, to) / facts->total_weight);
}

// `reachable` is the function's reverse_post_order. It stays true, as does what a Cfg says of those
// blocks. Of an unreachable block whose address is taken, only the label is left.
void remove_unreachable_blocks(Function *function, BlockArray reachable);

#endif

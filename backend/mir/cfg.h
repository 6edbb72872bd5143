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
  bool is_dead_end;               // no path from it returns or loops
  bool is_cold;                   // it is reached only over edges that are seldom taken
} BlockFacts;

typedef struct Cfg {
  BlockArray order;  // the reachable blocks, in reverse post-order
  BlockFacts *facts; // by block id
  uint32_t loop_count;
} Cfg;

BlockArray reverse_post_order(const Function *function);
Cfg analyze_cfg(const Function *function);
// The last step of analyze_cfg.
void estimate_frequencies(const Function *function, Cfg *cfg);
// Estimated runs of the edge for each call of the function.
float edge_frequency(const Cfg *cfg, const Block *from, const Block *to);

static inline bool dominates(const Cfg *cfg, const Block *a, const Block *b) {
  const BlockFacts *above = &cfg->facts[a->id], *below = &cfg->facts[b->id];
  return above->tree_entry <= below->tree_entry && below->tree_exit <= above->tree_exit;
}

bool loop_contains(const Cfg *cfg, const Loop *loop, const Block *block);

// Keeps those whose address is taken.
void remove_unreachable_blocks(Function *function);

#endif

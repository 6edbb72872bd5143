// How often each block runs, guessed from the shape of the graph.
//
// The entry runs once. A block shares its runs among its edges, and a loop's header multiplies what
// enters it by 8. To match that, an edge out of a loop weighs a seventh of one that stays:
//
//   block   edges        runs          if C is unlikely
//   A       to B         1             1
//   B       to C and D   1 * 8         8
//   C       to D         4             8 / 65
//   D       to B and E   4 + 4         8
//   E                    8 / 8         1
//
// Edges back to a header are left out, so one walk in reverse post-order is enough.
#include "mir/cfg.h"

static const float UNLIKELY = 1.0F / 64, DEAD_END = 1.0F / 1024;
// Sums and products of frequencies stay finite and above zero.
static const float LEAST = 1e-6F, MOST = 1e12F;

// Every path from a dead end stops without returning, as after a call of abort.
static void find_dead_ends(const Function *function, Cfg *cfg) {
  for (uint32_t i = cfg->order.count; i--;) {
    const Block *block = cfg->order.items[i];
    bool is_dead_end = !block->last || !has_flag(function, block->last, TDB_RETURN);
    FOR_EACH (Block *, successor, block->successors)
      is_dead_end &= cfg->facts[(*successor)->id].is_dead_end;
    cfg->facts[block->id].is_dead_end = is_dead_end;
    cfg->facts[block->id].appeal =
        (block->is_unlikely ? UNLIKELY : 1) * (is_dead_end ? DEAD_END : 1);
  }
}

// What follows a loop runs at most as often as the loop is entered, however many exits it has.
static float ceiling(const Cfg *cfg, const Block *block) {
  const BlockFacts *above = &cfg->facts[cfg->facts[block->id].dominator->id];
  const Loop *left = above->loop;
  if (!left || loop_contains(cfg, left, block)) return above->frequency;
  while (left->parent && !loop_contains(cfg, left->parent, block)) left = left->parent;
  return cfg->facts[left->header->id].frequency / LOOP_ITERATIONS;
}

void estimate_frequencies(const Function *function, Cfg *cfg) {
  find_dead_ends(function, cfg);
  FOR_EACH (Block *, item, cfg->order) {
    const Block *block = *item;
    BlockFacts *facts = &cfg->facts[block->id];
    float frequency = facts->dominator ? facts->frequency : 1;
    float most = facts->dominator ? ceiling(cfg, block) : 1;
    if (frequency > most) frequency = most;
    if (facts->loop && facts->loop->header == block) frequency *= LOOP_ITERATIONS;
    facts->frequency = frequency < LEAST ? LEAST : frequency > MOST ? MOST : frequency;

    const BlockFacts *above = facts->dominator ? &cfg->facts[facts->dominator->id] : NULL;
    facts->is_cold = above && (above->is_cold || block->is_unlikely ||
                               (facts->is_dead_end && !above->is_dead_end));

    FOR_EACH (Block *, successor, block->successors)
      facts->total_weight += edge_weight(cfg, block, *successor);
    FOR_EACH (Block *, successor, block->successors)
      if (cfg->facts[(*successor)->id].order > facts->order)
        cfg->facts[(*successor)->id].frequency += edge_frequency(cfg, block, *successor);
  }
}

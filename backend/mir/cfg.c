// A block dominates another if every path from the entry to that one goes through it.
//
//   graph                      dominator tree     tree_entry   tree_exit
//   A -> B                     A                  1            5
//   B -> C, D                    B                2            5
//   C -> D                         C              3            3
//   D -> B, E                      D              4            5
//                                    E            5            5
//
// A block dominates those whose numbers lie within its own, so that test takes constant time. D->B
// leads to a dominator, so B is a loop's header. The loop is what a walk back from D meets up to B:
// B, C and D. A cycle with two ways in has no such header, and counts as no loop.
#include "mir/cfg.h"

// A depth-first walk from the entry. Blocks are numbered from 1 as they are first reached.
typedef struct Walk {
  BlockArray post_order;
  Block **blocks;   // by number
  uint32_t *number; // by block id; 0 if it is unreachable
  uint32_t *parent; // by number
  uint32_t count;
} Walk;

static Walk walk_from(const Function *function) {
  Arena *arena = function->arena;
  uint32_t size = function->block_count + 1;
  Walk walk = {.blocks = NEW_ARRAY(arena, Block *, size),
               .number = NEW_ARRAY(arena, uint32_t, size),
               .parent = NEW_ARRAY(arena, uint32_t, size)};
  uint32_t *visited_successors = NEW_ARRAY(arena, uint32_t, size);
  RESERVE(arena, walk.post_order, size);
  uint32_t at = walk.number[function->first_block->id] = ++walk.count;
  walk.blocks[at] = function->first_block;
  while (at) {
    Block *block = walk.blocks[at];
    if (visited_successors[at] == block->successors.count) {
      walk.post_order.items[walk.post_order.count++] = block;
      at = walk.parent[at];
      continue;
    }
    // The last successor is walked first, so that the first comes first in reverse post-order.
    Block *next = block->successors.items[block->successors.count - ++visited_successors[at]];
    if (walk.number[next->id]) continue;
    walk.number[next->id] = ++walk.count;
    walk.blocks[walk.count] = next;
    walk.parent[walk.count] = at;
    at = walk.count;
  }
  return walk;
}

static BlockArray reversed(BlockArray blocks) {
  for (uint32_t i = 0; i < blocks.count / 2; i++) {
    Block *block = blocks.items[i];
    blocks.items[i] = blocks.items[blocks.count - 1 - i];
    blocks.items[blocks.count - 1 - i] = block;
  }
  return blocks;
}

BlockArray reverse_post_order(const Function *function) {
  return reversed(walk_from(function).post_order);
}

// Unreachable blocks

// Copies of an indirect branch share its table, so one that is left may still need it.
static void empty_unused_tables(Function *function, const bool *is_reachable) {
  FOR_EACH_BLOCK (block, function)
    if (block->jump_table && !is_reachable[block->id]) block->jump_table->is_abandoned = true;
  FOR_EACH_BLOCK (block, function)
    if (block->jump_table && is_reachable[block->id]) block->jump_table->is_abandoned = false;
  FOR_EACH (JumpTable *, table, function->jump_tables)
    if ((*table)->is_abandoned) (*table)->targets.count = 0;
}

// Less than `block_count` once one has been removed.
static uint32_t count_blocks(const Function *function) {
  uint32_t count = 0;
  for (const Block *block = function->first_block; block; block = block->next) count++;
  return count;
}

void remove_unreachable_blocks(Function *function, BlockArray reachable) {
  if (reachable.count == function->block_count || reachable.count == count_blocks(function)) return;
  bool *is_reachable = NEW_ARRAY(function->arena, bool, function->block_count);
  FOR_EACH (Block *, block, reachable) is_reachable[(*block)->id] = true;
  if (function->jump_tables.count) empty_unused_tables(function, is_reachable);
  // Backwards, since a list of predecessors is searched from its end.
  for (Block *block = function->last_block, *previous; block; block = previous) {
    previous = block->previous;
    if (is_reachable[block->id]) continue;
    if (block->address)
      empty_block(function, block);
    else
      remove_block(function, block);
  }
}

// Dominators, by semi-dominators and nearest common ancestors (Georgiadis's semi-NCA).
//
// A block's semi-dominator is the earliest in the walk from which a path leads to it through later
// blocks alone. Its dominator is the first, from its parent up the dominator tree, that is no later
// than that. In a walk A B C D E, D has the parent C and the semi-dominator B, and so gets B.

typedef struct Forest {
  uint32_t *ancestor, *least_semi; // by number
  IndexArray path;
} Forest;

// The least semi-dominator on the way up from `from` through the blocks numbered above `limit`.
static uint32_t least_semi_above(Forest *forest, uint32_t from, uint32_t limit) {
  uint32_t at = from;
  for (; forest->ancestor[at] > limit; at = forest->ancestor[at])
    forest->path.items[forest->path.count++] = at;
  while (forest->path.count) {
    uint32_t below = POP(forest->path);
    if (forest->least_semi[at] < forest->least_semi[below])
      forest->least_semi[below] = forest->least_semi[at];
    forest->ancestor[below] = forest->ancestor[at];
    at = below;
  }
  return forest->least_semi[from];
}

static void find_dominators(Arena *arena, const Walk *walk, Cfg *cfg) {
  size_t bytes = (walk->count + 1) * sizeof(uint32_t);
  uint32_t *semi = arena_zalloc(arena, bytes);
  Forest forest = {arena_copy(arena, walk->parent, bytes), arena_zalloc(arena, bytes), {0}};
  RESERVE(arena, forest.path, walk->count);
  for (uint32_t at = walk->count; at > 1; at--) {
    semi[at] = walk->parent[at];
    FOR_EACH (Block *, predecessor, walk->blocks[at]->predecessors) {
      uint32_t candidate = walk->number[(*predecessor)->id];
      if (candidate > at) candidate = least_semi_above(&forest, candidate, at);
      if (candidate && candidate < semi[at]) semi[at] = candidate;
    }
    forest.least_semi[at] = semi[at];
  }
  uint32_t *dominator = walk->parent;
  for (uint32_t at = 2; at <= walk->count; at++) {
    while (dominator[at] > semi[at]) dominator[at] = dominator[dominator[at]];
    cfg->facts[walk->blocks[at]->id].dominator = walk->blocks[dominator[at]];
  }
}

// A subtree takes a range as long as itself. `tree_exit` first counts it, then hands the range out.
static void number_dominator_tree(Cfg *cfg) {
  for (uint32_t i = cfg->order.count; i--;) {
    BlockFacts *facts = &cfg->facts[cfg->order.items[i]->id];
    facts->tree_exit++;
    if (facts->dominator) cfg->facts[facts->dominator->id].tree_exit += facts->tree_exit;
  }
  FOR_EACH (Block *, block, cfg->order) {
    BlockFacts *facts = &cfg->facts[(*block)->id];
    uint32_t size = facts->tree_exit;
    facts->tree_entry = 1;
    if (facts->dominator) {
      BlockFacts *above = &cfg->facts[facts->dominator->id];
      facts->tree_entry = above->tree_exit + 1;
      above->tree_exit += size;
    }
    facts->tree_exit = facts->tree_entry;
  }
}

// Loops

// Deeper loops count as part of the one around them, so that a walk up the nest is short.
enum { DEEPEST_LOOP = 16 };

// `outermost` leads, by loop id, towards the largest loop found so far around each.
static Loop *outermost_loop(Loop **outermost, const Loop *loop) {
  while (outermost[loop->id] != loop) {
    outermost[loop->id] = outermost[outermost[loop->id]->id];
    loop = outermost[loop->id];
  }
  return outermost[loop->id];
}

static void find_loops(const Function *function, Cfg *cfg) {
  Arena *arena = function->arena;
  Loop **outermost = NEW_ARRAY(arena, Loop *, cfg->order.count);
  BlockArray pending = {0};
  // Inner headers come later in the order, so inner loops are found first.
  for (uint32_t i = cfg->order.count; i--;) {
    Block *header = cfg->order.items[i];
    FOR_EACH (Block *, latch, header->predecessors)
      if (cfg->facts[(*latch)->id].order && dominates(cfg, header, *latch))
        PUSH(arena, pending, *latch);
    if (!pending.count) continue;

    Loop *loop = NEW(arena, Loop);
    *loop = (Loop){.header = header, .id = cfg->loop_count++};
    outermost[loop->id] = cfg->facts[header->id].loop = loop;
    while (pending.count) {
      Block *block = POP(pending);
      BlockFacts *facts = &cfg->facts[block->id];
      if (!facts->order) continue;
      if (facts->loop) {
        Loop *inner = outermost_loop(outermost, facts->loop);
        if (inner == loop) continue;
        outermost[inner->id] = inner->parent = loop;
        block = inner->header;
      } else {
        facts->loop = loop;
      }
      FOR_EACH (Block *, predecessor, block->predecessors) PUSH(arena, pending, *predecessor);
    }
  }
  FOR_EACH (Block *, block, cfg->order) {
    Loop *loop = cfg->facts[(*block)->id].loop;
    if (loop && loop->header == *block) loop->depth = loop->parent ? loop->parent->depth + 1 : 1;
    if (!loop || loop->depth <= DEEPEST_LOOP) continue;
    // A header comes before the other blocks of its loop.
    if (loop->parent->depth > DEEPEST_LOOP) loop->parent = loop->parent->parent;
    cfg->facts[(*block)->id].loop = loop->parent;
  }
}

Cfg analyze_dominance(const Function *function) {
  Walk walk = walk_from(function);
  Cfg cfg = {.order = reversed(walk.post_order),
             .facts = NEW_ARRAY(function->arena, BlockFacts, function->block_count)};
  for (uint32_t i = 0; i < cfg.order.count; i++) cfg.facts[cfg.order.items[i]->id].order = i + 1;
  find_dominators(function->arena, &walk, &cfg);
  number_dominator_tree(&cfg);
  return cfg;
}

Cfg analyze_cfg(const Function *function) {
  Cfg cfg = analyze_dominance(function);
  find_loops(function, &cfg);
  estimate_frequencies(function, &cfg);
  return cfg;
}

const Cfg *current_cfg(Function *function) {
  if (function->cfg) return function->cfg;
  Cfg cfg = analyze_cfg(function);
  return function->cfg = arena_copy(function->arena, &cfg, sizeof cfg);
}

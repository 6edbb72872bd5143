// Joins blocks into chains along the most frequent edges first (Pettis and Hansen). The chains keep
// the input's order, except that cold ones go last.
//
// In placement.c's loop, the edges come in this order:
//
//   C->B   runs 7 times, and is a jump      joined: C B
//   B->C   runs 7 times                     would close a ring
//   A->B   runs once, and is a jump         B follows C already
//   B->D   runs once                        joined: C B D
//
// So the loop is rotated, with no rule for loops.
#include "passes/late/placement/placement.h"
#include "support/ranking.h"

// A jump that falls through disappears, where a branch is only no longer taken. Falling into a
// loop's header costs a jump into the loop.
static const float JUMP_WEIGHT = 1.25F, BACK_BRANCH_WEIGHT = 0.25F;
// The input's order settles a tie.
static const float NEXT_BLOCK_WEIGHT = 1.01F;

typedef struct Link {
  Block *previous, *next;
  Block *other_end; // of the chain that this block starts or ends
  bool is_placed;
} Link;

static void try_linking(Link *links, Block *from, Block *to) {
  if (links[from->id].next || links[to->id].previous || links[from->id].other_end == to) return;
  Block *head = links[from->id].other_end, *tail = links[to->id].other_end;
  links[from->id].next = to;
  links[to->id].previous = from;
  links[head->id].other_end = tail;
  links[tail->id].other_end = head;
}

static void link_chains(const Function *function, const Cfg *cfg, Link *links) {
  ARRAY(Edge) edges = {0};
  RESERVE(&function->module->scratch, edges, 2 * function->block_count);
  Ranking ranking = {0};
  RESERVE(&function->module->scratch, ranking, 2 * function->block_count);
  FOR_EACH_BLOCK (block, function) {
    const BlockFacts *facts = &cfg->facts[block->id];
    if (!facts->order || !final_jump_target(function, block)) continue;
    FOR_EACH (Block *, successor, block->successors) {
      Block *to = *successor;
      if (facts->is_cold != cfg->facts[to->id].is_cold) continue;
      if (block->successors.count == 1 && to->predecessors.count == 1) {
        try_linking(links, block, to);
        continue;
      }
      float weight = edge_frequency(cfg, block, to) * (to == block->next ? NEXT_BLOCK_WEIGHT : 1);
      if (block->successors.count == 1)
        weight *= JUMP_WEIGHT;
      else if (cfg->facts[to->id].order <= facts->order)
        weight *= BACK_BRANCH_WEIGHT;
      PUSH(&function->module->scratch, ranking, (Ranked){weight, edges.count});
      PUSH(&function->module->scratch, edges, (Edge){block, to});
    }
  }
  sort_heaviest_first(&function->module->scratch, &ranking);
  FOR_EACH (const Ranked, ranked, ranking)
    try_linking(links, edges.items[ranked->item].from, edges.items[ranked->item].to);
}

void order_blocks(Function *function, const Cfg *cfg) {
  Link *links = NEW_ARRAY(&function->module->scratch, Link, function->block_count);
  BlockArray blocks = {0};
  RESERVE(&function->module->scratch, blocks, function->block_count);
  FOR_EACH_BLOCK (block, function)
    links[block->id].other_end = blocks.items[blocks.count++] = block;
  link_chains(function, cfg, links);

  Block *last = function->first_block;
  for (unsigned round = 0; round < 2; round++) {
    FOR_EACH (Block *, member, blocks) {
      const BlockFacts *facts = &cfg->facts[(*member)->id];
      if (links[(*member)->id].is_placed || (!round && (facts->is_cold || !facts->order))) continue;
      Block *block = *member;
      while (links[block->id].previous) block = links[block->id].previous;
      for (; block; last = block, block = links[block->id].next) {
        links[block->id].is_placed = true;
        if (last->next != block) move_block_after(function, block, last);
      }
    }
  }
}

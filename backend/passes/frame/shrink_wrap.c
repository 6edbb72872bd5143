// Builds the frame only on the paths that need it, so that an early return costs nothing.
#include "mir/cfg.h"
#include "passes/frame/layout.h"

// A later start must run at most this often, to pay for the further epilogues.
static const float MOST_FREQUENCY = 0.9F;
enum { MOST_EXIT_EDGES = 8 };

typedef struct Edge {
  Block *from, *to;
} Edge;

static bool returns(const Function *function, const Block *block) {
  return block->last && has_flag(function, block->last, TDB_RETURN);
}

static FrameRegion whole_function(const Function *function) {
  FrameRegion region = {.start = function->first_block};
  FOR_EACH_BLOCK (block, function)
    if (returns(function, block)) PUSH(function->arena, region.ends, block);
  return region;
}

// The last block outside all loops that every path to those that need the frame goes through.
static Block *latest_start(const Cfg *cfg, const FrameNeeds *needs) {
  Block *start = NULL;
  FOR_EACH (Block *const, block, needs->blocks) {
    if (!cfg->facts[(*block)->id].order) continue;
    if (!start) start = *block;
    while (!dominates(cfg, start, *block)) start = cfg->facts[start->id].dominator;
  }
  while (start && cfg->facts[start->id].loop) start = cfg->facts[start->id].dominator;
  return start;
}

FrameRegion choose_frame_region(Function *function, const FrameNeeds *needs) {
  if (!function->module->optimize || needs_frame_pointer(function) ||
      function->calls_returns_twice || !needs->blocks.count ||
      needs->blocks.items[0] == function->first_block)
    return whole_function(function);
  Cfg cfg = *current_cfg(function);
  FrameRegion region = {.start = latest_start(&cfg, needs)};
  if (!region.start || cfg.facts[region.start->id].frequency > MOST_FREQUENCY)
    return whole_function(function);

  Edge exits[MOST_EXIT_EDGES];
  size_t exit_count = 0;
  FOR_EACH (Block *, block, cfg.order) {
    if (!dominates(&cfg, region.start, *block)) continue;
    if (returns(function, *block)) PUSH(function->arena, region.ends, *block);
    FOR_EACH (Block *, successor, (*block)->successors) {
      if (dominates(&cfg, region.start, *successor)) continue;
      if (exit_count == MOST_EXIT_EDGES || !can_split_edge(function, *block, *successor))
        return whole_function(function);
      exits[exit_count++] = (Edge){*block, *successor};
    }
  }
  // The edges that lead to one block share an epilogue.
  Block *ends[MOST_EXIT_EDGES];
  for (size_t i = 0; i < exit_count; i++) {
    size_t same = 0;
    while (exits[same].to != exits[i].to) same++;
    if (same < i) {
      redirect_edge(function, exits[i].from, exits[i].to, ends[same]);
    } else {
      ends[i] = split_edge(function, exits[i].from, exits[i].to);
      PUSH(function->arena, region.ends, ends[i]);
    }
  }
  return region;
}

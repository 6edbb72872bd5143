#include "support/ranking.h"

// Runs of this length are sorted by insertion, and then merged.
enum { SHORT_RUN = 16 };

static void sort_short_run(Ranked *first, const Ranked *end) {
  for (Ranked *next = first + 1; next < end; next++) {
    Ranked moved = *next, *place = next;
    for (; place > first && place[-1].weight < moved.weight; place--) *place = place[-1];
    *place = moved;
  }
}

static void merge_runs(const Ranked *left, const Ranked *middle, const Ranked *end, Ranked *out) {
  for (const Ranked *right = middle; left < middle || right < end;)
    *out++ = right == end || (left < middle && left->weight >= right->weight) ? *left++ : *right++;
}

static size_t at_most(size_t value, size_t limit) { return value < limit ? value : limit; }

void sort_heaviest_first(Arena *arena, Ranking *ranking) {
  size_t count = ranking->count;
  for (size_t at = 0; at < count; at += SHORT_RUN)
    sort_short_run(ranking->items + at, ranking->items + at_most(at + SHORT_RUN, count));
  if (count <= SHORT_RUN) return;
  Ranked *spare = arena_alloc(arena, ranking->capacity * sizeof *spare);
  for (size_t run = SHORT_RUN; run < count; run *= 2) {
    Ranked *items = ranking->items;
    for (size_t at = 0; at < count; at += 2 * run)
      merge_runs(items + at, items + at_most(at + run, count), items + at_most(at + 2 * run, count),
                 spare + at);
    ranking->items = spare;
    spare = items;
  }
}

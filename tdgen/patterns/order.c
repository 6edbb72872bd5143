// Puts patterns in the order in which the selector tries them: by size, AddedComplexity and the
// number of instructions, then special cases first, then as they were defined.
//
//   defined                     tried
//   1  (add R:$a, R:$b)         3, which is a special case of 2
//   2  (add R:$a, imm:$n)       2, which is larger than 1
//   3  (add R:$a, uimm8:$n)     1
//
// "Is a special case of" orders only some pairs, so no plain comparison can sort by it.
#include <stdlib.h>

#include "tdgen/model/model.h"
#include "tdgen/patterns/index.h"

static int compare_rank(const Pattern *a, const Pattern *b) {
  if (a->size != b->size) return b->size - a->size;
  if (a->added_complexity != b->added_complexity) return b->added_complexity - a->added_complexity;
  return a->instruction_count - b->instruction_count;
}

static int by_rank(const void *left, const void *right) {
  const Pattern *a = *(const Pattern *const *)left, *b = *(const Pattern *const *)right;
  return compare_rank(a, b) ? compare_rank(a, b) : (int)a->id - (int)b->id;
}

static bool is_special_case(Model *model, const Pattern *special, const Pattern *general) {
  return takes_all_of(model, general, special) && !takes_all_of(model, special, general);
}

// Among equals, a special case goes right before the first pattern that would hide it. Its position
// is that one's with its own id added, and a position comes before those that it starts with:
//
//   [1]   [2, 3, 5]   [2, 3]   [2, 4]   [2]      3 and 4 are special cases of 2, and 5 of 3
typedef struct Position {
  const Pattern *pattern;
  IndexArray ids;
} Position;

static int by_position(const void *left, const void *right) {
  IndexArray a = ((const Position *)left)->ids, b = ((const Position *)right)->ids;
  for (uint32_t i = 0; i < a.count && i < b.count; i++)
    if (a.items[i] != b.items[i]) return a.items[i] < b.items[i] ? -1 : 1;
  return (int)b.count - (int)a.count;
}

static int by_id(const void *pattern, const void *position) {
  return (int)((const Pattern *)pattern)->id - (int)((const Position *)position)->pattern->id;
}

// They come in the order of their ids.
static void sort_equals(Model *model, const Pattern **patterns, uint32_t count) {
  PatternIndex *earlier = new_pattern_index(model);
  Position *positions = NEW_ARRAY(model->arena, Position, count);
  for (uint32_t i = 0; i < count; i++) {
    const Position *first = NULL;
    PatternList candidates = find_candidates(earlier, patterns[i], NULL);
    FOR_EACH (const Pattern *const, general, candidates) {
      const Position *position = bsearch(*general, positions, i, sizeof *positions, by_id);
      if ((!first || by_position(position, first) < 0) &&
          is_special_case(model, patterns[i], *general))
        first = position;
    }
    positions[i].pattern = patterns[i];
    for (uint32_t j = 0; first && j < first->ids.count; j++)
      PUSH(model->arena, positions[i].ids, first->ids.items[j]);
    PUSH(model->arena, positions[i].ids, patterns[i]->id);
    index_pattern(earlier, patterns[i]);
  }
  qsort(positions, count, sizeof *positions, by_position);
  for (uint32_t i = 0; i < count; i++) patterns[i] = positions[i].pattern;
}

void sort_patterns(Model *model, PatternList *list) {
  if (!list->count) return;
  qsort((void *)list->items, list->count, sizeof *list->items, by_rank);
  for (uint32_t first = 0, end = 0; first < list->count; first = end) {
    while (end < list->count && !compare_rank(list->items[first], list->items[end])) end++;
    if (end - first > 1) sort_equals(model, &list->items[first], end - first);
  }
}

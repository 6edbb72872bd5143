// -pattern-coverage: how often each pattern and expansion ran, by its line in the description.
#include <inttypes.h>
#include <stdlib.h>

#include "passes/select/trace.h"

typedef struct Use {
  TdbOrigin origin;
  TdbRecipeId recipe;
  uint64_t count;
} Use;

typedef ARRAY(Use) Uses;

static int compare_uses(const void *left, const void *right) {
  const TdbOrigin *a = &((const Use *)left)->origin, *b = &((const Use *)right)->origin;
  if (strcmp(a->file, b->file) != 0) return strcmp(a->file, b->file);
  return a->line != b->line ? (int)a->line - (int)b->line
                            : ((const Use *)left)->recipe - ((const Use *)right)->recipe;
}

static void add_use(const Module *module, Uses *uses, TdbRecipeId recipe) {
  PUSH(module->arena, *uses,
       (Use){module->target->recipes->recipes[recipe].origin, recipe,
             module->selection.recipe_runs[recipe]});
}

// In the order of files and lines.
static Uses list_uses(const Module *module) {
  const TdbTarget *target = module->target;
  Uses uses = {0};
  for (unsigned i = 0; i < target->selector->pattern_count; i++)
    add_use(module, &uses, target->selector->patterns[i].recipe);
  for (uint32_t i = 0; i < target->instructions->count; i++) {
    const TdbRewrites *rewrites = &target->recipes->rewrites[i];
    for (unsigned j = 0; j < rewrites->expansion_count; j++)
      add_use(module, &uses, target->recipes->expansions[rewrites->first_expansion + j].recipe);
  }
  if (uses.count) qsort(uses.items, uses.count, sizeof *uses.items, compare_uses);
  return uses;
}

// A line in a loop or a multiclass makes many patterns, and so does commuting. Each is one of its
// "branches".
static void put_file(Buffer *out, const Use *first, const Use *end) {
  unsigned lines = 0, lines_hit = 0, branches_hit = 0;
  put_format(out, "TN:\nSF:%s\n", first->origin.file);
  for (const Use *use = first; use < end; lines++) {
    uint32_t line = use->origin.line;
    uint64_t count = 0;
    for (unsigned branch = 0; use < end && use->origin.line == line; use++, branch++) {
      put_format(out, "BRDA:%u,0,%u,%" PRIu64 "\n", line, branch, use->count);
      branches_hit += use->count != 0;
      count += use->count;
    }
    put_format(out, "DA:%u,%" PRIu64 "\n", line, count);
    lines_hit += count != 0;
  }
  put_format(out, "BRF:%td\nBRH:%u\nLF:%u\nLH:%u\nend_of_record\n", end - first, branches_hit,
             lines, lines_hit);
}

void put_pattern_coverage(Buffer *out, const Module *module) {
  Uses uses = list_uses(module);
  for (uint32_t first = 0, end = 0; first < uses.count; first = end) {
    while (end < uses.count && !strcmp(uses.items[end].origin.file, uses.items[first].origin.file))
      end++;
    put_file(out, &uses.items[first], &uses.items[end]);
  }
}

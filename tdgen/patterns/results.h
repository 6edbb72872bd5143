// Reads the result of a pattern, a tree of instructions, into a recipe.
#ifndef TDGEN_PATTERNS_RESULTS_H
#define TDGEN_PATTERNS_RESULTS_H

#include "tdgen/patterns/patterns.h"
#include "tdgen/patterns/types.h"

typedef struct PatternResult {
  Recipe recipe;
  SourceArray outputs; // of a Form
  TypeDemands demands;
} PatternResult;

// The tree's owner has the result: a Pattern, a Form, or an Instruction with its own pattern.
// The tree has slots. Without types it yields only the demands;
// with them, its leaves and its root are given their classes. False after reporting a fault.
bool read_pattern_result(Model *model, SourceTree *tree, PatternResult *result);

#endif

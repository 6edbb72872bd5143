// Finds the patterns that may match where another does, without comparing it with all the others.
#ifndef TDGEN_PATTERNS_INDEX_H
#define TDGEN_PATTERNS_INDEX_H

#include "tdgen/patterns/patterns.h"

typedef struct PatternIndex PatternIndex;

PatternIndex *new_pattern_index(Model *model);
// A pattern that matches exactly what an earlier one does is left out.
void index_pattern(PatternIndex *index, const Pattern *pattern);

// Those with the pattern's operations and types that have no test but its own or, given a point,
// ones that hold there. Their banks and conditions may differ. The list lasts until the next call.
PatternList find_candidates(PatternIndex *index, const Pattern *pattern, const ExprScope *point);

// The features and facts that the tests of the patterns with those operations and types read.
ExprInputs inputs_of_shape(PatternIndex *index, const Pattern *pattern);

#endif

// The questions that one pattern asks, in order.
#ifndef TDGEN_PATTERNS_MATCH_ROWS_H
#define TDGEN_PATTERNS_MATCH_ROWS_H

#include "tdgen/patterns/patterns.h"

typedef struct MatchRow {
  TdbMatchRow row;
  const char *words;   // what the description calls the test, or null
  const char *heading; // of the tree that starts here, or null
} MatchRow;

typedef ARRAY(MatchRow) MatchRows;

// The last accepts it.
MatchRows rows_of(const Model *model, const Pattern *pattern);

bool is_same_question(TdbMatchRow a, TdbMatchRow b);

#endif

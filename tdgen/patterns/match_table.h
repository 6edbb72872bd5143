// Turns the patterns into the rows of the match table.
#ifndef TDGEN_PATTERNS_MATCH_TABLE_H
#define TDGEN_PATTERNS_MATCH_TABLE_H

#include "tdgen/patterns/patterns.h"

typedef struct MatchRow {
  TdbMatchRow row;
  const char *words;   // what the description calls the test, or null
  const char *heading; // of the tree that starts here, or null
} MatchRow;

typedef struct MatchTable {
  ARRAY(MatchRow) rows;
  TdbMatchRowId root_rows[TDB_FIRST_TARGET_OPCODE];
  TdbMatchRowId *intrinsic_rows; // by overload
  TdbMatchRowId *complex_rows;   // by ComplexPattern
  TdbPattern *patterns;          // with only `accept` and `folding_depths`
} MatchTable;

// Reports a table that is too large.
MatchTable build_match_table(const Model *model);

#endif

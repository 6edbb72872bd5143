// Turns the patterns into the rows of the match table.
#ifndef TDGEN_PATTERNS_MATCH_TABLE_H
#define TDGEN_PATTERNS_MATCH_TABLE_H

#include "tdgen/patterns/match_rows.h"

typedef struct MatchTable {
  MatchRows rows;
  TdbMatchRowId root_rows[TDB_FIRST_TARGET_OPCODE], joint_rows[TDB_FIRST_TARGET_OPCODE];
  TdbMatchRowId *intrinsic_rows; // by overload
  TdbMatchRowId *complex_rows;   // by ComplexPattern
  TdbPattern *patterns;          // with only `accept`, `folding_depths` and `read_slots`
} MatchTable;

// Reports a table that is too large.
MatchTable build_match_table(const Model *model);

#endif

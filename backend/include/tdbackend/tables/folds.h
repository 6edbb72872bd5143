// What the patterns say that instructions compute, for folding constants after selection.
#ifndef TDBACKEND_TABLES_FOLDS_H
#define TDBACKEND_TABLES_FOLDS_H

#include "tdbackend/tables/instructions.h"

// The instruction's one result is a generic operation on its operands `left` and `right`. Both are
// 1 for G_CONSTANT, which stands for a move of that immediate.
typedef struct TdbFold {
  TdbOpcode operation; // TDB_NO_OPCODE if nothing is known
  uint8_t left, right;
} TdbFold;

typedef struct TdbFoldTables {
  const TdbFold *folds;   // row 0 is TDB_FIRST_TARGET_OPCODE
  const TdbOpcode *moves; // of an immediate, without implicit definitions
  uint16_t move_count;
} TdbFoldTables;

#endif

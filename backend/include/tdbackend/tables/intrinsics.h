// The intrinsics that a description declares. Each overload that has a pattern is a row of its own,
// so the engine sees only fixed types.
#ifndef TDBACKEND_TABLES_INTRINSICS_H
#define TDBACKEND_TABLES_INTRINSICS_H

#include "tdbackend/tables/selector.h"
#include "tdbackend/tables/types.h"

typedef uint16_t TdbIntrinsicId;

enum { TDB_MAX_INTRINSIC_RESULTS = 4, TDB_MAX_INTRINSIC_ARGUMENTS = 8 };

typedef struct TdbIntrinsicOperand {
  TdbValueType type; // of integers or of floats; a pointer's is the integer of its size
  bool is_pointer, is_immediate;
  uint8_t address_space;
  TdbBankSet banks; // those in which some pattern takes it
} TdbIntrinsicOperand;

typedef struct TdbIntrinsic {
  const char *name;                    // "llvm.acme.add.v8i16"
  const TdbIntrinsicOperand *operands; // results first
  uint16_t stem_size;                  // of the name without its types
  uint8_t result_count, argument_count;
  TdbOpcode opcode;        // G_INTRINSIC or one of its kin, by its effects
  TdbExprId is_available;  // whether the features admit one of its patterns
  TdbMatchRowId first_row; // in the match table
} TdbIntrinsic;

#endif

// The match table, and what the choice of banks needs to know of the patterns.
#ifndef TDBACKEND_TABLES_SELECTOR_H
#define TDBACKEND_TABLES_SELECTOR_H

#include "tdbackend/tables/recipes.h"

// While an instruction is matched, its operands are in the first slots. Each inner operation puts
// its inputs in further ones. A pattern's recipe is bound to the slots.
enum { TDB_MAX_SLOTS = 40, TDB_MAX_DEPTH = 64 };

enum { TDB_MAX_ROOTS = 3 };

// One bit of a register, in which a pattern takes or gives an i1. 0 is none.
typedef uint8_t TdbFlag;
enum { TDB_MAX_FLAGS = 31 };

// A bit for each TdbBank.
typedef uint16_t TdbBankSet;
enum { TDB_MAX_BANKS = 16 };

typedef uint16_t TdbMatchRowId;
typedef uint16_t TdbPatternId;

// What a row asks of its slot.
typedef enum __attribute__((packed)) TdbMatchOp {
  TDB_MATCH_FAIL,      // row 0: no pattern is left
  TDB_MATCH_OPERATION, // opcode `operand` defines it, and can be folded; inputs go to `inner`;
                       // `value` is its intrinsic, if it has one
  TDB_MATCH_TYPE,      // the id of its type is `value`
  TDB_MATCH_VECTOR,    // it is a vector of `value` bits, with any lanes
  TDB_MATCH_BANK,      // it is in one of the banks `operand`
  TDB_MATCH_NUMBER,    // it is `value`
  TDB_MATCH_RANGE,     // it is a multiple of 1 << `inner`, from `value` to `value` + `extent`
  TDB_MATCH_CONDITION, // its bit is set in `value`
  TDB_MATCH_LEAF,      // expression `operand` holds
  TDB_MATCH_GUARD,     // the same, with the memory facts of the TdbAccess `inner`
  TDB_MATCH_COMPLEX,   // ComplexPattern `operand` matches it; what that binds goes to `inner`
  TDB_MATCH_FLAG,      // it can be in flag `operand`; by a copy too, if `inner` is 1
  TDB_MATCH_GIVEN_IN,  // this result may be given in flag `operand`, or for 0 in a register
  // An instruction above the root, with opcode `operand`, passes the rows below this one as partner
  // number `value`. Its operands go to `inner`. `extent` is its TdbKinship.
  TDB_MATCH_PARTNER,
  TDB_MATCH_SAME, // it is what slot `inner` is
  // The root and its `value` partners can run at one place, as pattern `operand`. If `extent` is 1,
  // that overwrites the slot's value.
  TDB_MATCH_JOIN,
  TDB_MATCH_ACCEPT, // pattern `operand` has matched
} TdbMatchOp;

// Whose memory facts a guard reads. Further partners follow the first.
typedef enum TdbAccess { TDB_OF_ROOT, TDB_OF_SLOT, TDB_OF_FIRST_PARTNER } TdbAccess;

// What a partner has to do with the value in its row's slot.
typedef enum TdbKinship { TDB_UNRELATED, TDB_READS_IT, TDB_DEFINES_IT } TdbKinship;

// The rows are a decision tree in pre-order: one that passes leads to the next.
typedef struct TdbMatchRow {
  TdbMatchOp op;
  uint8_t slot, inner;
  uint8_t depth; // in the tree
  uint16_t operand;
  TdbMatchRowId otherwise;
  int32_t value;
  uint32_t extent; // of a guard, for messages: a bit for each slot whose number it reads
} TdbMatchRow;

typedef struct TdbPattern {
  TdbRecipeId recipe;   // its origin is the pattern's record
  TdbMatchRowId accept; // its row
  // Of a Form: its outputs, and before them the new registers that they name.
  uint16_t first_output;
  uint8_t temporary_count;
  uint64_t folding_depths; // a bit for each row on its way that is an OPERATION, COMPLEX or FLAG
  uint64_t read_slots;     // a bit for each matched value that its steps or its outputs read
} TdbPattern;

// A subroutine of the match table. Its value is in slot 0 of a frame of its own.
typedef struct TdbComplexPattern {
  const char *name;
  TdbMatchRowId first_row;
  uint8_t output_count;
  bool repeats; // its operations match with other uses and from other blocks
} TdbComplexPattern;

// Sizes of values: 1, 8, 16, 32, 64 and 128 bits.
enum { TDB_SIZE_COUNT = 6, TDB_BANKED_OPERANDS = 4 };

static inline unsigned tdb_size_index(unsigned bits) {
  if (bits == 64) return 4;
  return bits > 32 ? 4U + (bits > 64) : bits > 16 ? 3U : bits > 8 ? 2U : bits > 1;
}

typedef struct TdbRoot {
  TdbMatchRowId first_row, first_joint_row; // of the patterns with one root, and with several
  uint32_t given_flags; // a bit for each TdbFlag in which a pattern gives a result
  // The banks in which some pattern takes each operand, by its size.
  TdbBankSet banks[TDB_BANKED_OPERANDS][TDB_SIZE_COUNT];
} TdbRoot;

enum { TDB_NO_COPY = UINT8_MAX };

// Of copies into one bank.
typedef struct TdbCopyCosts {
  uint8_t from[TDB_MAX_BANKS];
} TdbCopyCosts;

// The recipe writes bound operand 1 to bound operand 0, both in `part`, and zeroes the bits above.
typedef struct TdbZeroing {
  TdbClass part;
  TdbRecipeId recipe;
} TdbZeroing;

typedef struct TdbSelectorTables {
  const TdbRoot *roots; // by generic opcode
  const TdbMatchRow *rows;
  const char *const *row_words; // what the description calls each row's test; or null
  const TdbPattern *patterns;
  const TdbComplexPattern *complex_patterns;
  // A temporary is a new register in the slot `index`, which the Form's recipe defines.
  const TdbSource *outputs;
  const TdbCopyCosts *copy_costs; // by the bank copied to
  const TdbZeroing *zeroings;
  const struct TdbIntrinsic *intrinsics; // see intrinsics.h
  uint16_t intrinsic_count;
  uint16_t row_count, pattern_count, complex_pattern_count, zeroing_count;
} TdbSelectorTables;

#endif

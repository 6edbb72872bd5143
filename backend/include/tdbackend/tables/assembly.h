// How instructions, operands and directives are written.
#ifndef TDBACKEND_TABLES_ASSEMBLY_H
#define TDBACKEND_TABLES_ASSEMBLY_H

#include "tdbackend/tables/recipes.h"

// A text with holes is a run of pieces that ends with TDB_PIECE_END. Run 0 is the empty text.
typedef uint32_t TdbPieceId;
// A run of spellings whose last has no guard.
typedef uint16_t TdbSpellingId;

// What follows a piece's text.
typedef enum TdbPieceKind {
  TDB_PIECE_END,
  TDB_PIECE_OPERAND, // operand `operand` plainly: a register, a symbol, a block or a number
  TDB_PIECE_VALUE,   // the value of `expression`
} TdbPieceKind;

// With `spellings`, the first that applies prints the hole instead. The operands that it sees are
// the piece's and those after it, or the value alone.
typedef struct TdbPiece {
  const char *text;
  TdbPieceKind kind;
  uint16_t operand;
  TdbExprId expression;
  TdbSpellingId spellings;
  uint16_t scale; // a number is printed times this; 0 stands for 1
} TdbPiece;

typedef struct TdbSpelling {
  TdbExprId guard;
  TdbPieceId pieces;
} TdbSpelling;

typedef struct TdbRelocationInfo {
  const char *before, *after; // around the symbol and its offset
  const char *mir_name;
} TdbRelocationInfo;

typedef struct TdbAssemblyTables {
  const TdbPiece *pieces;
  const TdbSpelling *spellings;
  const TdbPieceId *instructions; // row 0 is TDB_FIRST_TARGET_OPCODE
  const TdbRelocationInfo *relocations;
  uint16_t relocation_count;

  const char *comment, *private_prefix, *type_prefix, *register_prefix;
  const char *preamble; // whole lines
  uint32_t function_alignment, loop_alignment; // bytes
} TdbAssemblyTables;

#endif

// What instructions leave in the upper bits of their results, and which ones only extend a value.
#ifndef TDBACKEND_TABLES_EXTENSIONS_H
#define TDBACKEND_TABLES_EXTENSIONS_H

#include "tdbackend/tables/recipes.h"

typedef enum TdbExtensionKind {
  TDB_ZERO_EXTENDED,
  TDB_SIGN_EXTENDED,
  TDB_EXTENSION_KIND_COUNT,
} TdbExtensionKind;

enum { TDB_MAX_EXTENDED_BITS = 64, TDB_MAX_STATED_OPERANDS = 32 };

// An instruction's first result is extended from `bits`, or from one bit if that is less.
typedef struct TdbResultStatement {
  TdbExtensionKind kind;
  TdbExprId bits; // bound to the instruction's operands
  // A bit for each that it reads. An input stands for the bits from which it is extended, from 1 to
  // the result's size. A number stands for itself, and nothing is known if it is an address.
  uint32_t inputs, numbers;
} TdbResultStatement;

// The recipe extends the low bits of bound operand 1 to the whole of bound operand 0. Each step
// reads the result of the one before, and constants.
typedef struct TdbExtension {
  TdbExtensionKind kind;
  uint8_t from_bits;
  TdbRecipeId recipe;
} TdbExtension;

typedef struct TdbInstrExtensions {
  const TdbResultStatement *statements;
  const TdbExtension *extensions; // those whose last step it is
  uint16_t statement_count, extension_count;
} TdbInstrExtensions;

typedef struct TdbExtensionTables {
  // Row 0 is TDB_FIRST_TARGET_OPCODE. Null if the description states nothing of any result.
  const TdbInstrExtensions *instrs;
} TdbExtensionTables;

#endif

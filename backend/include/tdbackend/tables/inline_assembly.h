// The constraints and modifiers of inline assembly: td/tdgen/InlineAssembly.td.
#ifndef TDBACKEND_TABLES_INLINE_ASSEMBLY_H
#define TDBACKEND_TABLES_INLINE_ASSEMBLY_H

#include "tdbackend/tables/recipes.h"

// Where an operand is. Of those that a constraint allows, the first that fits is the best.
typedef enum TdbAsmPlace {
  TDB_ASM_NUMBER,
  TDB_ASM_SYMBOL,
  TDB_ASM_FLAG,
  TDB_ASM_REGISTER,
  TDB_ASM_REGISTER_PAIR,
  TDB_ASM_MEMORY,
  TDB_ASM_PLACE_COUNT,
} TdbAsmPlace;

// A code has a row for each def that lists it.
typedef struct TdbAsmConstraint {
  const char *code;
  TdbAsmPlace place;
  // Those to choose from, the two of a pair, or those that hold the flags.
  const TdbRegister *registers;
  uint16_t register_count;
  TdbExprId test;     // of a number, or of a symbol that is to be a memory operand's offset
  const char *wanted; // what the number's test asks, in words
  TdbClass reg_class; // of a memory operand's base, or of the result of `step`
  TdbRecipeId step;   // turns the flags into a number
  uint8_t offset_bits;
  bool is_address;
} TdbAsmConstraint;

// What follows the text of a modifier's part.
typedef enum TdbAsmHole {
  TDB_HOLE_END,
  TDB_HOLE_OPERAND, // of memory: the base
  TDB_HOLE_OFFSET,
  TDB_HOLE_REGISTER_NAME,
  TDB_HOLE_REGISTER_NUMBER,
} TdbAsmHole;

typedef struct TdbAsmPart {
  const char *text;
  TdbAsmHole hole;
} TdbAsmPart;

typedef struct TdbAsmModifier {
  char letter; // 0 for none
  TdbAsmPlace place;
  const TdbRegister *registers; // if there are none, any register fits as it is
  uint16_t register_count;
  TdbExprId guard, value;
  const TdbAsmPart *parts;
} TdbAsmModifier;

typedef struct TdbInlineAssemblyTables {
  const TdbAsmConstraint *constraints;
  const TdbAsmModifier *modifiers; // the last that fits counts
  uint32_t constraint_count, modifier_count;
} TdbInlineAssemblyTables;

#endif

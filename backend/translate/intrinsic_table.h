// The intrinsics that the translator knows, and the types that each takes.
#ifndef TRANSLATE_INTRINSIC_TABLE_H
#define TRANSLATE_INTRINSIC_TABLE_H

#include "input/ir/ir.h"

typedef enum IntrinsicKind {
  INTRINSIC_HINT,      // no code
  INTRINSIC_ZERO,      // a result that means nothing
  INTRINSIC_TRUE,      // what llc answers where no optimisation has decided
  INTRINSIC_IDENTITY,  // its first argument
  INTRINSIC_OPERATION, // `opcode` on the arguments but for a last flag
  INTRINSIC_COUNT_ZEROS,
  INTRINSIC_CLASSIFY,
  INTRINSIC_MULTIPLY_ADD,
  INTRINSIC_CANONICALIZE,
  INTRINSIC_CHOOSE_NUMBER, // `opcode`, unless just one input is a NaN
  INTRINSIC_FIRST_LANE,
  INTRINSIC_PARTIAL_REDUCTION,
  INTRINSIC_REDUCTION, // `opcode` across the lanes
  INTRINSIC_MATH,      // the C library's function of that name
  INTRINSIC_BLOCK_ACCESS,
  INTRINSIC_MASKED_ACCESS,
  INTRINSIC_LOAD_RELATIVE,
  INTRINSIC_OBJECT_SIZE,
  INTRINSIC_IS_CONSTANT,
  INTRINSIC_TRAP,
  INTRINSIC_CLEAR_CACHE,
  INTRINSIC_VA_START,
  INTRINSIC_VA_COPY,
  INTRINSIC_STACK_SAVE,
  INTRINSIC_STACK_RESTORE,
  INTRINSIC_FRAME_ADDRESS,
  INTRINSIC_RETURN_ADDRESS,
  INTRINSIC_THREAD_POINTER,
} IntrinsicKind;

// A signature has a letter for the result, then one for each argument.
//
//   i, f  the overloaded type: integers or floats, or a vector of them
//   I  any integers, with as many lanes as that type      T  i1 with as many
//   e  that type's lane       o  { it, T }      x  { it, I }        d  { it, it }
//   p  a pointer    n  an integer    b  i8    k  an integer constant   v  void
//   w  integers as wide as that type      P  pointers, with as many lanes
//   V  a vector of any length with that vector's lane type
//   a  any type, the same wherever it stands      *  any further arguments
typedef struct Intrinsic {
  const char *name; // without "llvm." and the types
  const char *signature;
  IntrinsicKind kind;
  TdbOpcode opcode;
} Intrinsic;

// By the full name. Null if it is unknown.
const Intrinsic *find_intrinsic(Text name);

bool fits_intrinsic(const Intrinsic *intrinsic, const IrInstr *call);

#endif

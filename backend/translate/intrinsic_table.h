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

// What a result or an argument must be. The first argument that is INTEGERS, FLOATS or ANY_TYPE
// sets the overloaded type, which is "it" below.
typedef enum __attribute__((packed)) Parameter {
  NO_PARAMETER, // as a result, void
  ANY_FURTHER,  // as many arguments as there are
  // It, which is a scalar or a vector; or which is anything with a size.
  INTEGERS,
  FLOATS,
  ANY_TYPE,
  // With as many lanes as it has.
  INTEGER_LANES,
  BIT_LANES,
  POINTER_LANES,
  INTEGERS_AS_WIDE,
  // Its lane, and a vector of any length with that lane.
  ITS_LANE,
  ANY_LENGTH,
  // { it, INTEGER_LANES } and { it, it }.
  WITH_INTEGERS,
  TWO_FLOATS,
  // Scalars.
  A_POINTER,
  AN_INTEGER,
  A_BYTE,
  A_CONSTANT, // an integer
} Parameter;

enum { MAX_PARAMETERS = 4 };

typedef struct IntrinsicSignature {
  Parameter result, parameters[MAX_PARAMETERS + 1];
} IntrinsicSignature;

typedef struct Intrinsic {
  const char *name; // without "llvm." and the types
  IntrinsicKind kind;
  TdbOpcode opcode;
  const IntrinsicSignature *signature; // null if it is that of `opcode`
} Intrinsic;

// By the full name: one of the translator's own, or one that an operation's entry names. Null if it
// is unknown.
const Intrinsic *find_intrinsic(Arena *arena, Text name);

bool fits_intrinsic(const Intrinsic *intrinsic, const IrInstr *call);

// The operation that an INTRINSIC_OPERATION is, given the flag with which it is called.
TdbOpcode called_operation(const Intrinsic *intrinsic, const IrInstr *call);

#endif

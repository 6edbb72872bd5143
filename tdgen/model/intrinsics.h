// The intrinsics that the description declares: td/tdgen/Intrinsics.td.
#ifndef TDGEN_MODEL_INTRINSICS_H
#define TDGEN_MODEL_INTRINSICS_H

#include "tdbackend/tables/intrinsics.h"
#include "tdgen/model/value_types.h"

enum { MAX_INTRINSIC_OPERANDS = TDB_MAX_INTRINSIC_RESULTS + TDB_MAX_INTRINSIC_ARGUMENTS };

typedef enum TypeRule {
  TYPE_FIXED,
  TYPE_POINTER,
  TYPE_ANY,
  // These follow from the type of another operand.
  TYPE_SAME,
  TYPE_EXTENDED,
  TYPE_TRUNCATED,
  TYPE_LANE,
} TypeRule;

typedef struct IntrinsicOperand {
  const Record *record;
  TypeRule rule;
  const ValueType *type; // of TYPE_FIXED and TYPE_POINTER
  uint8_t other;         // the operand that it follows from
  uint8_t address_space;
  bool is_overloaded, is_immediate;
} IntrinsicOperand;

typedef struct Intrinsic {
  const Record *record;
  const char *name; // "llvm.acme.add"
  TdbOpcode opcode;
  TdbInstrFlags flags;
  uint8_t result_count, argument_count;
  IntrinsicOperand operands[MAX_INTRINSIC_OPERANDS]; // results first
} Intrinsic;

// An intrinsic with a type for each operand. There is one for each that some pattern has.
typedef struct Overload {
  const Intrinsic *intrinsic;
  const char *name; // "llvm.acme.add.v8i16"
  TdbIntrinsicId id;
  const ValueType *types[MAX_INTRINSIC_OPERANDS];
} Overload;

typedef struct IntrinsicModel {
  ARRAY(Intrinsic) declared;
  ARRAY(const Overload *) overloads; // row n has the id n + 1
  NameMap ids;                       // by name
} IntrinsicModel;

void read_intrinsics(Model *model);
const Intrinsic *intrinsic_of(const Model *model, const Record *def);

static inline unsigned operand_count_of(const Intrinsic *intrinsic) {
  return (unsigned)intrinsic->result_count + intrinsic->argument_count;
}

// Whether the operand may have that type: by itself, and beside that of the one it follows from.
bool admits_type(const IntrinsicOperand *operand, const ValueType *type);
bool follows_from(const IntrinsicOperand *operand, const ValueType *type, const ValueType *other);

// `types` has one for each operand.
const Overload *intern_overload(Model *model, const Intrinsic *intrinsic,
                                const ValueType *const *types);
// Without its banks.
TdbIntrinsicOperand overload_operand(const Overload *overload, unsigned index);
// As LLVM IR spells what it returns: "void", "i64", "{ i8, i64 }".
const char *overload_results_text(Arena *arena, const Overload *overload);

#endif

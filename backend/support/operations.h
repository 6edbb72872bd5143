// What is known of the instructions that every target has. The build makes the table from
// td/tdgen/Operations.td, and the engine and tdgen share it.
#ifndef SUPPORT_OPERATIONS_H
#define SUPPORT_OPERATIONS_H

#include "support/signature.h"
#include "tdbackend/tables/instructions.h"

typedef enum OperationProperty {
  // td/tdgen/Signatures.td says what these mean.
  OPERATION_LEAF = 1 << 0,
  OPERATION_ATOMIC = 1 << 1,
  OPERATION_BLOCK_ACCESS = 1 << 2,
  OPERATION_DIVIDES = 1 << 3,
  OPERATION_SHIFTS = 1 << 4,
  OPERATION_FOLDED = 1 << 5,
  OPERATION_READS_UPPER_BITS = 1 << 6,
  OPERATION_MOVES_BITS_DOWN = 1 << 7,

  // These follow from the rest of an entry.
  OPERATION_PURE = 1 << 8,            // generic, with no effect but its results, and no phi
  OPERATION_RESIZES_INTEGER = 1 << 9, // an extension or a truncation
  OPERATION_RESIZES_FLOAT = 1 << 10,
  OPERATION_HAS_FLOATS = 1 << 11,
} OperationProperty;
typedef uint16_t OperationProperties;

// The constant i1 that some intrinsics take after their inputs.
typedef enum __attribute__((packed)) IntrinsicFlag {
  WITHOUT_FLAG,
  WITH_FALSE_FLAG,
  WITH_TRUE_FLAG,
} IntrinsicFlag;

// What passes ask of nearly every instruction stands in a small table of its own.
typedef struct OperationTraits {
  OperationProperties properties;
  KeyShape key;
  uint8_t keyed_input;
} OperationTraits;

typedef struct OperationInfo {
  IntrinsicFlag intrinsic_flag;
  // What an atomic update does to the memory, which is nothing for a plain exchange; or what a
  // reduction combines lanes with.
  TdbOpcode update;
  bool inverts_update;
  OperationSignature signature;
  // Its names in a description and in LLVM IR. Each may be null.
  const char *node, *instruction, *intrinsic, *reduction;
} OperationInfo;

extern const OperationTraits operation_traits[TDB_FIRST_TARGET_OPCODE];
extern const OperationInfo operation_table[TDB_FIRST_TARGET_OPCODE];
// The same instructions, in the form of a target's own. These list no operands.
extern const TdbInstrInfo common_instrs[TDB_FIRST_TARGET_OPCODE];

// False for an instruction of the target's.
static inline bool has_property(TdbOpcode opcode, OperationProperties any) {
  return opcode < TDB_FIRST_TARGET_OPCODE && operation_traits[opcode].properties & any;
}

// Whether selection replaces it.
static inline bool is_generic(TdbOpcode opcode) {
  return opcode >= TDB_FIRST_GENERIC_OPCODE && opcode < TDB_FIRST_TARGET_OPCODE;
}

// Whether its operands are those of an intrinsic that the description declares.
static inline bool calls_intrinsic(TdbOpcode opcode) {
  return opcode == TDB_G_INTRINSIC || opcode == TDB_G_INTRINSIC_READ_MEM ||
         opcode == TDB_G_INTRINSIC_W_SIDE_EFFECTS;
}

static inline const OperationSignature *signature_of(TdbOpcode opcode) {
  return &operation_table[opcode].signature;
}

// What a leaf holds, such as ROLE_SYMBOL. ROLE_NONE for any other instruction.
static inline OperandRole held_role(TdbOpcode opcode) {
  return has_property(opcode, OPERATION_LEAF) ? signature_of(opcode)->operands[1].role : ROLE_NONE;
}

// Of an explicit operand, where a repeated result counts once. Null if it has none there.
const OperandShape *operand_shape(TdbOpcode opcode, uint32_t index);

static inline OperandRole operand_role(TdbOpcode opcode, uint32_t index) {
  const OperandShape *shape = operand_shape(opcode, index);
  return shape ? shape->role : ROLE_NONE;
}

// TDB_NO_OPCODE if there is none.
TdbOpcode shared_opcode_named(const char *name);

#endif

// The operands of an instruction that every target has. td/tdgen/Signatures.td says the same things
// in a description's words.
#ifndef SUPPORT_SIGNATURE_H
#define SUPPORT_SIGNATURE_H

#include <stdbool.h>
#include <stdint.h>

enum { MAX_SIGNATURE_OPERANDS = 5 };

typedef enum __attribute__((packed)) OperandRole {
  ROLE_NONE,
  ROLE_VALUE,    // a virtual register with a type
  ROLE_REGISTER, // any register
  ROLE_NUMBER,
  ROLE_BIT_COUNT,
  ROLE_BIT_OFFSET,
  ROLE_CONDITION,
  ROLE_ORDERING,
  ROLE_SUB_INDEX,
  ROLE_LANE_ORDER, // see tdbackend/tables/vectors.h
  ROLE_BLOCK,
  ROLE_SYMBOL,
  ROLE_FRAME_OBJECT,
} OperandRole;

// What an operation takes a value's bits for.
typedef enum __attribute__((packed)) ValueReading {
  READS_ANY,
  READS_INTEGER,
  READS_FLOAT,
  READS_POINTER,
} ValueReading;

typedef enum __attribute__((packed)) LaneRule {
  LANES_SHARED, // those of operand 0
  LANES_SHARED_OR_NONE,
  LANES_NONE,
  LANES_ANY,
  LANES_SOME, // any number, but a vector
} LaneRule;

// Of a value's type to that of another operand.
typedef enum __attribute__((packed)) TypeRelation {
  RELATION_NONE,
  RELATION_SMALLER,
  RELATION_WITHIN, // smaller, or in machine IR of one size
  RELATION_PART,   // smaller, and with the operands of its type it fills the other
  RELATION_SAME_SIZE,
  RELATION_ELEMENT,
  RELATION_HALF_THE_LANES,
} TypeRelation;

typedef struct OperandShape {
  OperandRole role;
  ValueReading reading;
  LaneRule lanes;
  TypeRelation relation;
  uint8_t related;
  uint8_t same_as;     // the first operand of its type; its own number if there is no earlier
  uint16_t fixed_bits; // or 0
} OperandShape;

typedef struct OperationSignature {
  // As patterns and lowerings count them. What a leaf holds is one operand more.
  uint8_t result_count, input_count;
  // In MIR the last `repeated_inputs` may stand many times, and there are `least_inputs` or more.
  uint8_t repeated_inputs, least_inputs;
  bool repeats_result;
  OperandShape operands[MAX_SIGNATURE_OPERANDS]; // results first
} OperationSignature;

// What an operation's legality depends on, beside its opcode. See operation_key.h.
typedef enum __attribute__((packed)) KeyShape {
  KEY_NONE,       // it has no rules: it is always legal, or the engine always removes it
  KEY_RESULT,     // the result's size
  KEY_CONVERSION, // the same; the variant is the input's size group
  KEY_ACCESS,     // the accessed size; the variant is the address's size group, and whether atomic
  KEY_INPUT,      // the first input's size
  KEY_COMPARISON, // the same; the variant is the condition
  KEY_UNSIZED,    // as if of one bit
} KeyShape;

// Whether it stands in the instruction, and is in no register.
static inline bool is_immediate_shape(const OperandShape *operand) {
  return operand->role != ROLE_VALUE && operand->role != ROLE_REGISTER;
}

static inline bool is_smaller_shape(const OperandShape *operand) {
  return operand->relation == RELATION_SMALLER || operand->relation == RELATION_WITHIN ||
         operand->relation == RELATION_PART;
}

static inline const OperandShape *input_shape(const OperationSignature *signature, unsigned index) {
  return &signature->operands[signature->result_count + index];
}

#endif

// What the prelude's SDNodes say of each generic operation's operands.
#ifndef TDGEN_MODEL_OPERATION_SHAPES_H
#define TDGEN_MODEL_OPERATION_SHAPES_H

#include "support/operation_key.h"
#include "tdgen/model/fields.h"

enum { MAX_SHAPE_OPERANDS = TDB_MAX_INPUTS + 1 };

typedef struct OperandShape {
  uint8_t same_as;     // the first operand of its size; its own number if there is no earlier
  uint16_t fixed_bits; // or 0
  bool is_float, is_pointer, is_immediate;
  bool is_smaller; // than the other operand of a conversion
} OperandShape;

typedef struct OperationShape {
  const Record *node; // null if no SDNode names the opcode
  uint8_t result_count, input_count;
  OperandShape operands[MAX_SHAPE_OPERANDS]; // results first
} OperationShape;

// By opcode.
const OperationShape *read_operation_shapes(const Model *model);
// TDB_NO_OPCODE if the def, which may be null, is no SDNode of a generic operation.
TdbOpcode opcode_of_node(const Record *def);

// A bit for each TdbCondition of a CondCode or a Conditions. All ones for any other def.
uint32_t conditions_named(const Model *model, const Record *def);

// The operand whose size is a key's `input_bits`.
static inline unsigned keyed_input(TdbOpcode opcode, const OperationShape *shape) {
  return key_shape(opcode) == KEY_ACCESS ? 1 : shape->result_count;
}

#endif

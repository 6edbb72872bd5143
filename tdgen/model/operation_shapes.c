#include "tdgen/model/operation_shapes.h"

#include "tdgen/model/model.h"

TdbOpcode opcode_of_node(const Record *def) {
  const char *name =
      def && record_is_a(def, "SDNode") ? value_string(record_field(def, "Opcode")) : NULL;
  TdbOpcode opcode = name ? shared_opcode_named(name) : TDB_NO_OPCODE;
  return opcode >= TDB_G_PHI ? opcode : TDB_NO_OPCODE;
}

static void apply_constraint(const Model *model, OperationShape *shape, const Record *constraint) {
  int64_t last = shape->result_count + shape->input_count - 1;
  OperandShape *operand = &shape->operands[int_field(model, constraint, "OperandNum", 0, last)];
  operand->is_float |= record_is_a(constraint, "SDTCisFP");
  operand->is_pointer |= record_is_a(constraint, "SDTCisPtrTy");
  operand->is_immediate |= record_is_a(constraint, "SDTCisImmediate");
  operand->is_smaller |= record_is_a(constraint, "SDTCisOpSmallerThanOp");
  const ValueType *type = value_type_of(model, value_def(record_field(constraint, "VT")));
  if (type) operand->fixed_bits = (uint16_t)type->bits;
  if (record_is_a(constraint, "SDTCisSameAs"))
    *operand = shape->operands[int_field(model, constraint, "OtherOperandNum", 0, last)];
}

const OperationShape *read_operation_shapes(const Model *model) {
  OperationShape *shapes = NEW_ARRAY(model->arena, OperationShape, TDB_FIRST_TARGET_OPCODE);
  RecordList nodes = defs_derived_from(model->records, "SDNode");
  FOR_EACH (const Record *const, node, nodes) {
    TdbOpcode opcode = opcode_of_node(*node);
    const Record *profile = value_def(record_field(*node, "TypeProfile"));
    OperationShape *shape = &shapes[opcode];
    if (!opcode || !profile || shape->node) continue;
    shape->node = *node;
    shape->result_count = (uint8_t)opcode_result_count(model, opcode);
    shape->input_count = (uint8_t)int_field(model, profile, "NumOperands", 0,
                                            shape->result_count < 2 ? TDB_MAX_INPUTS : 2);
    for (unsigned i = 0; i < MAX_SHAPE_OPERANDS; i++) shape->operands[i].same_as = (uint8_t)i;
    RecordList constraints = def_list_field(model, profile, "Constraints");
    FOR_EACH (const Record *const, constraint, constraints)
      apply_constraint(model, shape, *constraint);
  }
  return shapes;
}

uint32_t conditions_named(const Model *model, const Record *def) {
  if (record_is_a(def, "CondCode"))
    return 1U << int_field(model, def, "Value", 0, TDB_CONDITION_COUNT - 1);
  if (!record_is_a(def, "Conditions")) return UINT32_MAX;
  uint32_t conditions = 0;
  RecordList members = def_list_field(model, def, "Members");
  FOR_EACH (const Record *const, member, members) conditions |= conditions_named(model, *member);
  return conditions;
}

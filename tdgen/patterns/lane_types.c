#include "tdgen/patterns/lane_types.h"

bool has_vectors(const SourceTree *tree) {
  FOR_EACH (const PatternNode, node, tree->nodes)
    if (is_vector_type(node->type)) return true;
  return false;
}

bool takes_vectors(TdbOpcode opcode) {
  switch (opcode) {
  case TDB_G_SELECT: // vselect takes its place
  case TDB_G_FCONSTANT:
  case TDB_G_EXTRACT:
  case TDB_G_MERGE_VALUES:
  case TDB_G_IS_FPCLASS: return false;
  default: return true;
  }
}

bool needs_vector(TdbOpcode opcode) {
  for (unsigned i = 0; i < MAX_SIGNATURE_OPERANDS; i++)
    if (signature_of(opcode)->operands[i].lanes == LANES_SOME) return true;
  return opcode == TDB_G_BITCAST || opcode == TDB_G_LOW_BITS;
}

bool is_lane_index(TdbOpcode opcode, unsigned operand) {
  return (opcode == TDB_G_EXTRACT_VECTOR_ELT || opcode == TDB_G_INSERT_VECTOR_ELT) &&
         operand == signature_of(opcode)->input_count;
}

// Relations

// A conversion of vectors takes as many lanes as the shorter has.
static bool is_alike(const ValueType *own, const ValueType *other) {
  return !own->lanes == !other->lanes;
}

bool has_narrower_lanes(const ValueType *own, const ValueType *other) {
  return is_alike(own, other) && lane_bits_of(own) < lane_bits_of(other);
}

static bool is_mask_of(const ValueType *own, const ValueType *other) {
  return own->lanes == other->lanes &&
         (!own->lanes || (own->bits == other->bits && is_integer_type(own)));
}

static bool is_lane_of(const ValueType *own, const ValueType *other) {
  return !own->is_opaque && other->lanes && own->bits == lane_bits_of(other) &&
         own->kind == other->kind;
}

static bool is_half_of(const ValueType *own, const ValueType *other) {
  return own->lanes && 2 * own->lanes == other->lanes && 2 * own->bits == other->bits &&
         own->kind == other->kind;
}

static bool is_cast_of(const ValueType *own, const ValueType *other) {
  return own->bits == other->bits && own->held != other->held;
}

static bool is_resized_copy_of(const ValueType *own, const ValueType *other) {
  return own->bits != other->bits && (own->lanes || other->lanes);
}

TypeRelationTest *lane_relation(TdbOpcode opcode, unsigned operand, unsigned *other) {
  const OperandShape *shape = &signature_of(opcode)->operands[operand];
  *other = shape->related;
  if (shape->same_as != operand) return NULL;
  if (shape->relation == RELATION_ELEMENT) return is_lane_of;
  if (shape->relation == RELATION_HALF_THE_LANES) return is_half_of;
  if (opcode == TDB_G_VSELECT) return operand ? is_mask_of : NULL;
  *other = 1;
  if (operand) return NULL;
  if (opcode == TDB_G_BITCAST) return is_cast_of;
  if (opcode == TDB_G_LOW_BITS) return is_resized_copy_of;
  if (key_shape(opcode) == KEY_COMPARISON) return is_mask_of;
  return key_shape(opcode) == KEY_CONVERSION ? is_alike : NULL;
}

// Bits

bool only_moves_bits(const SourceTree *tree, NodeId operation, NodeId value) {
  const PatternNode *node = node_at(tree, operation);
  switch (node->opcode) {
  case TDB_COPY:
  case TDB_G_AND:
  case TDB_G_OR:
  case TDB_G_XOR:
  case TDB_G_SELECT:
  case TDB_G_MERGE_VALUES:
  case TDB_G_BITCAST:
  case TDB_G_LOW_BITS:
  case TDB_G_HIGH_LANES:
  case TDB_G_CONCAT_VECTORS:
  case TDB_G_EXTRACT: return true;
  case TDB_G_LOAD: return value == operation;
  case TDB_G_STORE: return value == node->children[0];
  case TDB_G_CONSTANT:
    FOR_EACH (const PatternTest, test, tree->tests)
      if (test->kind == TEST_NUMBER && test->node == node->children[0])
        return test->number == 0 || test->number == -1;
    return false;
  default: return false;
  }
}

bool is_read_as_bits(const SourceTree *tree, NodeId id) {
  const PatternNode *node = node_at(tree, id);
  return node->kind != NODE_COMPLEX &&
         (node->kind != NODE_OPERATION || only_moves_bits(tree, id, id)) &&
         (id == ROOT_NODE || only_moves_bits(tree, node->parent, id));
}

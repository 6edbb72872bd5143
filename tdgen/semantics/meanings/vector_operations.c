#include "tdgen/semantics/meanings/vector_operations.h"

#include "support/operation_key.h"
#include "tdgen/patterns/lane_orders.h"
#include "tdgen/patterns/lane_types.h"
#include "tdgen/semantics/meanings/expressions.h"

// From the top down, which is how a concatenation is kept.
const Term *vector_term(Terms *terms, const Term *const *lanes, unsigned count) {
  const Term *vector = lanes[--count];
  while (count--) vector = concat_term(terms, vector, lanes[count]);
  return vector;
}

const Term *splat_term(Terms *terms, const Term *lane, unsigned bits) {
  const Term *vector = lane;
  while (size_of(vector) < bits) vector = concat_term(terms, vector, lane);
  return vector;
}

const Term *number_of_type(Terms *terms, const Term *number, const ValueType *type) {
  return splat_term(terms, sext_term(terms, number, lane_bits_of(type)), type->bits);
}

Operation operation_of_node(const SourceTree *tree, const PatternNode *node) {
  Operation operation = {.opcode = node->opcode,
                         .bits = node->type ? node->type->bits : 0,
                         .lane_bits = vector_lane_bits(node->type)};
  for (unsigned i = 0; i < node->child_count; i++) {
    const PatternNode *input = node_at(tree, node->children[i]);
    operation.input_lane_bits[i] = vector_lane_bits(input->type);
    if (input->order) operation.order = input->order;
  }
  return operation;
}

bool ignores_lanes(TdbOpcode opcode) {
  switch (opcode) {
  case TDB_COPY:
  case TDB_G_AND:
  case TDB_G_OR:
  case TDB_G_XOR:
  case TDB_G_SELECT:
  case TDB_G_EXTRACT:
  case TDB_G_MERGE_VALUES:
  case TDB_G_BITCAST:
  case TDB_G_LOW_BITS:
  case TDB_G_HIGH_LANES:
  case TDB_G_CONCAT_VECTORS: return true;
  default: return key_shape(opcode) == KEY_ACCESS;
  }
}

static bool has_lanes_of_its_own(TdbOpcode opcode) {
  return needs_vector(opcode) || opcode == TDB_G_SPLAT_VECTOR ||
         opcode == TDB_G_EXTRACT_VECTOR_ELT || opcode == TDB_G_INSERT_VECTOR_ELT;
}

static bool is_reduction(TdbOpcode opcode) {
  return operation_table[opcode].update && !has_property(opcode, OPERATION_ATOMIC);
}

bool works_on_lanes(const Operation *operation) {
  return !ignores_lanes(operation->opcode) &&
         (operation->lane_bits || operation->input_lane_bits[0] ||
          has_lanes_of_its_own(operation->opcode) || is_reduction(operation->opcode));
}

// Operations of scalars, on each lane

static unsigned input_lane_count(const Operation *operation, unsigned input) {
  return size_of(operation->inputs[input]) / operation->input_lane_bits[input];
}

static Operation on_whole_inputs(const Operation *operation) {
  Operation scalar = {operation->opcode, operation->lane_bits,
                      .has_rounding = operation->has_rounding, .rounding = operation->rounding};
  if (signature_of(operation->opcode)->operands[0].fixed_bits == 1) scalar.bits = 1;
  memcpy(scalar.inputs, operation->inputs, sizeof scalar.inputs);
  return scalar;
}

static Operation on_lane(Terms *terms, const Operation *operation, unsigned lane) {
  Operation scalar = on_whole_inputs(operation);
  for (unsigned i = 0; i < signature_of(operation->opcode)->input_count; i++)
    if (operation->input_lane_bits[i])
      scalar.inputs[i] = lane_term(terms, scalar.inputs[i], operation->input_lane_bits[i], lane);
  return scalar;
}

static const Term *compute_lane(TermBuilder *builder, const Operation *operation, unsigned lane) {
  Operation scalar = on_lane(builder->terms, operation, lane);
  return sext_term(builder->terms, apply_operation(builder, &scalar).values[0],
                   operation->lane_bits);
}

// Lanes that a number names

static const Term *is_below(Terms *terms, const Term *number, unsigned end) {
  if (bit_length(end) > size_of(number)) return truth_term(terms, true);
  return binary_term(terms, PRIMITIVE_ULT, number, number_term(terms, end, size_of(number)));
}

static const Term *is_number(Terms *terms, const Term *a, int64_t number) {
  return equal_term(terms, a, number_term(terms, number, size_of(a)));
}

// Of a number that names one. A shift is one term, where a choice among the lanes would be many.
static const Term *named_lane(Terms *terms, const Term *vector, unsigned lane_bits,
                              const Term *number) {
  unsigned bits = size_of(vector), count = bits / lane_bits;
  if (count == 1) return vector;
  number = zext_term(terms, number, ceiling_log2(count));
  if (is_constant(number))
    return lane_term(terms, vector, lane_bits, (unsigned)(number->value.words[0] % count));
  const Term *offset = binary_term(terms, PRIMITIVE_MUL, zext_term(terms, number, bits),
                                   number_term(terms, lane_bits, bits));
  return slice_term(terms, binary_term(terms, PRIMITIVE_SRL, vector, offset), 0, lane_bits);
}

static const Term *defined_where(TermBuilder *builder, const Term *truth, const Term *value) {
  return is_true(truth)
             ? value
             : select_term(builder->terms, truth, value, gap_term(builder, size_of(value)));
}

static const Term *extract_lane(TermBuilder *builder, const Term *vector, unsigned lane_bits,
                                const Term *number) {
  const Term *exists = is_below(builder->terms, number, size_of(vector) / lane_bits);
  return defined_where(builder, exists, named_lane(builder->terms, vector, lane_bits, number));
}

static const Term *zero_for_all_ones(Terms *terms, const Term *number, const Term *lane) {
  return select_term(terms, is_number(terms, number, -1), number_term(terms, 0, size_of(lane)),
                     lane);
}

typedef struct OrderScope {
  TermScope scope;
  const Term *operands[TDB_LANE_ORDER_CHOICE + 1];
} OrderScope;

static const Term *order_operand(const TermScope *scope, unsigned index) {
  return ((const OrderScope *)scope)->operands[index];
}

// The usual case, which needs no terms for the numbers.
static const Term *reorder_by_number(TermBuilder *builder, const Operation *operation, unsigned x) {
  const Term *lanes[MAX_WIDE_BITS];
  unsigned lane_bits = operation->lane_bits, count = operation->bits / lane_bits;
  if (first_missing_lane(builder->model, operation->order, count, x) < count)
    return gap_term(builder, operation->bits);
  for (unsigned i = 0; i < count; i++) {
    int64_t named = lane_named_by(builder->model, operation->order, count, x, i);
    lanes[i] = named < 0 ? number_term(builder->terms, 0, lane_bits)
                         : lane_term(builder->terms, operation->inputs[named / count], lane_bits,
                                     (unsigned)(named % count));
  }
  return vector_term(builder->terms, lanes, count);
}

static const Term *reorder_lanes(TermBuilder *builder, const Operation *operation) {
  Terms *terms = builder->terms;
  const Term *const *in = operation->inputs, *lanes[MAX_WIDE_BITS];
  unsigned lane_bits = operation->lane_bits, count = operation->bits / lane_bits;
  unsigned inputs = order_input_count(operation->order);
  if (is_constant(in[inputs]) && in[inputs]->value.words[0] < TDB_LANE_ORDER_CHOICES)
    return reorder_by_number(builder, operation, (unsigned)in[inputs]->value.words[0]);
  const Term *n = number_term(terms, count, EXPRESSION_BITS), *all_exist = truth_term(terms, true);
  OrderScope scope = {{builder->model, .operand = order_operand},
                      {[TDB_LANE_ORDER_COUNT] = n, [TDB_LANE_ORDER_CHOICE] = in[inputs]}};
  for (unsigned i = 0; i < count; i++) {
    scope.operands[TDB_LANE_ORDER_LANE] = number_term(terms, i, EXPRESSION_BITS);
    const Term *number = term_of_expression(&scope.scope, operation->order->lane);
    const Term *exists = is_below(terms, number, inputs * count);
    all_exist = and_term(terms, all_exist, or_term(terms, exists, is_number(terms, number, -1)));
    const Term *lane = named_lane(terms, in[0], lane_bits, number);
    if (inputs > 1) {
      const Term *rest = binary_term(terms, PRIMITIVE_SUB, number, n);
      lane = select_term(terms, is_below(terms, number, count), lane,
                         named_lane(terms, in[1], lane_bits, rest));
    }
    lanes[i] = zero_for_all_ones(terms, number, lane);
  }
  return defined_where(builder, all_exist, vector_term(terms, lanes, count));
}

// Vectors

static const Term *choose_by_mask(TermBuilder *builder, const Term *const *in) {
  Terms *terms = builder->terms;
  const Term *is_set = sign_of(terms, in[0]);
  const Term *is_mask = equal_term(terms, in[0], sext_term(terms, is_set, size_of(in[0])));
  return defined_where(builder, is_mask, select_term(terms, is_set, in[1], in[2]));
}

static const Term *result_lane(TermBuilder *builder, const Operation *operation, unsigned lane) {
  Terms *terms = builder->terms;
  const Term *const *in = operation->inputs;
  unsigned lane_bits = operation->lane_bits;
  switch (operation->opcode) {
  case TDB_G_VSELECT: return choose_by_mask(builder, on_lane(terms, operation, lane).inputs);
  case TDB_G_INSERT_VECTOR_ELT: {
    const Term *value = lane_term(terms, in[0], lane_bits, lane);
    if (bit_length(lane) <= size_of(in[2]))
      value = select_term(terms, is_number(terms, in[2], lane), in[1], value);
    return defined_where(builder, is_below(terms, in[2], operation->bits / lane_bits), value);
  }
  case TDB_G_LOOK_UP_LANES: {
    const Term *number = lane_term(terms, in[1], lane_bits, lane);
    return zero_for_all_ones(terms, number, extract_lane(builder, in[0], lane_bits, number));
  }
  default: return compute_lane(builder, operation, lane);
  }
}

// A conversion has no more than its input.
static unsigned defined_lane_count(const Operation *operation) {
  unsigned count = operation->bits / operation->lane_bits;
  for (unsigned i = 0; i < signature_of(operation->opcode)->input_count; i++)
    if (operation->input_lane_bits[i] && input_lane_count(operation, i) < count)
      count = input_lane_count(operation, i);
  return count;
}

static const Term *apply_to_each_lane(TermBuilder *builder, const Operation *operation) {
  const Term *lanes[MAX_WIDE_BITS];
  unsigned count = defined_lane_count(operation);
  unsigned spare_bits = operation->bits - count * operation->lane_bits;
  for (unsigned i = 0; i < count; i++) lanes[i] = result_lane(builder, operation, i);
  if (spare_bits) lanes[count++] = gap_term(builder, spare_bits);
  return vector_term(builder->terms, lanes, count);
}

// Scalars from vectors

static const Term *gather_signs(Terms *terms, const Operation *operation) {
  const Term *signs[MAX_WIDE_BITS];
  unsigned count = input_lane_count(operation, 0), lane_bits = operation->input_lane_bits[0];
  for (unsigned i = 0; i < count; i++)
    signs[i] = slice_term(terms, operation->inputs[0], (i + 1) * lane_bits - 1, 1);
  return zext_term(terms, vector_term(terms, signs, count), operation->bits);
}

// Neighbours first, as instructions that add pairs do.
static const Term *reduce_lanes(TermBuilder *builder, const Operation *operation, unsigned first,
                                unsigned count) {
  if (count == 1) return lane_term(builder->terms, operation->inputs[0], operation->bits, first);
  Operation pair = {operation_table[operation->opcode].update, .bits = operation->bits};
  pair.inputs[0] = reduce_lanes(builder, operation, first, count / 2);
  pair.inputs[1] = reduce_lanes(builder, operation, first + count / 2, count - count / 2);
  return apply_operation(builder, &pair).values[0];
}

// All of them

static bool has_whole_lanes(unsigned bits, unsigned lane_bits) {
  return lane_bits && bits % lane_bits == 0;
}

// Only the sizes of the inputs matter here, so stand-ins serve for their lanes.
static bool exists_for_a_lane(const Operation *operation) {
  const OperationSignature *signature = signature_of(operation->opcode);
  Operation scalar = on_whole_inputs(operation);
  Term lanes[COUNT_OF(scalar.inputs)] = {0};
  for (unsigned i = 0; i < signature->input_count; i++) {
    if (is_immediate_shape(input_shape(signature, i))) continue;
    lanes[i].computation.bits = (uint16_t)operation->input_lane_bits[i];
    scalar.inputs[i] = &lanes[i];
  }
  return signature->result_count == 1 && operation_exists(&scalar);
}

bool vector_operation_exists(const Operation *operation) {
  TdbOpcode opcode = operation->opcode;
  const OperationSignature *signature = signature_of(opcode);
  for (unsigned i = 0; i < signature->input_count; i++)
    if (operation->input_lane_bits[i] &&
        !has_whole_lanes(size_of(operation->inputs[i]), operation->input_lane_bits[i]))
      return false;
  if (opcode == TDB_G_LANE_SIGNS)
    return operation->input_lane_bits[0] && input_lane_count(operation, 0) <= operation->bits;
  if (opcode == TDB_G_EXTRACT_VECTOR_ELT || is_reduction(opcode))
    return operation->input_lane_bits[0] == operation->bits;
  if (!has_whole_lanes(operation->bits, operation->lane_bits)) return false;
  switch (opcode) {
  case TDB_G_SPLAT_VECTOR: return size_of(operation->inputs[0]) == operation->lane_bits;
  case TDB_G_INSERT_VECTOR_ELT: return size_of(operation->inputs[1]) == operation->lane_bits;
  case TDB_G_VSELECT:
    return size_of(operation->inputs[0]) == operation->bits &&
           operation->input_lane_bits[0] == operation->lane_bits;
  default: return has_lanes_of_its_own(opcode) || exists_for_a_lane(operation);
  }
}

const Term *apply_vector_operation(TermBuilder *builder, const Operation *operation) {
  const Term *const *in = operation->inputs;
  if (moves_lanes(operation->opcode)) return reorder_lanes(builder, operation);
  if (is_reduction(operation->opcode))
    return reduce_lanes(builder, operation, 0, input_lane_count(operation, 0));
  switch (operation->opcode) {
  case TDB_G_SPLAT_VECTOR: return splat_term(builder->terms, in[0], operation->bits);
  case TDB_G_EXTRACT_VECTOR_ELT: return extract_lane(builder, in[0], operation->bits, in[1]);
  case TDB_G_LANE_SIGNS: return gather_signs(builder->terms, operation);
  default: return apply_to_each_lane(builder, operation);
  }
}

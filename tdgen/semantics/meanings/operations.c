// The operations of integers, memory and control, and those that have a Meaning.
#include "tdgen/semantics/meanings/operations.h"

#include "support/conditions.h"
#include "tdgen/semantics/meanings/definitions.h"
#include "tdgen/semantics/meanings/vector_operations.h"

static bool has_size_for(const OperandShape *shape, unsigned bits) {
  if (shape->fixed_bits) return bits == shape->fixed_bits;
  return bits && bits <= MAX_WIDE_BITS && (shape->reading != READS_FLOAT || fraction_bits(bits));
}

bool operation_exists(const Operation *operation) {
  if (works_on_lanes(operation)) return vector_operation_exists(operation);
  TdbOpcode opcode = operation->opcode;
  const OperationSignature *signature = signature_of(opcode);
  unsigned sizes[MAX_SIGNATURE_OPERANDS] = {operation->bits, 1};
  for (unsigned i = 0; i < signature->input_count; i++)
    sizes[signature->result_count + i] = size_of(operation->inputs[i]);
  for (unsigned i = 0; i < signature->result_count + signature->input_count; i++) {
    const OperandShape *shape = &signature->operands[i];
    if (!is_immediate_shape(shape) &&
        (!has_size_for(shape, sizes[i]) || sizes[i] != sizes[shape->same_as]))
      return false;
  }
  switch (opcode) {
  case TDB_G_ICMP:
  case TDB_G_FCMP:
    return is_constant(operation->inputs[2]) &&
           condition_has_meaning(operation->inputs[2]->value.words[0], opcode == TDB_G_FCMP);
  case TDB_G_BSWAP: return sizes[0] % 8 == 0;
  case TDB_G_CONCAT_VECTORS:
  case TDB_G_MERGE_VALUES: return sizes[0] == 2 * sizes[1];
  case TDB_G_HIGH_LANES: return 2 * sizes[0] == sizes[1];
  case TDB_G_EXTRACT: return sizes[0] <= sizes[1];
  case TDB_G_BITCAST: return sizes[0] == sizes[1];
  default: return true;
  }
}

// Integers

static const Term *compare_integers(Terms *terms, TdbCondition condition, const Term *a,
                                    const Term *b) {
  switch (condition) {
  case TDB_SETEQ: return equal_term(terms, a, b);
  case TDB_SETLT: return binary_term(terms, PRIMITIVE_SLT, a, b);
  case TDB_SETULT: return binary_term(terms, PRIMITIVE_ULT, a, b);
  case TDB_SETGT:
  case TDB_SETUGT: return compare_integers(terms, swapped_condition(condition), b, a);
  default:
    return not_term(terms, compare_integers(terms, inverse_condition(condition, false), a, b));
  }
}

static const Term *is_number(Terms *terms, const Term *a, int64_t number) {
  return equal_term(terms, a, number_term(terms, number, size_of(a)));
}

static const Term *is_least_number(Terms *terms, const Term *a) {
  unsigned bits = size_of(a);
  const Term *least =
      inserted_term(terms, number_term(terms, 0, bits), bits - 1, truth_term(terms, true));
  return equal_term(terms, a, least);
}

static const Term *is_undefined_by_properties(TermBuilder *builder, const Operation *operation) {
  Terms *terms = builder->terms;
  TdbOpcode opcode = operation->opcode;
  const Term *a = operation->inputs[0], *b = operation->inputs[1];
  if (has_property(opcode, OPERATION_SHIFTS))
    return compare_integers(terms, TDB_SETUGT, b, number_term(terms, size_of(b) - 1, size_of(b)));
  if (!has_property(opcode, OPERATION_DIVIDES)) return truth_term(terms, false);
  const Term *fails = is_number(terms, b, 0);
  if (opcode == TDB_G_SDIV || opcode == TDB_G_SREM) {
    const Term *is_least = is_least_number(terms, a);
    fails = or_term(terms, fails, and_term(terms, is_least, is_number(terms, b, -1)));
  }
  builder->divides_badly = or_term(terms, builder->divides_badly, fails);
  return fails;
}

static const Term *extend_with_gap(TermBuilder *builder, const Term *a, unsigned bits) {
  return bits <= size_of(a) ? slice_term(builder->terms, a, 0, bits)
                            : concat_term(builder->terms, gap_term(builder, bits - size_of(a)), a);
}

static const Term *extend_low_bits(Terms *terms, const Term *a, const Term *count) {
  unsigned bits = size_of(a);
  const Term *whole = number_term(terms, bits, bits);
  const Term *spare = binary_term(terms, PRIMITIVE_SUB, whole, zext_term(terms, count, bits));
  return binary_term(terms, PRIMITIVE_SRA, binary_term(terms, PRIMITIVE_SHL, a, spare), spare);
}

static const Term *apply_integer_operation(TermBuilder *builder, const Operation *operation) {
  Terms *terms = builder->terms;
  const Term *const *in = operation->inputs;
  unsigned bits = operation->bits;
  Primitive primitive = primitive_of(operation->opcode);
  if (primitive) return primitive_term(terms, (Computation){primitive, .bits = (uint16_t)bits}, in);
  switch (operation->opcode) {
  case TDB_COPY:
  case TDB_G_BITCAST: return in[0];
  case TDB_G_ICMP:
    return compare_integers(terms, (TdbCondition)in[2]->value.words[0], in[0], in[1]);
  case TDB_G_SELECT: return select_term(terms, in[0], in[1], in[2]);
  case TDB_G_TRUNC:
  case TDB_G_LOW_BITS:
  case TDB_G_ANYEXT: return extend_with_gap(builder, in[0], bits);
  case TDB_G_ZEXT: return zext_term(terms, in[0], bits);
  case TDB_G_SEXT: return sext_term(terms, in[0], bits);
  case TDB_G_SEXT_INREG: return extend_low_bits(terms, in[0], in[1]);
  case TDB_G_EXTRACT:
    return zext_term(
        terms, binary_term(terms, PRIMITIVE_SRL, in[0], zext_term(terms, in[1], size_of(in[0]))),
        bits);
  case TDB_G_HIGH_LANES: return slice_term(terms, in[0], bits, bits);
  case TDB_G_CONCAT_VECTORS:
  case TDB_G_MERGE_VALUES: return concat_term(terms, in[1], in[0]);
  default: return NULL;
  }
}

// Memory and control

const Term *ordering_among(Terms *terms, const Term *ordering, unsigned orderings) {
  enum { MASK_BITS = 1 << ORDERING_BITS };
  const Term *mask = number_term(terms, orderings, MASK_BITS);
  return slice_term(
      terms, binary_term(terms, PRIMITIVE_SRL, mask, zext_term(terms, ordering, MASK_BITS)), 0, 1);
}

static const Term *orders_of_fence(Terms *terms, const Term *ordering) {
  static const struct {
    unsigned orderings, orders;
  } NEEDS[] = {{ACQUIRING, LOAD_LOAD | LOAD_STORE},
               {RELEASING, LOAD_STORE | STORE_STORE},
               {SEQUENTIAL, STORE_LOAD}};
  const Term *none = number_term(terms, 0, ACCESS_ORDER_BITS), *orders = none;
  for (size_t i = 0; i < COUNT_OF(NEEDS); i++) {
    const Term *applies = ordering_among(terms, ordering, NEEDS[i].orderings);
    const Term *needed = number_term(terms, NEEDS[i].orders, ACCESS_ORDER_BITS);
    orders = or_term(terms, orders, select_term(terms, applies, needed, none));
  }
  return orders;
}

static const Term *update_memory(TermBuilder *builder, const Operation *operation) {
  Terms *terms = builder->terms;
  const Term *const *in = operation->inputs;
  Effect access = {EFFECT_LOAD, .address = in[0], .atomicity = INDIVISIBLE};
  const Term *old = perform_effect(builder, access, operation->bits);
  const OperationInfo *info = &operation_table[operation->opcode];
  access.kind = EFFECT_STORE;
  access.value = in[1];
  if (operation->opcode == TDB_G_ATOMIC_CMPXCHG) {
    access.guard = equal_term(terms, old, in[1]);
    access.value = in[2];
  } else if (info->update) {
    Operation update = {info->update, operation->bits, .inputs = {old, in[1]}};
    access.value = apply_operation(builder, &update).values[0];
    if (info->inverts_update) access.value = not_term(terms, access.value);
  }
  perform_effect(builder, access, 0);
  return old;
}

// An access is as wide as its value, rounded up to bytes.
static const Term *load_value(TermBuilder *builder, const Term *address, unsigned bits) {
  Effect load = {EFFECT_LOAD, .address = address};
  return slice_term(builder->terms, perform_effect(builder, load, 8 * whole_bytes(bits)), 0, bits);
}

static Effect effect_of(TermBuilder *builder, const Operation *operation) {
  Terms *terms = builder->terms;
  const Term *const *in = operation->inputs;
  switch (operation->opcode) {
  case TDB_G_STORE:
    return (Effect){EFFECT_STORE, .address = in[1],
                    .value = extend_with_gap(builder, in[0], 8 * whole_bytes(size_of(in[0])))};
  case TDB_G_FENCE:
    return (Effect){EFFECT_FENCE,
                    .orders = orders_of_fence(terms, zext_term(terms, in[0], ORDERING_BITS))};
  case TDB_G_BRCOND:
    return (Effect){EFFECT_JUMP, .guard = slice_term(terms, in[0], 0, 1), .address = in[1]};
  case TDB_G_BR:
  case TDB_G_BRINDIRECT:
  case TDB_G_CALL:
  case TDB_G_TAIL_CALL: return (Effect){EFFECT_JUMP, .address = in[0]};
  case TDB_G_TRAP:
  case TDB_G_DEBUGTRAP: return (Effect){.kind = EFFECT_TRAP};
  default: return (Effect){EFFECT_EXTERNAL, .name = operation_table[operation->opcode].node};
  }
}

// All of them

static const Term *apply_primitive(TermBuilder *builder, const Operation *operation) {
  if (operation->opcode == TDB_G_LOAD)
    return load_value(builder, operation->inputs[0], operation->bits);
  if (has_property(operation->opcode, OPERATION_ATOMIC)) return update_memory(builder, operation);
  return has_property(operation->opcode, OPERATION_HAS_FLOATS)
             ? apply_float_operation(builder, operation)
             : apply_integer_operation(builder, operation);
}

OperationResults apply_operation(TermBuilder *builder, const Operation *operation) {
  if (works_on_lanes(operation))
    return (OperationResults){{apply_vector_operation(builder, operation)}};
  Terms *terms = builder->terms;
  unsigned result_count = signature_of(operation->opcode)->result_count;
  if (!result_count) {
    perform_effect(builder, effect_of(builder, operation), 0);
    return (OperationResults){0};
  }
  const Term *undefined = is_undefined_by_properties(builder, operation);
  OperationResults results = {{apply_primitive(builder, operation)}};
  if (!results.values[0]) results = apply_definition(builder, operation);
  undefined = or_term(terms, undefined, is_undefined_by_definition(builder, operation));
  for (unsigned i = 0; i < result_count; i++) {
    unsigned bits = i ? 1 : operation->bits;
    if (!results.values[i])
      results.values[i] = unknown_term(builder, "an operation that has no Meaning", bits);
    if (!is_false(undefined))
      results.values[i] = select_term(terms, undefined, gap_term(builder, bits), results.values[i]);
  }
  return results;
}

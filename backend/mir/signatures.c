#include "mir/signatures.h"

bool bind_type(BoundTypes *bound, const OperandShape *operand, Type type) {
  if (bound->counts[operand->same_as]++) return same_type(bound->types[operand->same_as], type);
  bound->types[operand->same_as] = type;
  return true;
}

static const char *unmet_lanes(LaneRule rule, Type type, Type first) {
  switch (rule) {
  case LANES_SHARED:
    if (type.lanes == first.lanes) return NULL;
    return first.lanes ? "as many lanes in each operand" : "scalars";
  case LANES_SHARED_OR_NONE:
    return !type.lanes || type.lanes == first.lanes ? NULL : "a condition for each lane";
  case LANES_NONE: return type.lanes ? "a scalar where it has a vector" : NULL;
  case LANES_SOME: return type.lanes ? NULL : "a vector where it has a scalar";
  case LANES_ANY: break;
  }
  return NULL;
}

static const char *unmet_relation(const OperationSignature *signature, const BoundTypes *bound,
                                  unsigned index) {
  const OperandShape *operand = &signature->operands[index];
  unsigned other_index = signature->operands[operand->related].same_as;
  Type type = bound->types[index], other = bound->types[other_index];
  uint64_t count = bound->counts[index];
  switch (operand->relation) {
  case RELATION_NONE: break;
  case RELATION_SMALLER:
    if (total_bits(type) < total_bits(other)) return NULL;
    return index ? "a wider result" : "a narrower result";
  case RELATION_WITHIN:
    return total_bits(type) <= total_bits(other) ? NULL : "a result no wider than its input";
  case RELATION_PART:
    return count * total_bits(type) == total_bits(other) ? NULL : "parts that fill the whole";
  case RELATION_SAME_SIZE:
    return total_bits(type) == total_bits(other) ? NULL : "types of one size";
  case RELATION_HALF_THE_LANES:
    return same_type(with_lanes(type, 2U * type.lanes), other) ? NULL : "a vector and its half";
  case RELATION_ELEMENT:
    if (!other.lanes || !same_type(type, scalar(other.bits))) return "a vector and its element";
    return !signature->repeated_inputs || count == other.lanes ? NULL : "an element for each lane";
  }
  return NULL;
}

const char *unmet_type_rule(const OperationSignature *signature, const BoundTypes *bound) {
  for (unsigned i = 0; i < MAX_SIGNATURE_OPERANDS; i++) {
    const OperandShape *operand = &signature->operands[i];
    if (!bound->counts[i]) continue;
    // Of a choice, the lowest bit counts.
    if (operand->fixed_bits && operand->fixed_bits != bound->types[i].bits &&
        operand->lanes != LANES_SHARED_OR_NONE)
      return i < signature->result_count ? "a result of its fixed size"
                                         : "an input of its fixed size";
    const char *unmet = unmet_lanes(operand->lanes, bound->types[i], bound->types[0]);
    if (!unmet) unmet = unmet_relation(signature, bound, i);
    if (unmet) return unmet;
  }
  return NULL;
}

// Taking vectors apart and putting them together, without yet asking what that costs.
#include "passes/generic/legalizer/vectors/vectors.h"

Type part_type(const Rewriter *rewriter, Type type) {
  if (type.lanes < 2 || type.bits != rounded_size(type.bits) || type.bits > 64) return (Type){0};
  unsigned size = 0;
  FOR_EACH (const unsigned, held, vector_unit(rewriter->function)->sizes)
    if (*held > type.bits && size < total_bits(type)) size = *held;
  return size ? vector_of(size / type.bits, type.bits) : (Type){0};
}

static const Instr *wrapper_of(const Rewriter *rewriter, Register vector) {
  const Instr *def = def_of(rewriter->function, vector);
  if (!def || (def->opcode != TDB_G_CONCAT_VECTORS && def->opcode != TDB_G_BUILD_VECTOR))
    fail_in(rewriter->function, rewriter->at.source, "a vector cannot be held in a register");
  return def;
}

Register part_of(Rewriter *rewriter, Register vector, unsigned index) {
  if (is_part(rewriter, type_at(rewriter, vector))) return vector;
  return wrapper_of(rewriter, vector)->operands[1 + index].reg;
}

Register emit_from_list(Rewriter *rewriter, TdbOpcode opcode, Type type, const Register *inputs,
                        uint32_t count) {
  Function *function = rewriter->function;
  Register vector = new_value(function, type);
  Instr *instr = new_instr(function, opcode, 1 + count);
  instr->operands[0] = def_operand(vector);
  for (uint32_t i = 0; i < count; i++)
    instr->operands[1 + i] = use_operand(inputs[i] ? inputs[i] : emit_undef(rewriter, type.bits));
  instr->source = rewriter->at.source;
  insert_instr(function, rewriter->at.block, rewriter->at.before, instr);
  PUSH(function->arena, rewriter->maybe_dead, instr);
  return vector;
}

Register emit_wrapper(Rewriter *rewriter, TdbOpcode opcode, Type type, const Register *inputs,
                      uint32_t count) {
  Register vector = emit_from_list(rewriter, opcode, type, inputs, count);
  PUSH(rewriter->function->arena, legalizer_of(rewriter)->illegal_if_used, vector);
  return vector;
}

Register join_parts(Rewriter *rewriter, Type type, const Register *parts) {
  if (is_part(rewriter, type)) return parts[0];
  return emit_wrapper(rewriter, TDB_G_CONCAT_VECTORS, type, parts,
                      group_count(type.lanes, type_at(rewriter, parts[0]).lanes));
}

// Lanes

bool is_number(const Rewriter *rewriter, Register value, int64_t *number) {
  const Instr *def = def_of(rewriter->function, value);
  if (!def || (def->opcode != TDB_G_CONSTANT && def->opcode != TDB_G_FCONSTANT)) return false;
  *number = def->operands[1].value;
  return true;
}

Register source_of_lane(const Rewriter *rewriter, Register value, unsigned *lane) {
  const Instr *def = def_if(rewriter, value, TDB_G_EXTRACT_VECTOR_ELT);
  int64_t index;
  if (!def || !constant_in(rewriter, def->operands[2].reg, &index)) return NO_REGISTER;
  *lane = (unsigned)index;
  return def->operands[1].reg;
}

static Register lane_of_part(Rewriter *rewriter, Register part, unsigned lane) {
  Type type = type_at(rewriter, part);
  const Instr *def = def_of(rewriter->function, part);
  TdbOpcode opcode = def ? def->opcode : TDB_NO_OPCODE;
  if (opcode == TDB_G_IMPLICIT_DEF) return NO_REGISTER;
  if (opcode == TDB_G_CONSTANT) return emit_constant(rewriter, type.bits, def->operands[1].value);
  if (opcode == TDB_G_SPLAT_VECTOR) return def->operands[1].reg;
  if (type.bits > rewriter->legality->widest_integer) {
    Register halves = emit_cast(rewriter, part, vector_of(2U * type.lanes, type.bits / 2U));
    Register low = lane_of(rewriter, halves, 2 * lane);
    return emit_pair(rewriter, low, lane_of(rewriter, halves, 2 * lane + 1));
  }
  legalizer_of(rewriter)->has_loose_lanes = true;
  return EMIT_AS_IS(rewriter, TDB_G_EXTRACT_VECTOR_ELT, scalar(type.bits), use_operand(part),
                    use_operand(emit_constant(rewriter, 32, lane)));
}

Register lane_if_defined(Rewriter *rewriter, Register vector, unsigned lane) {
  Type type = type_at(rewriter, vector), part = part_type(rewriter, type);
  Register mask = mask_behind(rewriter, vector);
  if (mask) return emit_extract(rewriter, 1, lane_of(rewriter, mask, lane), 0);
  if (part.lanes) {
    vector = part_of(rewriter, vector, lane / part.lanes);
    lane %= part.lanes;
    if (!def_if(rewriter, vector, TDB_G_BUILD_VECTOR)) return lane_of_part(rewriter, vector, lane);
  }
  Register value = wrapper_of(rewriter, vector)->operands[1 + lane].reg;
  return def_if(rewriter, value, TDB_G_IMPLICIT_DEF) ? NO_REGISTER : value;
}

Register lane_of(Rewriter *rewriter, Register vector, unsigned lane) {
  Register value = lane_if_defined(rewriter, vector, lane);
  return value ? value : emit_constant(rewriter, bits_of(rewriter, vector), 0);
}

// The part whose lanes these are, in their own places; or NO_REGISTER.
static Register whole_source(const Rewriter *rewriter, Type type, const Register *lanes) {
  Register whole = NO_REGISTER;
  for (unsigned i = 0, lane; i < type.lanes; i++) {
    if (!lanes[i]) continue;
    Register source = source_of_lane(rewriter, lanes[i], &lane);
    if (!source || lane != i || (whole && whole != source)) return NO_REGISTER;
    whole = source;
  }
  return whole && same_type(type_at(rewriter, whole), type) ? whole : NO_REGISTER;
}

// Lanes that are all undefined count as zeros, so that their readers agree.
static bool are_one_number(const Rewriter *rewriter, const Register *lanes, unsigned count,
                           int64_t *number) {
  bool is_known = false;
  *number = 0;
  for (unsigned i = 0; i < count; i++) {
    int64_t own;
    if (!lanes[i]) continue;
    if (!is_number(rewriter, lanes[i], &own) || (is_known && own != *number)) return false;
    *number = own;
    is_known = true;
  }
  return true;
}

static Register build_part(Rewriter *rewriter, Type type, const Register *given, unsigned count) {
  Register lanes[MAX_VECTOR_BYTES] = {0};
  memcpy(lanes, given, (count < type.lanes ? count : type.lanes) * sizeof *lanes);
  int64_t number;
  if (are_one_number(rewriter, lanes, type.lanes, &number))
    return EMIT_AS_IS(rewriter, TDB_G_CONSTANT, type, immediate_operand(number));
  Register whole = whole_source(rewriter, type, lanes);
  if (whole) return whole;
  legalizer_of(rewriter)->has_loose_lanes = true;
  return emit_wrapper(rewriter, TDB_G_BUILD_VECTOR, type, lanes, type.lanes);
}

Register build_vector(Rewriter *rewriter, Type type, const Register *lanes) {
  Type part = part_type(rewriter, type);
  if (!part.lanes) return emit_wrapper(rewriter, TDB_G_BUILD_VECTOR, type, lanes, type.lanes);
  Register *parts = new_lanes(rewriter, group_count(type.lanes, part.lanes));
  for (unsigned first = 0; first < type.lanes; first += part.lanes)
    parts[first / part.lanes] = build_part(rewriter, part, lanes + first, type.lanes - first);
  return join_parts(rewriter, type, parts);
}

Register spread(Rewriter *rewriter, Register value, unsigned lanes) {
  Register *all = new_lanes(rewriter, lanes);
  for (unsigned i = 0; i < lanes; i++) all[i] = value;
  return build_vector(rewriter, vector_of(lanes, bits_of(rewriter, value)), all);
}

Register take_lanes(Rewriter *rewriter, Register vector, unsigned first, unsigned count,
                    unsigned length) {
  Type source = type_at(rewriter, vector), type = with_lanes(source, length);
  if (same_type(part_type(rewriter, source), type) && first % length == 0)
    return part_of(rewriter, vector, first / length);
  Register *lanes = new_lanes(rewriter, length);
  for (unsigned i = 0; i < count && first + i < source.lanes; i++)
    lanes[i] = lane_if_defined(rewriter, vector, first + i);
  return build_vector(rewriter, type, lanes);
}

Register join_lanes(Rewriter *rewriter, Type type, const Register *pieces, unsigned count) {
  Type part = part_type(rewriter, type);
  if (same_type(part, type_at(rewriter, pieces[0])) && (count == part.lanes || count >= type.lanes))
    return join_parts(rewriter, type, pieces);
  Register *lanes = new_lanes(rewriter, type.lanes);
  for (unsigned i = 0; i < type.lanes; i++)
    lanes[i] = lane_if_defined(rewriter, pieces[i / count], i % count);
  return build_vector(rewriter, type, lanes);
}

// Vectors with one value in every lane

static unsigned part_count(const Rewriter *rewriter, Register vector) {
  Type type = type_at(rewriter, vector), part = part_type(rewriter, type);
  return part.lanes ? group_count(type.lanes, part.lanes) : 0;
}

bool is_uniform_number(Rewriter *rewriter, Register vector, int64_t *number) {
  unsigned count = part_count(rewriter, vector);
  for (unsigned i = 0; i < count; i++) {
    int64_t own;
    if (!constant_in(rewriter, part_of(rewriter, vector, i), &own) || (i && own != *number))
      return false;
    *number = own;
  }
  return count;
}

Register spread_scalar(Rewriter *rewriter, Register vector) {
  Register value = NO_REGISTER;
  for (unsigned i = 0, count = part_count(rewriter, vector); i < count; i++) {
    const Instr *def = def_if(rewriter, part_of(rewriter, vector, i), TDB_G_BUILD_VECTOR);
    if (!def) return NO_REGISTER;
    for (uint32_t lane = 1; lane < def->operand_count; lane++) {
      Register own = def->operands[lane].reg;
      if (def_if(rewriter, own, TDB_G_IMPLICIT_DEF)) continue;
      if (value && own != value) return NO_REGISTER;
      value = own;
    }
  }
  return value;
}

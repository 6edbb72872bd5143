// The choice of what to do with an instruction that has a vector.
#include "passes/generic/legalizer/vectors/vectors.h"

// The index is unsigned, and may be too narrow to name every lane.
static Register names_lane(Rewriter *rewriter, Register index, unsigned lane) {
  unsigned bits = bits_of(rewriter, index);
  if (zero_extend(lane, bits) != lane) return emit_constant(rewriter, 1, 0);
  return emit_compare(rewriter, TDB_SETEQ, index, emit_constant(rewriter, bits, lane));
}

static Register extract_lane(Rewriter *rewriter, Register vector, Register index) {
  Type type = type_at(rewriter, vector);
  int64_t lane;
  if (constant_in(rewriter, index, &lane))
    return lane_of(rewriter, vector,
                   zero_extend((uint64_t)lane, bits_of(rewriter, index)) % type.lanes);
  if (has_parts(rewriter, type)) return extract_from_stack(rewriter, vector, index);
  Register found = lane_of(rewriter, vector, 0);
  for (unsigned i = 1; i < type.lanes; i++) {
    Register is_named = names_lane(rewriter, index, i);
    found = emit_select(rewriter, is_named, lane_of(rewriter, vector, i), found);
  }
  return found;
}

static Register insert_lane(Rewriter *rewriter, const Instr *instr, Type type) {
  Register vector = instr->operands[1].reg, element = instr->operands[2].reg;
  Register index = instr->operands[3].reg;
  int64_t lane;
  bool is_known = constant_in(rewriter, index, &lane);
  if (!is_known && has_parts(rewriter, type))
    return insert_on_stack(rewriter, vector, element, index);
  Register *lanes = new_lanes(rewriter, type.lanes);
  for (unsigned i = 0; i < type.lanes; i++) {
    if (is_known) {
      bool is_named = zero_extend((uint64_t)lane, bits_of(rewriter, index)) == i;
      lanes[i] = is_named ? element : lane_if_defined(rewriter, vector, i);
    } else {
      Register old = lane_of(rewriter, vector, i);
      lanes[i] = emit_select(rewriter, names_lane(rewriter, index, i), element, old);
    }
  }
  return build_vector(rewriter, type, lanes);
}

static Register unmerge_vector(Rewriter *rewriter, const Instr *instr, Type piece) {
  uint32_t count = instr->operand_count - 1;
  for (uint32_t i = 0; i < count; i++)
    replace_value(rewriter, instr->operands[i].reg,
                  reinterpret(rewriter, piece, instr->operands[count].reg, i * total_bits(piece)));
  return REPLACED;
}

static Register merge_vectors(Rewriter *rewriter, const Instr *instr, Type type) {
  uint32_t count = instr->operand_count - 1;
  Register *pieces = new_lanes(rewriter, count);
  for (uint32_t i = 0; i < count; i++) pieces[i] = flatten(rewriter, instr->operands[i + 1].reg);
  return reinterpret(rewriter, type, concatenate(rewriter, pieces, count), 0);
}

static Register *listed_lanes(const Rewriter *rewriter, const Instr *instr, Type type) {
  Register *lanes = new_lanes(rewriter, type.lanes);
  for (uint32_t i = 1; i < instr->operand_count; i++)
    if (!def_if(rewriter, instr->operands[i].reg, TDB_G_IMPLICIT_DEF))
      lanes[i - 1] = instr->operands[i].reg;
  return lanes;
}

Register legalize_vector(Rewriter *rewriter, Instr *instr) {
  const Operand *operands = instr->operands;
  Type type = is_virtual_operand(operands) ? type_at(rewriter, operands[0].reg) : (Type){0};
  switch (instr->opcode) {
  case TDB_G_IMPLICIT_DEF:
  case TDB_G_BUILD_VECTOR: return build_vector(rewriter, type, listed_lanes(rewriter, instr, type));
  case TDB_G_CONSTANT:
    return spread(rewriter, emit_constant(rewriter, type.bits, operands[1].value), type.lanes);
  case TDB_G_SPLAT_VECTOR: return spread(rewriter, operands[1].reg, type.lanes);
  case TDB_G_LOAD: return load_vector(rewriter, type, operands[1].reg, instr->memory);
  case TDB_G_STORE:
    store_vector(rewriter, operands[0].reg, operands[1].reg, instr->memory);
    return REPLACED;
  case TDB_G_BITCAST: return reinterpret(rewriter, type, operands[1].reg, 0);
  case TDB_G_EXTRACT:
    return reinterpret(rewriter, type, operands[1].reg, (unsigned)operands[2].value);
  case TDB_G_MERGE_VALUES: return merge_vectors(rewriter, instr, type);
  case TDB_G_UNMERGE_VALUES: return unmerge_vector(rewriter, instr, type);
  case TDB_G_EXTRACT_VECTOR_ELT: return extract_lane(rewriter, operands[1].reg, operands[2].reg);
  case TDB_G_INSERT_VECTOR_ELT: return insert_lane(rewriter, instr, type);
  case TDB_G_FCONSTANT: return map_lanes(rewriter, instr);
  default: break;
  }
  if (!has_property(instr->opcode, OPERATION_PURE)) refuse(rewriter, instr, "it takes no vector");
  if (operation_table[instr->opcode].update)
    return reduce_lanes_of(rewriter, instr->opcode, operands[1].reg);
  if (key_shape(instr->opcode) == KEY_NONE &&
      !has_property(instr->opcode, OPERATION_RESIZES_INTEGER))
    refuse(rewriter, instr, "only the legalizer can make it");
  return compute_lanes(rewriter, instr);
}

// Settling

static bool builds_part(const Rewriter *rewriter, const Instr *instr) {
  return instr->opcode == TDB_G_BUILD_VECTOR &&
         is_part(rewriter, type_at(rewriter, instr->operands[0].reg));
}

static bool reads_lane(const Rewriter *rewriter, const Instr *instr) {
  (void)rewriter;
  return instr->opcode == TDB_G_EXTRACT_VECTOR_ELT;
}

static Register settle(Rewriter *rewriter, Instr *instr) {
  if (!instr->block) return legalize_instr(rewriter, instr);
  if (!rewriter->needs_visit(rewriter, instr)) return NO_REGISTER;
  Register result = instr->operands[0].reg;
  Type type = type_at(rewriter, result);
  if (type.lanes) return place_lanes(rewriter, type, listed_lanes(rewriter, instr, type));
  unsigned lane = 0;
  Register part = source_of_lane(rewriter, result, &lane);
  return read_lane(rewriter, part, lane);
}

// Vectors come first, since they read lanes that then need no register of their own.
void settle_vectors(Rewriter *rewriter) {
  Filter *const stages[] = {builds_part, reads_lane};
  rewriter->transform = settle;
  for (size_t i = 0; i < COUNT_OF(stages); i++) {
    rewriter->needs_visit = stages[i];
    rewriter->phis.count = 0;
    move_back(rewriter, rewriter->at);
    rewrite_function(rewriter);
    finish_rewriting(rewriter);
  }
}

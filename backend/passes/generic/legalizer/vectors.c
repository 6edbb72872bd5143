// Operations on vectors become operations on their lanes.
#include "passes/generic/legalizer/legalizer.h"

static Type value_type(const Rewriter *rewriter, const Operand *operand) {
  return is_virtual_operand(operand) ? type_of(rewriter->function, operand->reg) : (Type){0};
}

static Register *new_lanes(const Rewriter *rewriter, unsigned count) {
  return NEW_ARRAY(rewriter->function->arena, Register, count);
}

Register lane_of(Rewriter *rewriter, Register vector, unsigned lane) {
  const Instr *def = def_of(rewriter->function, vector);
  if (!def || def->opcode != TDB_G_BUILD_VECTOR)
    fail_in(rewriter->function, rewriter->at.source, "a vector cannot be held in a register");
  return def->operands[1 + lane].reg;
}

Register build_vector(Rewriter *rewriter, Type type, const Register *lanes) {
  Function *function = rewriter->function;
  Register vector = new_value(function, type);
  Instr *instr = new_instr(function, TDB_G_BUILD_VECTOR, 1U + type.lanes);
  instr->operands[0] = def_operand(vector);
  for (unsigned i = 0; i < type.lanes; i++) instr->operands[1 + i] = use_operand(lanes[i]);
  instr->source = rewriter->at.source;
  insert_instr(function, rewriter->at.block, rewriter->at.before, instr);
  PUSH(function->arena, rewriter->maybe_dead, instr);
  PUSH(function->arena, legalizer_of(rewriter)->illegal_if_used, vector);
  return vector;
}

// A scalar that has the bits of the value.
static Register flatten(Rewriter *rewriter, Register value) {
  Type type = type_of(rewriter->function, value);
  if (!type.lanes) return value;
  Register *lanes = new_lanes(rewriter, type.lanes);
  for (unsigned i = 0; i < type.lanes; i++) lanes[i] = lane_of(rewriter, value, i);
  return concatenate(rewriter, lanes, type.lanes);
}

// The `bits` bits of a value from `offset` up. Whole lanes need not pass through a wide scalar.
static Register bits_at(Rewriter *rewriter, Register value, unsigned offset, unsigned bits) {
  Type type = type_of(rewriter->function, value);
  if (!type.lanes) return emit_extract(rewriter, bits, value, offset);
  unsigned first = offset / type.bits, count = (offset + bits - 1) / type.bits + 1 - first;
  Register *lanes = new_lanes(rewriter, count);
  for (unsigned i = 0; i < count; i++) lanes[i] = lane_of(rewriter, value, first + i);
  return emit_extract(rewriter, bits, concatenate(rewriter, lanes, count), offset % type.bits);
}

static Register reinterpret(Rewriter *rewriter, Type type, Register value, unsigned offset) {
  if (!type.lanes) return bits_at(rewriter, value, offset, type.bits);
  Register *lanes = new_lanes(rewriter, type.lanes);
  for (unsigned i = 0; i < type.lanes; i++)
    lanes[i] = bits_at(rewriter, value, offset + i * type.bits, type.bits);
  return build_vector(rewriter, type, lanes);
}

// A device sees how wide a volatile access is. Lanes serve only where the whole could trap.
static bool is_one_access(const Rewriter *rewriter, MemoryAccess memory, Type type) {
  if (type.bits % 8 || memory.ordering) return true;
  unsigned widest = rewriter->legality->widest_access, bits = total_bits(type);
  return memory.is_volatile &&
         (rewriter->function->restrictions->favours_misaligned ||
          (uint64_t)8 << memory.alignment_log2 >= (bits < widest ? bits : widest));
}

static Register load_vector(Rewriter *rewriter, const Instr *load, Type type) {
  Register address = load->operands[1].reg;
  if (is_one_access(rewriter, load->memory, type))
    return reinterpret(rewriter, type,
                       emit_load(rewriter, total_bits(type), address, 0, load->memory), 0);
  Register *lanes = new_lanes(rewriter, type.lanes);
  for (unsigned i = 0; i < type.lanes; i++)
    lanes[i] = emit_load(rewriter, type.bits, address, i * type.bits / 8, load->memory);
  return build_vector(rewriter, type, lanes);
}

static Register store_vector(Rewriter *rewriter, const Instr *store, Type type) {
  Register vector = store->operands[0].reg, address = store->operands[1].reg;
  if (is_one_access(rewriter, store->memory, type)) {
    emit_store(rewriter, flatten(rewriter, vector), address, 0, store->memory);
    return REPLACED;
  }
  for (unsigned i = 0; i < type.lanes; i++)
    emit_store(rewriter, lane_of(rewriter, vector, i), address, i * type.bits / 8, store->memory);
  return REPLACED;
}

// The index is unsigned, and may be too narrow to name every lane.
static Register names_lane(Rewriter *rewriter, Register index, unsigned lane) {
  unsigned bits = bits_of(rewriter, index);
  if (zero_extend(lane, bits) != lane) return emit_constant(rewriter, 1, 0);
  return emit_compare(rewriter, TDB_SETEQ, index, emit_constant(rewriter, bits, lane));
}

static Register extract_lane(Rewriter *rewriter, Register vector, Register index) {
  unsigned count = type_of(rewriter->function, vector).lanes;
  int64_t lane;
  if (constant_in(rewriter, index, &lane))
    return lane_of(rewriter, vector, zero_extend((uint64_t)lane, bits_of(rewriter, index)) % count);
  Register found = lane_of(rewriter, vector, 0);
  for (unsigned i = 1; i < count; i++)
    found =
        emit_select(rewriter, names_lane(rewriter, index, i), lane_of(rewriter, vector, i), found);
  return found;
}

static Register insert_lane(Rewriter *rewriter, const Instr *instr, Type type) {
  Register element = instr->operands[2].reg, index = instr->operands[3].reg;
  Register *lanes = new_lanes(rewriter, type.lanes);
  int64_t lane;
  bool is_known = constant_in(rewriter, index, &lane);
  for (unsigned i = 0; i < type.lanes; i++) {
    lanes[i] = lane_of(rewriter, instr->operands[1].reg, i);
    if (!is_known)
      lanes[i] = emit_select(rewriter, names_lane(rewriter, index, i), element, lanes[i]);
    else if (zero_extend((uint64_t)lane, bits_of(rewriter, index)) == i)
      lanes[i] = element;
  }
  return build_vector(rewriter, type, lanes);
}

static Operand lane_operand(Rewriter *rewriter, const Operand *operand, unsigned lane) {
  return value_type(rewriter, operand).lanes ? use_operand(lane_of(rewriter, operand->reg, lane))
                                             : *operand;
}

static Register map_lanes(Rewriter *rewriter, const Instr *instr, Type type) {
  Register *lanes = new_lanes(rewriter, type.lanes);
  for (unsigned lane = 0; lane < type.lanes; lane++) {
    Operand inputs[TDB_MAX_INPUTS];
    for (uint32_t i = 1; i < instr->operand_count; i++)
      inputs[i - 1] = lane_operand(rewriter, &instr->operands[i], lane);
    lanes[lane] = emit_operation(rewriter, instr->opcode, type.bits, inputs,
                                 instr->operand_count - 1, (MemoryAccess){0});
  }
  return build_vector(rewriter, type, lanes);
}

// For the operations that tell of overflow, which only a visit can give their second result.
static Register map_lanes_with_flags(Rewriter *rewriter, const Instr *instr, Type type) {
  Function *function = rewriter->function;
  Register *lanes = new_lanes(rewriter, 2U * type.lanes), *flags = lanes + type.lanes;
  for (unsigned lane = 0; lane < type.lanes; lane++) {
    Register value = new_value(function, scalar(type.bits)), flag = new_value(function, scalar(1));
    InsertionMark mark = mark_insertion(rewriter);
    BUILD(&rewriter->at, instr->opcode, def_operand(value), def_operand(flag),
          lane_operand(rewriter, &instr->operands[2], lane),
          lane_operand(rewriter, &instr->operands[3], lane));
    lanes[lane] = rewrite_inserted(rewriter, mark, value);
    flags[lane] = resolve(rewriter, flag);
  }
  replace_value(rewriter, instr->operands[1].reg,
                build_vector(rewriter, with_lanes(scalar(1), type.lanes), flags));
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

Register scalarize(Rewriter *rewriter, const Instr *instr) {
  const Operand *operands = instr->operands;
  Type type = value_type(rewriter, &operands[0]);
  switch (instr->opcode) {
  case TDB_G_LOAD: return load_vector(rewriter, instr, type);
  case TDB_G_STORE: return store_vector(rewriter, instr, type);
  case TDB_G_BITCAST: return reinterpret(rewriter, type, operands[1].reg, 0);
  case TDB_G_EXTRACT:
    return reinterpret(rewriter, type, operands[1].reg, (unsigned)operands[2].value);
  case TDB_G_MERGE_VALUES: return merge_vectors(rewriter, instr, type);
  case TDB_G_UNMERGE_VALUES: return unmerge_vector(rewriter, instr, type);
  case TDB_G_EXTRACT_VECTOR_ELT: return extract_lane(rewriter, operands[1].reg, operands[2].reg);
  case TDB_G_INSERT_VECTOR_ELT: return insert_lane(rewriter, instr, type);
  default: break;
  }
  if (!has_property(instr->opcode, OPERATION_PURE) || !type.lanes)
    refuse(rewriter, instr, "it takes no vector");
  return common_instrs[instr->opcode].result_count == 2
             ? map_lanes_with_flags(rewriter, instr, type)
             : map_lanes(rewriter, instr, type);
}

// The registers of the input's values: locals, constants and the members of aggregates.
#include "mir/restrictions.h"
#include "translate/translator.h"

void forget_cheap_values(Translator *translator) {
  translator->first_recent = FIRST_VIRTUAL + translator->function->virtuals.count;
}

static Register build_cheap(Translator *translator, Cheap cheap) {
  Builder *builder = &translator->builder;
  bool is_number = cheap.opcode == TDB_G_CONSTANT || cheap.opcode == TDB_G_FCONSTANT;
  if (!is_number && cheap.value) {
    Cheap start = {cheap.opcode, cheap.type, cheap.base, 0};
    Register base = make_cheap(translator, start);
    return build_binary(builder, TDB_G_ADD, base, make_number(translator, cheap.type, cheap.value));
  }
  if (cheap.opcode == TDB_G_ADD) return cheap.base;
  if (cheap.opcode == TDB_G_GLOBAL_VALUE)
    return build_symbol_address(builder, cheap.type, cheap.base);
  Register result = new_value(translator->function, cheap.type);
  BUILD(builder, cheap.opcode, def_operand(result),
        is_number ? immediate_operand(cheap.value) : frame_operand(cheap.base));
  return result;
}

Register make_cheap(Translator *translator, Cheap cheap) {
  uint64_t key =
      (uint64_t)cheap.value + ((uint64_t)cheap.base << 20) + ((uint64_t)cheap.type.bits << 12);
  Recent *recent = &translator->recent[hash_slot(key, RECENT_SLOTS_LOG2)];
  const Cheap *made = &recent->cheap;
  if (recent->reg >= translator->first_recent && made->value == cheap.value &&
      made->base == cheap.base && made->opcode == cheap.opcode && same_type(made->type, cheap.type))
    return recent->reg;
  Register reg = build_cheap(translator, cheap);
  *recent = (Recent){cheap, reg};
  return reg;
}

Register make_number(Translator *translator, Type type, int64_t number) {
  return make_cheap(translator,
                    (Cheap){TDB_G_CONSTANT, type, 0, sign_extend((uint64_t)number, type.bits)});
}

static Register build_from_parts(Translator *translator, TdbOpcode opcode, Type type,
                                 const Register *parts, unsigned count) {
  Builder *builder = &translator->builder;
  Instr *instr = new_instr(translator->function, opcode, 1 + count);
  instr->source = builder->source;
  instr->operands[0] = def_operand(new_value(translator->function, type));
  for (unsigned i = 0; i < count; i++) instr->operands[1 + i] = use_operand(parts[i]);
  insert_instr(translator->function, builder->block, builder->before, instr);
  return instr->operands[0].reg;
}

Register make_vector(Translator *translator, Type type, const Register *lanes) {
  return build_from_parts(translator, TDB_G_BUILD_VECTOR, type, lanes, type.lanes);
}

Register make_splat(Translator *translator, unsigned lanes, Register element) {
  Register *all = new_registers(translator, lanes);
  for (unsigned i = 0; i < lanes; i++) all[i] = element;
  return make_vector(translator, with_lanes(type_of(translator->function, element), lanes), all);
}

Register make_undefined_lane(Translator *translator, unsigned bits) {
  // A mask has no undefined lane, so that it need never be frozen.
  if (bits == 1) return make_number(translator, scalar(1), 0);
  return build_from_parts(translator, TDB_G_IMPLICIT_DEF, scalar(bits), NULL, 0);
}

Register extract_lane(Translator *translator, Register vector, unsigned lane) {
  Register value = move_lane(translator, vector, lane);
  const Instr *def = def_of(translator->function, value);
  if (!def || def->opcode != TDB_G_IMPLICIT_DEF) return value;
  return make_number(translator, type_of(translator->function, value), 0);
}

Register move_lane(Translator *translator, Register vector, unsigned lane) {
  Function *function = translator->function;
  const Instr *def = def_of(function, vector);
  if (def && def->opcode == TDB_G_BUILD_VECTOR) return def->operands[1 + lane].reg;
  Register index = make_number(translator, scalar(32), lane);
  Register result = new_value(function, scalar(type_of(function, vector).bits));
  BUILD(&translator->builder, TDB_G_EXTRACT_VECTOR_ELT, def_operand(result), use_operand(vector),
        use_operand(index));
  return result;
}

Register make_cast(Translator *translator, TdbOpcode opcode, Type type, Register input) {
  bool only_moves_bits = opcode == TDB_G_ZEXT || opcode == TDB_G_BITCAST;
  if (only_moves_bits && same_type(type, type_of(translator->function, input))) return input;
  return opcode == TDB_G_ZEXT ? build_resize(&translator->builder, opcode, type.bits, input)
                              : build_unary(&translator->builder, opcode, type, input);
}

static Register make_wide_number(Translator *translator, const IrValue *value) {
  unsigned bits = value->type->shape.bits, count = (unsigned)bitset_words(bits);
  bool is_small = true;
  for (unsigned i = 1; i < count; i++)
    is_small &= (int64_t)value->words[i] == (int64_t)value->words[0] >> 63;
  if (is_small) return make_number(translator, scalar(bits), (int64_t)value->words[0]);
  Register *words = new_registers(translator, count);
  for (unsigned i = 0; i < count; i++)
    words[i] = make_number(translator, scalar(64), (int64_t)value->words[i]);
  Register whole =
      build_from_parts(translator, TDB_G_MERGE_VALUES, scalar(64 * count), words, count);
  return build_resize(&translator->builder, TDB_G_ANYEXT, bits, whole);
}

static Register make_scalar(Translator *translator, const IrType *type, int64_t bits) {
  // Without the registers for it, a float can still be moved as an integer.
  bool is_float = type->kind == IR_TYPE_FLOAT && type->shape.bits <= 64 &&
                  !translator->function->restrictions->lost_banks;
  return make_cheap(translator,
                    (Cheap){is_float ? TDB_G_FCONSTANT : TDB_G_CONSTANT, type->shape, 0, bits});
}

Register make_zero(Translator *translator, const IrType *type) {
  Register lane = make_scalar(translator, lane_type(type), 0);
  return type->shape.lanes ? make_splat(translator, type->shape.lanes, lane) : lane;
}

static Register make_constant(Translator *translator, const IrValue *value) {
  Type type = value->type->shape;
  switch (value->kind) {
  case IR_NUMBER: return make_scalar(translator, value->type, value->number);
  case IR_WIDE_NUMBER: return make_wide_number(translator, value);
  case IR_ADDRESS: {
    const IrGlobal *global = ir_global_of(translator->ir, value->symbol);
    if (global && global->is_intrinsic) REFUSE(translator, "an intrinsic has no address");
    return make_cheap(translator, (Cheap){TDB_G_GLOBAL_VALUE, type, value->symbol, value->number});
  }
  case IR_SPLAT:
    return make_splat(translator, type.lanes, register_of(translator, value->elements[0]));
  case IR_ELEMENTS: {
    Register *lanes = new_registers(translator, type.lanes);
    for (unsigned i = 0; i < type.lanes; i++)
      lanes[i] = register_of(translator, value->elements[i]);
    return make_vector(translator, type, lanes);
  }
  case IR_EXPRESSION: {
    Register left = register_of(translator, value->elements[0]);
    if (!value->elements[1]) return make_cast(translator, value->opcode, type, left);
    return build_binary(&translator->builder, value->opcode, left,
                        register_of(translator, value->elements[1]));
  }
  // Also undef. Each read of a G_IMPLICIT_DEF may differ, and lowerings read an input many times.
  default: return make_zero(translator, value->type);
  }
}

Register register_of(Translator *translator, const IrValue *value) {
  if (value->kind != IR_LOCAL) return make_constant(translator, value);
  const Local *local = local_of(translator, value);
  return local->reg ? local->reg : make_cheap(translator, local->cheap);
}

// Aggregates

static Leaf *add_leaves(Leaf *next, const IrType *type, uint64_t offset) {
  if (!is_aggregate(type)) *next++ = (Leaf){type, offset};
  for (uint64_t i = 0; is_aggregate(type) && type->member_count && i < type->count; i++)
    next = add_leaves(next, element_type(type, i), offset + element_offset(type, i));
  return next;
}

const Leaf *leaves_of(Translator *translator, const IrType *type) {
  Leaf *leaves = arena_alloc(translator->function->arena, type->member_count * sizeof *leaves);
  add_leaves(leaves, type, 0);
  return leaves;
}

static void add_constant_members(Translator *translator, const IrValue *value, Register *members) {
  const IrType *type = value->type;
  if (!is_aggregate(type)) {
    *members = register_of(translator, value);
  } else if (value->kind == IR_ELEMENTS) {
    for (uint64_t i = 0; i < type->count; members += element_type(type, i++)->member_count)
      add_constant_members(translator, value->elements[i], members);
  } else {
    const Leaf *leaves = leaves_of(translator, type);
    for (uint32_t i = 0; i < type->member_count; i++)
      members[i] = value->kind == IR_STRING ? make_number(translator, scalar(8), value->bytes[i])
                                            : make_zero(translator, leaves[i].type);
  }
}

const Register *members_of(Translator *translator, const IrValue *value) {
  if (value->kind == IR_LOCAL && is_aggregate(value->type))
    return local_of(translator, value)->members;
  Register *members = new_registers(translator, value->type->member_count);
  add_constant_members(translator, value, members);
  return members;
}

Register *new_members(Translator *translator, const IrType *type) {
  const Leaf *leaves = leaves_of(translator, type);
  Register *members = new_registers(translator, type->member_count);
  for (uint32_t i = 0; i < type->member_count; i++)
    members[i] = new_value(translator->function, leaves[i].type->shape);
  return members;
}

void bind_members(Translator *translator, const IrValue *local, const Register *members) {
  if (is_aggregate(local->type))
    local_of(translator, local)->members = members;
  else
    local_of(translator, local)->reg = members[0];
}

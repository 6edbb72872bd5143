// Stack objects, address arithmetic, loads and stores.
#include "translate/translator.h"

static Register scaled(Translator *translator, Register index, uint64_t size) {
  if (size == 1) return index;
  bool shifts = is_power_of_two(size);
  Type type = type_of(translator->function, index);
  Register factor = make_number(translator, type, shifts ? __builtin_ctzll(size) : (int64_t)size);
  return build_binary(&translator->builder, shifts ? TDB_G_SHL : TDB_G_MUL, index, factor);
}

void translate_alloca(Translator *translator, const IrInstr *instr) {
  const IrValue *count = instr->operands[0];
  Type pointer = instr->result->type->shape;
  uint32_t alignment = (uint32_t)1 << instr->memory.alignment_log2;
  if (!translator->block->index && count->kind == IR_NUMBER) {
    uint64_t size;
    if (__builtin_mul_overflow(zero_extend((uint64_t)count->number, count->type->shape.bits),
                               instr->type->size, &size) ||
        size >> IR_LARGEST_SIZE_LOG2)
      REFUSE(translator, "a stack object of 2^%d bytes or more is not supported",
             IR_LARGEST_SIZE_LOG2);
    // Even empty objects have different addresses.
    FrameObject object = {.kind = FRAME_LOCAL, .alignment = alignment, .size = size ? size : 1};
    local_of(translator, instr->result)->cheap =
        (Cheap){TDB_G_FRAME_INDEX, pointer, new_frame_object(translator->function, object), 0};
    return;
  }
  Register address = new_value(translator->function, pointer);
  Register number =
      build_resize(&translator->builder, TDB_G_ZEXT, pointer.bits, register_of(translator, count));
  lower_dynamic_alloca(&translator->builder, address, scaled(translator, number, instr->type->size),
                       alignment);
  bind(translator, instr, address);
}

// The value as something that a constant can be added to.
static Cheap as_cheap(Translator *translator, const IrValue *value) {
  if (value->kind == IR_LOCAL && !local_of(translator, value)->reg)
    return local_of(translator, value)->cheap;
  const IrGlobal *global =
      value->kind == IR_ADDRESS ? ir_global_of(translator->ir, value->symbol) : NULL;
  if (global && !global->is_intrinsic)
    return (Cheap){TDB_G_GLOBAL_VALUE, value->type->shape, value->symbol, value->number};
  return (Cheap){TDB_G_ADD, value->type->shape, register_of(translator, value), 0};
}

static Cheap moved_by(Cheap address, uint64_t offset) {
  address.value = sign_extend((uint64_t)address.value + offset, address.type.bits);
  return address;
}

// A scalar where a vector is wanted stands for all its lanes.
static Register spread(Translator *translator, Register value, Type type) {
  return type.lanes && !type_of(translator->function, value).lanes
             ? make_splat(translator, type.lanes, value)
             : value;
}

// The constant part comes last, where an addressing mode can take it.
void translate_element_address(Translator *translator, const IrInstr *instr) {
  Builder *builder = &translator->builder;
  Type pointer = instr->result->type->shape;
  Cheap address = as_cheap(translator, instr->operands[0]);
  if (!same_type(address.type, pointer))
    address = (Cheap){TDB_G_ADD, pointer,
                      spread(translator, make_cheap(translator, address), pointer), 0};
  const IrType *type = NULL;
  uint64_t offset = 0;
  for (uint32_t i = 1; i < instr->operand_count; i++) {
    const IrValue *index = instr->operands[i];
    if (index->kind == IR_SPLAT) index = index->elements[0];
    bool is_known = index->kind == IR_NUMBER || index->kind == IR_ZERO;
    uint64_t number = index->kind == IR_NUMBER ? (uint64_t)index->number : 0;
    const IrType *inner = type ? element_type(type, number) : instr->type;
    if (is_known) {
      offset += type ? element_offset(type, number) : number * inner->size;
    } else {
      Register term =
          build_resize(builder, TDB_G_SEXT, pointer.bits, register_of(translator, index));
      term = spread(translator, scaled(translator, term, inner->size), pointer);
      address = (Cheap){TDB_G_ADD, pointer,
                        build_binary(builder, TDB_G_ADD, make_cheap(translator, address), term), 0};
    }
    type = inner;
  }
  address = moved_by(address, offset);
  Local *local = local_of(translator, instr->result);
  if (address.opcode != TDB_G_ADD ||
      (address.value && local->address_uses == instr->result->use_count))
    local->cheap = address;
  else
    local->reg = make_cheap(translator, address);
}

// Lanes that are not whole bytes lie packed in memory, like the bits of one integer.
static Type type_in_memory(Type type) {
  return type.lanes && type.bits % 8 ? scalar(total_bits(type)) : type;
}

static Register load_leaf(Translator *translator, Type type, Register address,
                          MemoryAccess access) {
  Register loaded = build_load(&translator->builder, type_in_memory(type), address, access);
  return type.lanes ? make_cast(translator, TDB_G_BITCAST, type, loaded) : loaded;
}

static void store_leaf(Translator *translator, Register value, Register address,
                       MemoryAccess access) {
  Type type = type_of(translator->function, value);
  if (type.lanes) value = make_cast(translator, TDB_G_BITCAST, type_in_memory(type), value);
  build_store(&translator->builder, value, address, access);
}

// Whether the access lies within a constant that is certain to exist.
static bool reads_constant(const Translator *translator, const IrValue *address, uint64_t size) {
  const IrGlobal *global =
      address->kind == IR_ADDRESS ? ir_global_of(translator->ir, address->symbol) : NULL;
  return global && global->is_constant && global->value && size <= global->type->size &&
         (uint64_t)address->number <= global->type->size - size;
}

void translate_load(Translator *translator, const IrInstr *instr) {
  const IrType *type = instr->result->type;
  MemoryAccess access = instr->memory;
  access.is_invariant =
      !access.is_volatile && reads_constant(translator, instr->operands[0], type->size);
  if (!is_aggregate(type)) {
    bind(translator, instr,
         load_leaf(translator, type->shape, operand_register(translator, instr, 0), access));
    return;
  }
  Cheap address = as_cheap(translator, instr->operands[0]);
  const Leaf *leaves = leaves_of(translator, type);
  Register *members = new_registers(translator, type->member_count);
  for (uint32_t i = 0; i < type->member_count; i++)
    members[i] = load_leaf(translator, leaves[i].type->shape,
                           make_cheap(translator, moved_by(address, leaves[i].offset)),
                           moved_access(access, leaves[i].offset));
  bind_members(translator, instr->result, members);
}

void translate_store(Translator *translator, const IrInstr *instr) {
  const IrValue *value = instr->operands[0];
  if (!is_aggregate(value->type)) {
    Register reg = register_of(translator, value);
    store_leaf(translator, reg, operand_register(translator, instr, 1), instr->memory);
    return;
  }
  Cheap address = as_cheap(translator, instr->operands[1]);
  const Leaf *leaves = leaves_of(translator, value->type);
  const Register *members = members_of(translator, value);
  for (uint32_t i = 0; i < value->type->member_count; i++)
    store_leaf(translator, members[i], make_cheap(translator, moved_by(address, leaves[i].offset)),
               moved_access(instr->memory, leaves[i].offset));
}

// The builder's constants, addresses, operations and memory accesses.
#include "api/builder.h"
#include "mir/verifier/verifier.h"

TdbValue tdb_integer(TdbBuilder *builder, TdbType type, int64_t value) {
  ENTER(builder, NO_VALUE);
  return value_of_register(builder,
                           build_constant(open_place(builder), shape_of(builder, type), value));
}

TdbValue tdb_float(TdbBuilder *builder, TdbType type, double value) {
  ENTER(builder, NO_VALUE);
  Builder *place = open_place(builder);
  if (type != TDB_F32 && type != TDB_F64)
    fail_in(place->function, NO_SOURCE, "tdb_float takes TDB_F32 or TDB_F64");
  Register result = new_value(place->function, shape_of(builder, type));
  BUILD(place, TDB_G_FCONSTANT, def_operand(result),
        immediate_operand(float_immediate(value, shape_of(builder, type).bits)));
  return value_of_register(builder, result);
}

// Addresses

static TdbValue address_of(TdbBuilder *builder, SymbolId symbol) {
  Type pointer = shape_of(builder, TDB_POINTER);
  return value_of_register(builder, build_symbol_address(open_place(builder), pointer, symbol));
}

TdbValue tdb_function_address(TdbBuilder *builder, const char *name) {
  ENTER(builder, NO_VALUE);
  return address_of(builder, symbol_named(builder, name, SYMBOL_FUNCTION));
}

TdbValue tdb_variable_address(TdbBuilder *builder, const char *name) {
  ENTER(builder, NO_VALUE);
  return address_of(builder, symbol_named(builder, name, SYMBOL_VARIABLE));
}

TdbValue tdb_bytes(TdbBuilder *builder, const char *bytes, size_t size) {
  const Text contents = {bytes, size};
  ENTER(builder, NO_VALUE);
  return address_of(builder, define_bytes(builder, contents));
}

static uint8_t alignment_log2_of(TdbBuilder *builder, uint32_t alignment) {
  if (!is_power_of_two(alignment))
    fail_in(current_function(builder), NO_SOURCE, "the alignment %u is no power of two", alignment);
  return (uint8_t)__builtin_ctz(alignment);
}

TdbValue tdb_stack_slot(TdbBuilder *builder, uint32_t size, uint32_t alignment) {
  ENTER(builder, NO_VALUE);
  Builder *place = open_place(builder);
  FrameObject object = {FRAME_LOCAL, 1U << alignment_log2_of(builder, alignment), .size = size};
  return value_of_register(builder,
                           build_frame_address(place, new_frame_object(place->function, object)));
}

// Operations

// Verifies the instruction now, while the caller's mistake is the last thing that happened.
static TdbValue build_operation(TdbBuilder *builder, TdbOpcode opcode, Type type,
                                const TdbValue *inputs, size_t input_count) {
  Builder *place = open_place(builder);
  Function *function = place->function;
  if (!has_property(opcode, OPERATION_PURE) || input_count > UINT16_MAX)
    fail_in(function, NO_SOURCE, "opcode %u is no operation on values alone", opcode);
  Instr *instr = new_instr(function, opcode, (uint32_t)input_count + 1);
  instr->source = NO_SOURCE;
  instr->operands[0] = def_operand(new_value(function, type));
  for (size_t i = 0; i < input_count; i++)
    instr->operands[i + 1] = use_operand(register_of_value(builder, inputs[i]));
  insert_instr(function, place->block, NULL, instr);
  verify_instr(function, instr);
  return value_of_register(builder, instr->operands[0].reg);
}

TdbValue tdb_operation(TdbBuilder *builder, TdbOpcode opcode, TdbType type, const TdbValue *inputs,
                       size_t input_count) {
  ENTER(builder, NO_VALUE);
  return build_operation(builder, opcode, shape_of(builder, type), inputs, input_count);
}

TdbValue tdb_binary(TdbBuilder *builder, TdbOpcode opcode, TdbValue left, TdbValue right) {
  ENTER(builder, NO_VALUE);
  Type type = type_of(current_function(builder), register_of_value(builder, left));
  return build_operation(builder, opcode, type, (const TdbValue[]){left, right}, 2);
}

TdbValue tdb_compare(TdbBuilder *builder, TdbOpcode opcode, TdbCondition condition, TdbValue left,
                     TdbValue right) {
  ENTER(builder, NO_VALUE);
  Builder *place = open_place(builder);
  if (opcode != TDB_G_ICMP && opcode != TDB_G_FCMP)
    fail_in(place->function, NO_SOURCE, "tdb_compare takes TDB_G_ICMP or TDB_G_FCMP");
  Register result = build_compare(place, opcode, condition, register_of_value(builder, left),
                                  register_of_value(builder, right));
  verify_instr(place->function, place->block->last);
  return value_of_register(builder, result);
}

TdbChecked tdb_checked(TdbBuilder *builder, TdbOpcode opcode, TdbValue left, TdbValue right) {
  ENTER(builder, (TdbChecked){0});
  Builder *place = open_place(builder);
  Function *function = place->function;
  switch (opcode) {
  case TDB_G_SADDO:
  case TDB_G_UADDO:
  case TDB_G_SSUBO:
  case TDB_G_USUBO:
  case TDB_G_SMULO:
  case TDB_G_UMULO: break;
  default:
    fail_in(function, NO_SOURCE,
            "tdb_checked takes TDB_G_SADDO, TDB_G_SSUBO, TDB_G_SMULO or their unsigned kin");
  }
  Register first = register_of_value(builder, left), second = register_of_value(builder, right);
  Register value = new_value(function, type_of(function, first));
  Register overflowed = new_value(function, scalar(1));
  verify_instr(function, BUILD(place, opcode, def_operand(value), def_operand(overflowed),
                               use_operand(first), use_operand(second)));
  TdbValue wrapped = value_of_register(builder, value);
  return (TdbChecked){wrapped, value_of_register(builder, overflowed)};
}

// Memory

TdbValue tdb_load(TdbBuilder *builder, TdbType type, TdbValue address, uint32_t alignment) {
  ENTER(builder, NO_VALUE);
  MemoryAccess access = {.alignment_log2 = alignment_log2_of(builder, alignment)};
  return value_of_register(builder, build_load(open_place(builder), shape_of(builder, type),
                                               address_register(builder, address), access));
}

void tdb_store(TdbBuilder *builder, TdbValue value, TdbValue address, uint32_t alignment) {
  ENTER(builder, );
  MemoryAccess access = {.alignment_log2 = alignment_log2_of(builder, alignment)};
  build_store(open_place(builder), register_of_value(builder, value),
              address_register(builder, address), access);
}

static void access_block(TdbBuilder *builder, TdbOpcode opcode, TdbValue to, TdbValue source,
                         TdbValue size, uint32_t alignment) {
  ENTER(builder, );
  Builder *place = open_place(builder);
  MemoryAccess access = {.alignment_log2 = alignment_log2_of(builder, alignment)};
  Register address = address_register(builder, to), count = register_of_value(builder, size);
  unsigned bits = type_of(place->function, address).bits;
  if (type_of(place->function, count).bits > bits)
    fail_in(place->function, NO_SOURCE, "a size must be no wider than a TDB_POINTER");
  count = build_resize(place, TDB_G_ZEXT, bits, count);
  Register from = opcode == TDB_G_MEMSET
                      ? build_resize(place, TDB_G_ZEXT, 8, register_of_value(builder, source))
                      : address_register(builder, source);
  BUILD(place, opcode, use_operand(address), use_operand(from), use_operand(count))->memory =
      access;
}

void tdb_memcpy(TdbBuilder *builder, TdbValue to, TdbValue from, TdbValue size,
                uint32_t alignment) {
  access_block(builder, TDB_G_MEMCPY, to, from, size, alignment);
}

void tdb_memmove(TdbBuilder *builder, TdbValue to, TdbValue from, TdbValue size,
                 uint32_t alignment) {
  access_block(builder, TDB_G_MEMMOVE, to, from, size, alignment);
}

void tdb_memset(TdbBuilder *builder, TdbValue to, TdbValue byte, TdbValue size,
                uint32_t alignment) {
  access_block(builder, TDB_G_MEMSET, to, byte, size, alignment);
}

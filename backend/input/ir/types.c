#include "input/ir/types.h"

static IrType *add_type(IrTypeTable *table, IrType model) {
  IrType *type = arena_copy(table->module->arena, &model, sizeof model);
  PUSH(table->module->arena, table->all, type);
  return type;
}

const IrType *intern_type(IrTypeTable *table, IrType model) {
  Module *module = table->module;
  size_t field_bytes = model.fields ? model.count * sizeof *model.fields : 0;
  const uint64_t head[] = {(uint64_t)model.shape.bits << 32 | (uint64_t)model.address_space << 16 |
                               model.kind << 2 | model.is_packed << 1 | model.is_variadic,
                           model.count, (uintptr_t)model.element};
  char *key = arena_alloc(module->function_arena, sizeof head + field_bytes);
  memcpy(key, head, sizeof head);
  if (field_bytes) memcpy(key + sizeof head, model.fields, field_bytes);
  Text text = {key, sizeof head + field_bytes};
  uint32_t found = name_map_find(&table->by_structure, text);
  if (found) return table->all.items[found - 1];

  text.bytes = arena_copy(module->arena, key, text.size);
  model.fields = (const IrType *const *)(text.bytes + sizeof head);
  IrType *type = add_type(table, model);
  *name_map_slot(module->arena, &table->by_structure, text) = table->all.count;
  if (is_scalar(type) || type->kind == IR_TYPE_VECTOR) lay_out_type(table, type);
  return type;
}

const IrType *integer_type(IrTypeTable *table, unsigned bits) {
  return intern_type(table, (IrType){.kind = IR_TYPE_INTEGER, .shape = scalar(bits)});
}

const IrType *pointer_type(IrTypeTable *table, unsigned address_space) {
  return intern_type(table, (IrType){.kind = IR_TYPE_POINTER,
                                     .shape = scalar(pointer_bits(table->module, address_space)),
                                     .address_space = (uint8_t)address_space});
}

const IrType *vector_type(IrTypeTable *table, const IrType *element, unsigned lanes) {
  return intern_type(table, (IrType){.kind = IR_TYPE_VECTOR,
                                     .shape = with_lanes(element->shape, lanes),
                                     .count = lanes,
                                     .element = element});
}

IrType *named_type(IrTypeTable *table, Text name, SourceOffset use) {
  uint32_t found = name_map_find(&table->by_name, name);
  if (found) return table->all.items[found - 1];
  name.bytes = text_to_string(table->module->arena, name);
  IrType *type = add_type(table, (IrType){.kind = IR_TYPE_OPAQUE, .name = name, .first_use = use});
  *name_map_slot(table->module->arena, &table->by_name, name) = table->all.count;
  return type;
}

bool alias_type(IrTypeTable *table, Text name, const IrType *type) {
  if (name_map_find(&table->by_name, name)) return false;
  PUSH(table->module->arena, table->all, (IrType *)type);
  *name_map_slot(table->module->arena, &table->by_name, name) = table->all.count;
  return true;
}

static const IrType *float_type(IrTypeTable *table, const char *name, unsigned bits, bool is_ieee) {
  IrType *type = add_type(
      table, (IrType){.kind = IR_TYPE_FLOAT, .shape = scalar(bits), .name = text_of(name)});
  type->unsupported = is_ieee ? NULL : type;
  lay_out_type(table, type);
  return type;
}

void start_types(IrTypeTable *table, Module *module) {
  *table = (IrTypeTable){.module = module};
  table->void_type = add_type(table, (IrType){.kind = IR_TYPE_VOID, .name = TEXT("void")});
  table->label = add_type(table, (IrType){.kind = IR_TYPE_LABEL, .name = TEXT("label")});
  table->metadata = add_type(table, (IrType){.kind = IR_TYPE_METADATA, .name = TEXT("metadata")});
  table->pointer = pointer_type(table, 0);
  table->i1 = integer_type(table, 1);
  table->i8 = integer_type(table, 8);
  table->i16 = integer_type(table, 16);
  table->i32 = integer_type(table, 32);
  table->i64 = integer_type(table, 64);
  table->half = float_type(table, "half", 16, true);
  table->single = float_type(table, "float", 32, true);
  table->double_type = float_type(table, "double", 64, true);
  table->quad = float_type(table, "fp128", 128, true);
  table->bfloat = float_type(table, "bfloat", 16, false);
  table->x87 = float_type(table, "x86_fp80", 80, false);
}

enum { LONGEST_SPELLING = 80 };

static void put_type(Buffer *out, const IrType *type);

static void put_fields(Buffer *out, const IrType *type) {
  for (uint64_t i = 0; i < type->count && out->size <= LONGEST_SPELLING; i++) {
    if (i) put_string(out, ", ");
    put_type(out, type->fields[i]);
  }
}

static void put_type(Buffer *out, const IrType *type) {
  if (out->size > LONGEST_SPELLING) {
    put_string(out, "...");
  } else if (type->name.bytes) {
    if (type->kind == IR_TYPE_STRUCT || type->kind == IR_TYPE_OPAQUE) put_char(out, '%');
    put_text(out, type->name);
  } else if (type->kind == IR_TYPE_INTEGER) {
    put_format(out, "i%u", type->shape.bits);
  } else if (type->kind == IR_TYPE_POINTER) {
    put_string(out, "ptr");
    if (type->address_space) put_format(out, " addrspace(%u)", type->address_space);
  } else if (type->kind == IR_TYPE_STRUCT) {
    put_string(out, type->is_packed ? "<{ " : "{ ");
    put_fields(out, type);
    put_string(out, type->is_packed ? " }>" : " }");
  } else if (type->kind == IR_TYPE_FUNCTION) {
    put_type(out, type->element);
    put_string(out, " (");
    put_fields(out, type);
    put_string(out, !type->is_variadic ? ")" : type->count ? ", ...)" : "...)");
  } else {
    put_char(out, type->kind == IR_TYPE_ARRAY ? '[' : '<');
    put_unsigned(out, type->count);
    put_string(out, " x ");
    put_type(out, type->element);
    put_char(out, type->kind == IR_TYPE_ARRAY ? ']' : '>');
  }
}

const char *spell_type(Arena *arena, const IrType *type) {
  Buffer out = {.arena = arena};
  put_type(&out, type);
  return buffer_string(&out);
}

#include "tdgen/records/convert.h"

#include "tdgen/records/bits.h"
#include "tdgen/records/store.h"

// As a signed or as an unsigned number.
static bool fits(int64_t integer, uint32_t width) {
  if (width >= WORD_BITS) return true;
  return integer >> width == 0 || (width && integer >> (width - 1) == -1);
}

static const Value *convert_to_bits(Records *records, const Value *value, const Type *type) {
  if (value->kind == VALUE_INT)
    return fits(value->as.integer, type->width) ? spread_to_bits(records, value, type) : NULL;
  if (value->type->kind != TYPE_BIT || type->width != 1) return NULL;
  BitsBuilder builder = start_bits(records);
  append_bit(&builder, value);
  return finish_bits(&builder);
}

static const Value *convert_to_bit(Records *records, const Value *value) {
  if (value->kind == VALUE_INT)
    return (uint64_t)value->as.integer <= 1 ? records->values.bit[value->as.integer] : NULL;
  return bits_width(value) == 1 ? bit_of(records, value, 0) : NULL;
}

// A list whose elements all stay as they are also keeps its type.
static const Value *convert_elements(Records *records, const Value *list, const Type *element) {
  uint32_t base = records->stack.count;
  bool is_changed = false;
  for (uint32_t i = 0; i < list->count; i++) {
    const Value *converted = convert(records, list->operands[i], element);
    if (!converted) {
      records->stack.count = base;
      return NULL;
    }
    is_changed |= converted != list->operands[i];
    push_value(records, converted);
  }
  ValueList elements = pop_values(records, base);
  return is_changed ? make_list(records, element, elements) : list;
}

const Value *convert(Records *records, const Value *value, const Type *type) {
  if (value->type == type || value->kind == VALUE_UNSET) return value;
  if (value->kind == VALUE_LIST)
    return type->kind == TYPE_LIST ? convert_elements(records, value, type->element) : NULL;
  int64_t integer;
  switch (type->kind) {
  case TYPE_BIT: return convert_to_bit(records, value);
  case TYPE_BITS: return convert_to_bits(records, value, type);
  case TYPE_INT: return known_int(value, &integer) ? make_int(records, integer) : NULL;
  default: return type_is_a(value->type, type) ? value : NULL;
  }
}

const Value *coerce(Records *records, const Value *value, const Type *type) {
  if (value->kind == VALUE_UNSET || type_is_a(value->type, type)) return value;
  const Value *converted = convert(records, value, type);
  if (converted || !type_converts_to(value->type, type)) return converted;
  return make_expression(records, BANG_CAST, type, NO_PAYLOAD, OPERANDS(value));
}

const Value *coerce_for_field(Records *records, const Value *value, const Type *type) {
  value = coerce(records, value, type);
  if (!value || type->kind != TYPE_BITS || value->kind == VALUE_BITS) return value;
  return spread_to_bits(records, value, type);
}

bool is_complete(const Value *value) {
  for (uint32_t i = 0; i < value->count; i++) {
    if (value->kind == VALUE_BITS && runs_of(value)[i].kind == RUN_UNSET) return false;
    if ((value->kind == VALUE_LIST || is_form(value, BANG_COND)) &&
        !is_complete(value->operands[i]))
      return false;
  }
  return value->kind != VALUE_UNSET && !is_form(value, BANG_FOLDL) && !is_form(value, BANG_ISA) &&
         !is_form(value, BANG_EXISTS) && !is_form(value, BANG_INSTANCES);
}

// The types of values.
#ifndef TDGEN_MODEL_VALUE_TYPES_H
#define TDGEN_MODEL_VALUE_TYPES_H

#include "support/types.h"
#include "tdgen/model/fields.h"

typedef struct ValueType {
  const Record *record;
  const char *name;
  uint32_t row;  // in the model's value_types, which are in the order of definition
  uint32_t bits; // 0 for OtherVT and untyped
  uint16_t lanes;
  TdbTypeKind kind;
  // Its bits are no one number: it is a vector, or the description has made it with only a size.
  bool is_opaque;
  // Of itself, and of the values in machine IR that it matches. Both are none if it is too wide for
  // a value.
  TdbTypeId id, held;
} ValueType;

static inline bool is_integer_type(const ValueType *type) { return type->kind == TDB_KIND_INTEGER; }
static inline bool is_float_type(const ValueType *type) { return type->kind == TDB_KIND_FLOAT; }

// The type may be null.
static inline bool is_vector_type(const ValueType *type) { return type && type->lanes; }
// A scalar's own size.
static inline uint32_t lane_bits_of(const ValueType *type) {
  return type->lanes ? type->bits / type->lanes : type->bits;
}

// In a call, whatever is no float goes as an integer.
static inline TdbValueType passed_type(const ValueType *type) {
  return (TdbValueType){.bits = (uint16_t)type->bits,
                        .kind = is_float_type(type) ? TDB_KIND_FLOAT : TDB_KIND_INTEGER};
}

void read_value_types(Model *model);
// Gives `def` a row, with the size and kind that `concrete` states.
ValueType *add_value_type(Model *model, const Record *def, const Record *concrete);
const ValueType *value_type_of(const Model *model, const Record *def);

// Reports an opaque type at `owner`. `user` is what reads it as a number. The type may be null.
void require_scalar_type(const Model *model, const ValueType *type, const Record *owner,
                         const char *user);

#endif

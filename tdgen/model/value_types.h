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
  bool is_opaque; // made by the description, so that nothing says what its bits mean
  // Of itself, and of the values in machine IR that it matches. Vectors are split before selection,
  // so those are the scalars of its size. Both are none if it is too wide for a value.
  TdbTypeId id, held;
} ValueType;

static inline bool is_integer_type(const ValueType *type) { return type->kind == TDB_KIND_INTEGER; }
static inline bool is_float_type(const ValueType *type) { return type->kind == TDB_KIND_FLOAT; }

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

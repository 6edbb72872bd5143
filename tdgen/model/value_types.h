// The types of values.
#ifndef TDGEN_MODEL_VALUE_TYPES_H
#define TDGEN_MODEL_VALUE_TYPES_H

#include "tdgen/model/fields.h"

typedef struct ValueType {
  const Record *record;
  const char *name;
  uint32_t row;  // in the model's value_types, which are in the order of definition
  uint32_t bits; // 0 for OtherVT and untyped
  bool is_integer, is_float;
  bool is_opaque; // made by the description, so that nothing says what its bits mean
} ValueType;

void read_value_types(Model *model);
// Gives `def` a row, with the size and kind that `concrete` states.
ValueType *add_value_type(Model *model, const Record *def, const Record *concrete);
const ValueType *value_type_of(const Model *model, const Record *def);

// Reports an opaque type at `owner`. `user` is what reads it as a number. The type may be null.
void require_scalar_type(const Model *model, const ValueType *type, const Record *owner,
                         const char *user);

#endif

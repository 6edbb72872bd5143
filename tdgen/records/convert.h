// Conversions between types. Each gives null if the value cannot have the type.
#ifndef TDGEN_RECORDS_CONVERT_H
#define TDGEN_RECORDS_CONVERT_H

#include "tdgen/records/values.h"

// Only what can be done now.
const Value *convert(Records *records, const Value *value, const Type *type);

// What may become possible later is wrapped in a !cast.
const Value *coerce(Records *records, const Value *value, const Type *type);

// As a field holds it: coerced, and for bits, spelt out bit by bit.
const Value *coerce_for_field(Records *records, const Value *value, const Type *type);

// Whether llvm-tblgen lets it serve as a default: not if it is `?` or has that as a bit or an
// element, nor if it is a !foldl, !isa, !exists or !instances that still waits for its result.
bool is_complete(const Value *value);

#endif

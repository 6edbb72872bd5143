// Types. They are shared: two are equal exactly if their pointers are.
#ifndef TDGEN_RECORDS_TYPES_H
#define TDGEN_RECORDS_TYPES_H

#include "support/name_map.h"
#include "tdgen/records/records.h"
#include "tdgen/syntax/tree.h"

struct Type {
  TypeKind kind;
  uint32_t width;      // Of bits.
  const Type *element; // Of a list.
  RecordList classes;  // Of a record, which derives from all of them; by name.

  // Filled on demand.
  const Type *list_of_this, *known_supertype;
  const Value *unset_bits;
};

enum { COMMON_BITS_WIDTHS = 129 };

typedef struct Types {
  const Type *bit, *integer, *string, *dag, *any_record;
  const Type *common_bits[COMMON_BITS_WIDTHS];
  NameMap numbers; // From a key to 1 + the index in `all`.
  ARRAY(const Type *) all;
} Types;

void start_types(Records *records);

const Type *bits_type(Records *records, int64_t width);
const Type *list_type(Records *records, const Type *element);
const Type *record_type(Records *records, RecordList classes);

// Whether a value of the type is, as it stands, a value of the other.
bool type_is_a(const Type *type, const Type *other);

// Whether some values of the type can be converted to the other.
bool type_converts_to(const Type *type, const Type *other);

// The type that both convert to, or null.
const Type *common_type(Records *records, const Type *a, const Type *b);

#endif

// The types of values, as patterns, legality, calling conventions and machine IR all know them.
#ifndef TDBACKEND_TABLES_TYPES_H
#define TDBACKEND_TABLES_TYPES_H

#include <stdint.h>

typedef enum TdbTypeKind {
  // Each operation says how it reads them. Every value in machine IR is of this kind, so a cast
  // between an integer and a float is no instruction.
  TDB_KIND_BITS,
  // Where the difference decides something: in a pattern, and in how a value is passed.
  TDB_KIND_INTEGER,
  TDB_KIND_FLOAT,
} TdbTypeKind;

typedef struct TdbValueType {
  uint16_t bits;  // of the scalar or of each lane; 0 for no type
  uint16_t lanes; // 0 for a scalar
  TdbTypeKind kind;
} TdbValueType;

// Equal types have equal ids. A scalar of TDB_KIND_BITS has its size as its id, so most values need
// no table. Any other type has TDB_FIRST_LISTED_TYPE plus its row in a list, which starts with the
// target's `types` and grows as a compilation meets new ones.
typedef uint32_t TdbTypeId;
enum { TDB_NO_TYPE = 0, TDB_FIRST_LISTED_TYPE = UINT16_MAX + 1 };

#endif

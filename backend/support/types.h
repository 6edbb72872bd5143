// Types and their ids. tdgen and the engine intern them alike, so an id in the tables is one in
// MIR.
#ifndef SUPPORT_TYPES_H
#define SUPPORT_TYPES_H

#include "support/array.h"
#include "support/name_map.h"
#include "tdbackend/tables/intrinsics.h"
#include "tdbackend/tables/types.h"

// With a field left out, gcc would build it in memory, and stall on reading it back.
static inline TdbValueType scalar(unsigned bits) {
  return (TdbValueType){(uint16_t)bits, 0, TDB_KIND_BITS};
}

// With 0 lanes, the type of one lane.
static inline TdbValueType with_lanes(TdbValueType type, unsigned lanes) {
  type.lanes = (uint16_t)lanes;
  return type;
}

_Static_assert(sizeof(TdbValueType) == 2 * sizeof(uint16_t) + sizeof(TdbTypeKind),
               "types are compared and hashed as bytes");

static inline bool same_type(TdbValueType a, TdbValueType b) { return !memcmp(&a, &b, sizeof a); }

static inline unsigned total_bits(TdbValueType type) {
  return type.bits * (type.lanes ? type.lanes : 1U);
}

// As a description would call it: "i32", "v4f32". One of TDB_KIND_BITS is "s32".
const char *type_name(Arena *arena, TdbValueType type);
// As LLVM IR spells one of integers or of floats: "double", "<4 x i32>".
const char *ir_type_name(Arena *arena, TdbValueType type);
// The same with pointers.
const char *intrinsic_type_text(Arena *arena, const TdbIntrinsicOperand *operand);
// Of what an intrinsic returns: "void", "i64", "{ i8, i64 }".
const char *intrinsic_results_text(Arena *arena, const TdbIntrinsicOperand *results,
                                   unsigned count);

// Ids

static inline TdbTypeId scalar_id(unsigned bits) { return (uint16_t)bits; }
static inline bool is_scalar_id(TdbTypeId id) { return id < TDB_FIRST_LISTED_TYPE; }
// Only where is_scalar_id holds.
static inline unsigned scalar_bits(TdbTypeId id) { return id; }

// Start from `(TypeList){.arena = arena}`.
typedef struct TypeList {
  Arena *arena;
  ARRAY(TdbValueType) types;
  NameMap ids; // by a type's bytes
} TypeList;

TdbTypeId intern_listed_type(TypeList *list, TdbValueType type);

static inline TdbTypeId id_of_type(TypeList *list, TdbValueType type) {
  return type.lanes || type.kind ? intern_listed_type(list, type) : scalar_id(type.bits);
}

static inline TdbValueType type_with_id(const TypeList *list, TdbTypeId id) {
  return __builtin_expect(is_scalar_id(id), true) ? scalar(scalar_bits(id))
                                                  : list->types.items[id - TDB_FIRST_LISTED_TYPE];
}

#endif

// Values of type bits, as runs from the least significant bit up. Adjacent runs are joined where
// they can be, so equal bits have equal runs.
#ifndef TDGEN_RECORDS_BITS_H
#define TDGEN_RECORDS_BITS_H

#include "tdgen/records/values.h"

static inline bool has_source(const BitRun *run) { return run->kind >= RUN_SLICE; }

// False for an unfinished bit that llvm-tblgen writes as `x{0}` once it stands among bits.
static inline bool is_its_own_bit(const Value *value) {
  return has_type_kind(value, TYPE_BIT) && !is_form(value, BANG_COND) &&
         !is_form(value, BANG_FOLDL);
}

// Builders may nest. The inner one must finish first.
typedef struct BitsBuilder {
  Records *records;
  uint32_t base;
} BitsBuilder;

BitsBuilder start_bits(Records *records);
void append_run(BitsBuilder *builder, BitRun run);
// Bits `first` and up of a value of any kind. `?` and a single bit repeat.
void append_bits_of(BitsBuilder *builder, const Value *value, uint32_t first, uint32_t width);
// The same for what a slice's source became, but where that is `?` the slice stays.
void append_set_bits_of(BitsBuilder *builder, const Value *value, BitRun slice);
// A value of type bit, or `?`.
void append_bit(BitsBuilder *builder, const Value *bit);
const Value *finish_bits(BitsBuilder *builder);

// Bits 0 to width - 1 of a value of any kind.
const Value *spread_to_bits(Records *records, const Value *value, const Type *type);

// One bit of a value of any kind, as a value.
const Value *bit_of(Records *records, const Value *value, uint32_t index);

// value_as_int, for a value that is not null. Of wider bits it gives the low 64.
static inline bool known_int(const Value *value, int64_t *result) {
  if (value->kind == VALUE_INT || value->kind == VALUE_BIT) {
    *result = value->as.integer;
    return true;
  }
  if (value->kind != VALUE_BITS) return false;
  for (uint32_t i = 0; i < value->count; i++)
    if (runs_of(value)[i].kind != RUN_CONSTANT) return false;
  *result = value->count ? (int64_t)runs_of(value)->word : 0;
  return true;
}

static inline bool is_all_unset(const Value *value) {
  return value->kind == VALUE_UNSET ||
         (value->kind == VALUE_BITS && value->count == 1 && runs_of(value)->kind == RUN_UNSET);
}

#endif

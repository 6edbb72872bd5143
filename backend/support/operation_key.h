// What a generic operation's legality depends on: its opcode, one size and one variant. The engine
// and tdgen share this, so they agree.
#ifndef SUPPORT_OPERATION_KEY_H
#define SUPPORT_OPERATION_KEY_H

#include "support/bits.h"
#include "support/operations.h"
#include "support/types.h"
#include "tdbackend/tables/legality.h"

static inline KeyShape key_shape(TdbOpcode opcode) { return operation_traits[opcode].key; }

// The operand whose type is `input`.
static inline unsigned keyed_input(TdbOpcode opcode) {
  return operation_traits[opcode].keyed_input;
}

// The least power of two that is whole bytes and holds `bits`.
static inline unsigned rounded_size(unsigned bits) {
  return bits <= 8 ? 8 : 1U << ceiling_log2(bits);
}

static inline TdbSizeGroup size_group(unsigned bits) {
  if (bits == 64 || bits == 32) return bits == 64 ? TDB_S64 : TDB_S32;
  if (bits < 8) return bits > 1 ? TDB_ODD_S8 : TDB_S1;
  unsigned log2 = bits > 128 ? 8 : ceiling_log2(bits);
  return (TdbSizeGroup)(TDB_S8 + 2 * (log2 - 3) - !is_power_of_two(bits));
}

static inline bool is_odd_group(TdbSizeGroup group) { return group % 2; }

// What an operation is like, apart from its operands' values.
typedef struct OperationTypes {
  TdbTypeId result; // of a store: the value's
  TdbTypeId input;  // the first input's; of an access: the address's
  TdbCondition condition;
  bool is_atomic;
} OperationTypes;

// Only scalars have rules, since the legalizer takes vectors apart first. What follows is for them.
static inline bool has_scalars(OperationTypes types) {
  return is_scalar_id(types.result) && is_scalar_id(types.input);
}
static inline unsigned result_size(OperationTypes types) { return scalar_bits(types.result); }
static inline unsigned input_size(OperationTypes types) { return scalar_bits(types.input); }

static inline OperationTypes giving(unsigned bits) {
  return (OperationTypes){.result = scalar_id(bits)};
}
static inline OperationTypes taking(unsigned bits) {
  return (OperationTypes){.input = scalar_id(bits)};
}
static inline OperationTypes converting(unsigned from_bits, unsigned to_bits) {
  return (OperationTypes){.result = scalar_id(to_bits), .input = scalar_id(from_bits)};
}

typedef struct OperationKey {
  TdbSizeGroup size;
  unsigned variant;
} OperationKey;

static inline OperationKey operation_key(TdbOpcode opcode, OperationTypes types) {
  switch (key_shape(opcode)) {
  case KEY_RESULT: return (OperationKey){size_group(result_size(types)), 0};
  case KEY_CONVERSION:
    return (OperationKey){size_group(result_size(types)), size_group(input_size(types))};
  case KEY_ACCESS:
    return (OperationKey){size_group(result_size(types)),
                          size_group(input_size(types)) + types.is_atomic * TDB_SIZE_GROUP_COUNT};
  case KEY_INPUT: return (OperationKey){size_group(input_size(types)), 0};
  case KEY_COMPARISON: return (OperationKey){size_group(input_size(types)), types.condition};
  default: return (OperationKey){TDB_S1, 0};
  }
}

// The sizes that a lowering's widths are stated in.
typedef struct LoweringSizes {
  unsigned result, input, wide;
} LoweringSizes;

static inline unsigned width_in_bits(TdbWidth width, LoweringSizes sizes) {
  const unsigned bases[] = {[TDB_WIDTH_FIXED] = 8,
                            [TDB_WIDTH_RESULT] = sizes.result,
                            [TDB_WIDTH_INPUT] = sizes.input,
                            [TDB_WIDTH_WIDE] = sizes.wide};
  return bases[width.base] * width.eighths / 8;
}

#endif

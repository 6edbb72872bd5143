#include "passes/generic/rewrite/fold.h"

#include "support/bits.h"

bool fold_unary(TdbOpcode opcode, unsigned bits, int64_t value, int64_t *result) {
  if (bits > 64) return false;
  uint64_t raw = zero_extend((uint64_t)value, bits);
  switch (opcode) {
  case TDB_G_ABS: *result = value < 0 ? (int64_t)(0 - raw) : value; return true;
  case TDB_G_CTPOP: *result = __builtin_popcountll(raw); return true;
  case TDB_G_CTLZ:
  case TDB_G_CTLZ_ZERO_UNDEF: *result = raw ? __builtin_clzll(raw) + bits - 64 : bits; return true;
  case TDB_G_CTTZ:
  case TDB_G_CTTZ_ZERO_UNDEF: *result = raw ? __builtin_ctzll(raw) : (int)bits; return true;
  case TDB_G_BSWAP: *result = (int64_t)(__builtin_bswap64(raw) >> (64 - bits)); return true;
  default: return false;
  }
}

static bool fold_shift(TdbOpcode opcode, unsigned bits, int64_t value, uint64_t amount,
                       int64_t *result) {
  if (amount >= bits || amount >= 64) return false;
  if (opcode == TDB_G_SHL) {
    *result = (int64_t)((uint64_t)value << amount);
    return bits <= 64 || *result >> amount == value;
  }
  *result = opcode == TDB_G_ASHR ? value >> amount
                                 : (int64_t)(zero_extend((uint64_t)value, bits) >> amount);
  return bits <= 64 || value >= 0 || opcode == TDB_G_ASHR;
}

static bool fold_division(TdbOpcode opcode, unsigned bits, int64_t left, int64_t right,
                          int64_t *result) {
  if (!right || right == -1 || (bits > 64 && (left < 0 || right < 0))) return false;
  uint64_t dividend = zero_extend((uint64_t)left, bits);
  uint64_t divisor = zero_extend((uint64_t)right, bits);
  if (opcode == TDB_G_SDIV || opcode == TDB_G_SREM)
    *result = opcode == TDB_G_SDIV ? left / right : left % right;
  else
    *result = (int64_t)(opcode == TDB_G_UDIV ? dividend / divisor : dividend % divisor);
  return true;
}

bool fold_binary(TdbOpcode opcode, unsigned bits, int64_t left, int64_t right, int64_t *result) {
  switch (opcode) {
  case TDB_G_ADD: return !__builtin_add_overflow(left, right, result) || bits <= 64;
  case TDB_G_SUB: return !__builtin_sub_overflow(left, right, result) || bits <= 64;
  case TDB_G_MUL: return !__builtin_mul_overflow(left, right, result) || bits <= 64;
  case TDB_G_AND: *result = left & right; return true;
  case TDB_G_OR: *result = left | right; return true;
  case TDB_G_XOR: *result = left ^ right; return true;
  case TDB_G_SMIN: *result = left < right ? left : right; return true;
  case TDB_G_SMAX: *result = left > right ? left : right; return true;
  case TDB_G_UMIN: *result = (uint64_t)left < (uint64_t)right ? left : right; return true;
  case TDB_G_UMAX: *result = (uint64_t)left > (uint64_t)right ? left : right; return true;
  case TDB_G_SHL:
  case TDB_G_LSHR:
  case TDB_G_ASHR:
    return fold_shift(opcode, bits, left, zero_extend((uint64_t)right, bits), result);
  case TDB_G_SDIV:
  case TDB_G_UDIV:
  case TDB_G_SREM:
  case TDB_G_UREM: return fold_division(opcode, bits, left, right, result);
  default: return false;
  }
}

// Sign extension keeps the unsigned order too.
bool fold_compare(TdbCondition condition, int64_t left, int64_t right) {
  switch (condition) {
  case TDB_SETEQ: return left == right;
  case TDB_SETNE: return left != right;
  case TDB_SETGT: return left > right;
  case TDB_SETGE: return left >= right;
  case TDB_SETLT: return left < right;
  case TDB_SETLE: return left <= right;
  case TDB_SETUGT: return (uint64_t)left > (uint64_t)right;
  case TDB_SETUGE: return (uint64_t)left >= (uint64_t)right;
  case TDB_SETULT: return (uint64_t)left < (uint64_t)right;
  default: return (uint64_t)left <= (uint64_t)right;
  }
}

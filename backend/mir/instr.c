#include "mir/instr.h"

int64_t float_immediate(double value, unsigned bits) {
  union {
    double wide;
    float narrow;
    int64_t wide_bits;
    int32_t narrow_bits;
  } number = {.wide = value};
  if (bits == 64) return number.wide_bits;
  number.narrow = (float)value;
  return number.narrow_bits;
}

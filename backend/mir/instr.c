#include "mir/instr.h"

typedef struct RelatedConditions {
  TdbCondition swapped, integer_inverse, float_inverse;
} RelatedConditions;

// A float condition without O or U leaves unordered operands open, and so does its inverse.
static const RelatedConditions RELATED[TDB_CONDITION_COUNT] = {
    [TDB_SETEQ] = {TDB_SETEQ, TDB_SETNE, TDB_SETNE},
    [TDB_SETNE] = {TDB_SETNE, TDB_SETEQ, TDB_SETEQ},
    [TDB_SETGT] = {TDB_SETLT, TDB_SETLE, TDB_SETLE},
    [TDB_SETGE] = {TDB_SETLE, TDB_SETLT, TDB_SETLT},
    [TDB_SETLT] = {TDB_SETGT, TDB_SETGE, TDB_SETGE},
    [TDB_SETLE] = {TDB_SETGE, TDB_SETGT, TDB_SETGT},
    [TDB_SETUGT] = {TDB_SETULT, TDB_SETULE, TDB_SETOLE},
    [TDB_SETUGE] = {TDB_SETULE, TDB_SETULT, TDB_SETOLT},
    [TDB_SETULT] = {TDB_SETUGT, TDB_SETUGE, TDB_SETOGE},
    [TDB_SETULE] = {TDB_SETUGE, TDB_SETUGT, TDB_SETOGT},
    [TDB_SETUEQ] = {TDB_SETUEQ, TDB_SETONE, TDB_SETONE},
    [TDB_SETUNE] = {TDB_SETUNE, TDB_SETOEQ, TDB_SETOEQ},
    [TDB_SETOEQ] = {TDB_SETOEQ, TDB_SETUNE, TDB_SETUNE},
    [TDB_SETONE] = {TDB_SETONE, TDB_SETUEQ, TDB_SETUEQ},
    [TDB_SETOGT] = {TDB_SETOLT, TDB_SETULE, TDB_SETULE},
    [TDB_SETOGE] = {TDB_SETOLE, TDB_SETULT, TDB_SETULT},
    [TDB_SETOLT] = {TDB_SETOGT, TDB_SETUGE, TDB_SETUGE},
    [TDB_SETOLE] = {TDB_SETOGE, TDB_SETUGT, TDB_SETUGT},
    [TDB_SETO] = {TDB_SETO, TDB_SETUO, TDB_SETUO},
    [TDB_SETUO] = {TDB_SETUO, TDB_SETO, TDB_SETO},
};

TdbCondition inverse_condition(TdbCondition condition, bool is_float) {
  return is_float ? RELATED[condition].float_inverse : RELATED[condition].integer_inverse;
}

TdbCondition swapped_condition(TdbCondition condition) { return RELATED[condition].swapped; }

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

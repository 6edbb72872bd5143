// Says a pattern's operations on vectors with those that LLVM IR has.
#ifndef TDGEN_TESTGEN_VECTOR_VALUES_H
#define TDGEN_TESTGEN_VECTOR_VALUES_H

#include "tdgen/testgen/cases.h"

// As tdbackend/pattern_tests.h has it.
enum { MAX_TEST_VECTOR_BITS = 256 };

// Whether it gives or takes one.
bool involves_vector(const TestValue *value);

// The same value in IR's terms, which its operands are in already. `order` is its LaneOrder, or
// null. Null if IR cannot say it.
TestValue *in_terms_of_ir(const Model *model, TestValue *value, const LaneOrder *order);

// A bit for each lane of such a value that is defined; for a scalar, the lowest. With none, it may
// be no valid program.
uint32_t defined_lanes(const TestValue *value);

static inline unsigned lane_count_of(const ValueType *type) {
  return type->lanes ? type->lanes : 1;
}
static inline uint32_t all_lanes_of(const ValueType *type) {
  return (uint32_t)low_ones(lane_count_of(type));
}

#endif

// What the generic operations compute from vectors. A vector is one term, its first lane lowest.
#ifndef TDGEN_SEMANTICS_MEANINGS_VECTOR_OPERATIONS_H
#define TDGEN_SEMANTICS_MEANINGS_VECTOR_OPERATIONS_H

#include "tdgen/patterns/tree.h"
#include "tdgen/semantics/meanings/operations.h"

// 0 for a scalar, and for null.
static inline unsigned vector_lane_bits(const ValueType *type) {
  return is_vector_type(type) ? lane_bits_of(type) : 0;
}

static inline const Term *lane_term(Terms *terms, const Term *vector, unsigned lane_bits,
                                    unsigned lane) {
  return slice_term(terms, vector, lane * lane_bits, lane_bits);
}

const Term *vector_term(Terms *terms, const Term *const *lanes, unsigned count);
const Term *splat_term(Terms *terms, const Term *lane, unsigned bits);
// The number as a value of that type: in each lane, if it has lanes.
const Term *number_of_type(Terms *terms, const Term *number, const ValueType *type);

// That of a pattern's node, still without its inputs.
Operation operation_of_node(const SourceTree *tree, const PatternNode *node);

// Whether it does the same whatever the lanes are.
bool ignores_lanes(TdbOpcode opcode);

// For operations.c. The last two take an operation of which the first holds.
bool works_on_lanes(const Operation *operation);
bool vector_operation_exists(const Operation *operation);
const Term *apply_vector_operation(TermBuilder *builder, const Operation *operation);

#endif

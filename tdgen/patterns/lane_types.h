// What the generic operations ask of the vectors in a pattern.
#ifndef TDGEN_PATTERNS_LANE_TYPES_H
#define TDGEN_PATTERNS_LANE_TYPES_H

#include "support/operation_key.h"
#include "tdgen/model/value_types.h"
#include "tdgen/patterns/tree.h"

bool has_vectors(const SourceTree *tree);

// Whether the selector can meet it with a vector; and whether never without one.
bool takes_vectors(TdbOpcode opcode);
bool needs_vector(TdbOpcode opcode);
// Whether that operand names a lane. The legalizer makes each such number an i32.
bool is_lane_index(TdbOpcode opcode, unsigned operand);

typedef bool TypeRelationTest(const ValueType *own, const ValueType *other);

// Both are scalars or both vectors, and the first has the narrower lanes.
TypeRelationTest has_narrower_lanes;
// What must hold of that operand's type and that of the operand `*other`. Null if nothing.
TypeRelationTest *lane_relation(TdbOpcode opcode, unsigned operand, unsigned *other);

// Whether the operation does the same to that value whatever its bits stand for. The value is the
// operation itself or one of its inputs.
bool only_moves_bits(const SourceTree *tree, NodeId operation, NodeId value);
// Whether that holds of the operations that give the node's value and read it.
bool is_read_as_bits(const SourceTree *tree, NodeId id);

#endif

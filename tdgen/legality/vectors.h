// What the patterns can do with vectors, and which lowerings serve their lanes.
#ifndef TDGEN_LEGALITY_VECTORS_H
#define TDGEN_LEGALITY_VECTORS_H

#include "tdgen/legality/lowerings.h"

typedef struct Pattern Pattern;

typedef struct VectorRule {
  TdbVectorRule row;
  const Pattern *pattern;
} VectorRule;

typedef struct VectorSize {
  TdbVectorSize row;
  const Pattern *pattern; // the first that computes with such a vector
} VectorSize;

typedef struct VectorModel {
  ARRAY(VectorSize) sizes;
  ARRAY(VectorRule) rules;
  ARRAY(const Lowering *) lowerings;
} VectorModel;

// All empty if no pattern computes with a vector.
VectorModel read_vector_rules(Model *model);

#endif

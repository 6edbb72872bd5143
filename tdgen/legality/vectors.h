// What the patterns can do with vectors, and which lowerings serve their lanes.
#ifndef TDGEN_LEGALITY_VECTORS_H
#define TDGEN_LEGALITY_VECTORS_H

#include "tdgen/legality/lowerings.h"

typedef struct Pattern Pattern;
typedef struct RegisterClass RegisterClass;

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

// The features with which values can be in the class. One that is only for vectors is in use only
// where their size is.
TdbExprId where_class_is_used(const Model *model, const RegisterClass *reg_class);

#endif

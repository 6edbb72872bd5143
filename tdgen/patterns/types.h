// Type inference for patterns. Its errors are the check pattern-type.
#ifndef TDGEN_PATTERNS_TYPES_H
#define TDGEN_PATTERNS_TYPES_H

#include "tdgen/patterns/tree.h"

// What a pattern's result asks of a node of its source: a type, or to fit a class.
typedef struct TypeDemand {
  NodeId node;
  const RegisterClass *reg_class;
  const ValueType *type;
  const char *text;     // "$Rm of ADDXrr"
  const Record *origin; // where that is defined
  bool is_preference;   // it only decides what is still open
} TypeDemand;

typedef ARRAY(TypeDemand) TypeDemands;

// Appends a typed copy of the tree for each choice of sizes. False after reporting a conflict.
bool infer_types(Model *model, const SourceTree *tree, TypeDemands demands, SourceTrees *typed);

#endif

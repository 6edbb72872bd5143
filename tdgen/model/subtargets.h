// Features and processors.
#ifndef TDGEN_MODEL_SUBTARGETS_H
#define TDGEN_MODEL_SUBTARGETS_H

#include "tdbackend/tables/expressions.h"
#include "tdgen/model/fields.h"

typedef struct Feature {
  const Record *record;
  const char *name; // as -mattr spells it
  TdbFeatures bit;
  TdbFeatures implies; // itself included, and closed under implication
} Feature;

typedef struct Processor {
  const Record *record;
  const char *name;
  TdbFeatures features; // closed under implication
} Processor;

void read_subtargets(Model *model);
const Feature *feature_of(const Model *model, const Record *def);

// The features in a field that lists some, with all that they imply.
TdbFeatures features_field(const Model *model, const Record *record, const char *name);
// A guard that is asked once for a function, and so may test only features.
TdbExprId feature_guard_field(Model *model, const Record *record, const char *name);

// Those of the first processor, with which all code must compile.
TdbFeatures baseline_features(const Model *model);
TdbFeatures with_implied_features(const Model *model, TdbFeatures features);

#endif

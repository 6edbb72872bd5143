// What instructions compute, as far as their patterns tell.
#ifndef TDGEN_PATTERNS_FOLDS_H
#define TDGEN_PATTERNS_FOLDS_H

#include "tdbackend/tables/folds.h"
#include "tdgen/model/fields.h"

typedef struct FoldModel {
  TdbFold *folds; // by row of the instructions
} FoldModel;

void find_folds(Model *model);

#endif

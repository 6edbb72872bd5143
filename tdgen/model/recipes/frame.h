// The stack and the recipes that build frames: td/tdgen/Frame.td.
#ifndef TDGEN_MODEL_RECIPES_FRAME_H
#define TDGEN_MODEL_RECIPES_FRAME_H

#include "tdbackend/tables/frame.h"
#include "tdgen/model/recipes/recipes.h"

typedef ARRAY(TdbSaveRule) SaveRules;

typedef struct FrameModel {
  const Record *record;  // null if the target has no stack
  TdbFrameTables tables; // without the save rules
  SaveRules pushes, pairs;
} FrameModel;

void read_frame(Model *model);

#endif

// The forms that the register allocator may give an instruction: td/tdgen/Allocation.td.
#ifndef TDGEN_MODEL_INSTRUCTIONS_ALLOCATION_H
#define TDGEN_MODEL_INSTRUCTIONS_ALLOCATION_H

#include "tdbackend/tables/allocation.h"
#include "tdgen/model/recipes/recipes.h"

typedef struct InstructionForms {
  TdbRecipeId non_destructive;
  TdbExprId non_destructive_guard;
  ARRAY(TdbMemoryForm) in_memory;
} InstructionForms;

typedef struct AllocationModel {
  InstructionForms *forms; // by row of the model's instructions
} AllocationModel;

void read_allocation_forms(Model *model);

#endif

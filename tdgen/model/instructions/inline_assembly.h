// The constraints and modifiers of inline assembly: td/tdgen/InlineAssembly.td.
#ifndef TDGEN_MODEL_INSTRUCTIONS_INLINE_ASSEMBLY_H
#define TDGEN_MODEL_INSTRUCTIONS_INLINE_ASSEMBLY_H

#include "tdbackend/tables/inline_assembly.h"
#include "tdgen/model/model.h"

// The rows of one def are next to each other, and share their lists.
typedef struct AsmConstraint {
  TdbAsmConstraint row;
  const Record *record;
} AsmConstraint;

typedef struct AsmModifier {
  TdbAsmModifier row;
  const Record *record;
} AsmModifier;

typedef struct InlineAssemblyModel {
  ARRAY(AsmConstraint) constraints;
  ARRAY(AsmModifier) modifiers;
} InlineAssemblyModel;

void read_asm_modifiers(Model *model);
// After those.
void read_asm_constraints(Model *model);

#endif

#include "tdgen/readers.h"

#include "tdgen/legality/legality.h"
#include "tdgen/model/calls/calls.h"
#include "tdgen/model/instructions/allocation.h"
#include "tdgen/model/instructions/assembly.h"
#include "tdgen/model/instructions/hazards.h"
#include "tdgen/model/instructions/low_part_writes.h"
#include "tdgen/model/recipes/frame.h"
#include "tdgen/model/settings.h"
#include "tdgen/patterns/folds.h"
#include "tdgen/patterns/patterns.h"

typedef enum Dialects { OURS_ONLY, LLVM_TOO } Dialects;

typedef struct Reader {
  void (*read)(Model *model);
  Dialects dialects;
} Reader;

// Each may use what those before it have read, and runs only if they found no error.
static const Reader READERS[] = {
    {start_expressions, LLVM_TOO},
    {read_value_types, LLVM_TOO},
    {read_subtargets, OURS_ONLY},
    {read_registers, LLVM_TOO},
    {read_register_classes, LLVM_TOO},
    {read_relocations, OURS_ONLY},
    {read_operand_types, LLVM_TOO},
    {read_instructions, LLVM_TOO},
    {read_rewrites, LLVM_TOO},
    {infer_effects, OURS_ONLY},
    {read_allocation_forms, OURS_ONLY},
    {read_low_part_writes, OURS_ONLY},
    {read_frame, OURS_ONLY},
    {read_assembly, OURS_ONLY},
    {read_settings, OURS_ONLY},
    {read_patterns, OURS_ONLY},
    {infer_traps, OURS_ONLY},
    {read_legality, OURS_ONLY},
    {read_calls, OURS_ONLY},
    {read_hazards, OURS_ONLY},
    {find_folds, OURS_ONLY},
};

Model *read_model(const Records *records) {
  Model *model = start_model(records);
  if (!model) return NULL;
  for (size_t i = 0; i < COUNT_OF(READERS) && !model->diagnostics->error_count; i++)
    if (model->dialect == DIALECT_TDGEN || READERS[i].dialects == LLVM_TOO) READERS[i].read(model);
  return model->diagnostics->error_count ? NULL : model;
}

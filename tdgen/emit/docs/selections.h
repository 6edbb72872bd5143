// The records that select each instruction, for --explain and --gen-docs.
#ifndef TDGEN_EMIT_DOCS_SELECTIONS_H
#define TDGEN_EMIT_DOCS_SELECTIONS_H

#include "tdgen/model/model.h"

// A record that selects an instruction, with its source and its result as they were written.
typedef struct Selection {
  const Record *record;
  const Value *source;
  const Value *result; // null for an instruction's own Pattern
} Selection;

typedef ARRAY(Selection) Selections;

// By row of the model's instructions: the patterns whose results name it.
const Selections *list_selections(const Model *model);

#endif

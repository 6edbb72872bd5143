// The vector types at which patterns take each generic operation.
#ifndef TDGEN_EMIT_DOCS_VECTOR_RULES_H
#define TDGEN_EMIT_DOCS_VECTOR_RULES_H

#include "tdgen/model/model.h"

// Lines for --explain; none if no pattern takes it.
void explain_vector_rules(const Model *model, Buffer *out, TdbOpcode opcode);
// A table for --gen-docs.
void put_vector_operations(Buffer *out, const Model *model);

#endif

// --gen-operations: the prelude's operations as the C that tdgen and the engine are built from.
//
// The build runs this before there are opcodes, so nothing in this folder may include them.
#ifndef TDGEN_EMIT_OPERATIONS_GEN_OPERATIONS_H
#define TDGEN_EMIT_OPERATIONS_GEN_OPERATIONS_H

#include "tdgen/emit/job.h"

#define GEN_OPERATIONS_OPTION                                                                      \
  {"gen-operations", OPTION_VALUE, "PART", "For tdgen's own build: write `opcodes` or `table`"}

void gen_operations(const Job *job);

#endif

// --explain=G_MUL: how a generic operation becomes legal at each type.
#ifndef TDGEN_EMIT_DOCS_EXPLAIN_LEGALITY_H
#define TDGEN_EMIT_DOCS_EXPLAIN_LEGALITY_H

#include "tdbackend/tables/instructions.h"
#include "tdgen/emit/job.h"

void explain_legality(const Job *job, TdbOpcode opcode);

#endif

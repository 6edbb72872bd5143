// --explain=RECORD: where each of a record's fields was set, and what the target makes of it.
#ifndef TDGEN_EMIT_DOCS_EXPLAIN_H
#define TDGEN_EMIT_DOCS_EXPLAIN_H

#include "tdgen/emit/job.h"

ActionFunction explain;

#endif

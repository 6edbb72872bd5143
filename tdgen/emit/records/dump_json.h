// --dump-json: every def, as one JSON object.
#ifndef TDGEN_EMIT_RECORDS_DUMP_JSON_H
#define TDGEN_EMIT_RECORDS_DUMP_JSON_H

#include "tdgen/emit/job.h"

void dump_json(const Job *job);

#endif

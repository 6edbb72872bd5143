// --print-records: every class and def, as TableGen text.
#ifndef TDGEN_EMIT_RECORDS_PRINT_RECORDS_H
#define TDGEN_EMIT_RECORDS_PRINT_RECORDS_H

#include "tdgen/emit/job.h"

void print_records(const Job *job);

#endif

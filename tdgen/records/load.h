// Reading a description: text in, records out.
#ifndef TDGEN_RECORDS_LOAD_H
#define TDGEN_RECORDS_LOAD_H

#include "tdgen/records/records.h"
#include "tdgen/syntax/input.h"

// Adds each file that it reads to the diagnostics' sources. Null if it reported an error.
const Records *load_records(Arena *arena, Diagnostics *diagnostics, const InputOptions *options);

#endif

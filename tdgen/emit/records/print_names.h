// --print-enums and --print-sets: the defs of a class, and the members of each Set.
#ifndef TDGEN_EMIT_RECORDS_PRINT_NAMES_H
#define TDGEN_EMIT_RECORDS_PRINT_NAMES_H

#include "tdgen/emit/job.h"

ActionFunction print_enums, print_sets;

#endif

// A def's fields must end up known, but for bits that refer to other fields.
#ifndef TDGEN_RECORDS_UNRESOLVED_H
#define TDGEN_RECORDS_UNRESOLVED_H

#include "tdgen/records/draft.h"

// Reports each field that is not, with the cause if it can tell.
void check_fields_resolved(const Draft *draft);

#endif

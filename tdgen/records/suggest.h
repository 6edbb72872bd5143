// What to say about a name that is not found.
#ifndef TDGEN_RECORDS_SUGGEST_H
#define TDGEN_RECORDS_SUGGEST_H

#include "tdgen/records/store.h"

// A def or defm of this name had an error. What it would have defined is not missed later.
void mark_faulty_prefix(Records *records, Text prefix);

// Ends the statement without a message if the name is missing because of an earlier error.
void abandon_if_faulty(Records *records, Text name);

void consider_defs(const Records *records, Speller *speller);
void consider_fields(const Records *records, Speller *speller, const Layout *layout);

// Each gives the end of a message, as did_you_mean does.
const char *suggest_def(Records *records, Text name);
const char *suggest_class(Records *records, Name name);
const char *suggest_multiclass(Records *records, Name name);

#endif

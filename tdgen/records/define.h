// From drafts to defs.
#ifndef TDGEN_RECORDS_DEFINE_H
#define TDGEN_RECORDS_DEFINE_H

#include "tdgen/records/draft.h"

// Uses up the next number.
const Value *new_anonymous_name(Records *records);

// Counts a def or a prototype against the limit.
void count_record(Records *records);

// The arguments are as in a FORM_INSTANCE.
void derive(Draft *draft, const Record *parent, ValueList arguments);

// Evaluates the fields for the last time, closes the draft and adds the def. The draft's record
// must be in the records' arena.
void finish_def(Draft *draft);

// `Class<arguments>`: a def, the same for equal arguments; or while they hold variables, a
// FORM_INSTANCE.
const Value *make_instance(Record *class, ValueList arguments, Location at);

// Checks an `assert`, or prints a `dump`.
void settle_claim(Records *records, Claim claim);

#endif

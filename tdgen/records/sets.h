// Ordered sets of defs, written as dags: `(add (sequence "X%u", 0, 28), FP, LR)`.
//
// The operators are defs named add, sub, and, shl, trunc, rotl, rotr, sequence, decimate and
// interleave. A list is the union of its elements. A def is itself, unless it derives from a class
// that has an expander.
#ifndef TDGEN_RECORDS_SETS_H
#define TDGEN_RECORDS_SETS_H

#include "tdgen/records/records.h"

typedef struct Sets Sets;

// Whoever registers an expander defines this, to carry its own state.
typedef struct SetExpanderState SetExpanderState;

// Gives a def's members. It may evaluate other sets. It runs once for each def, and its result must
// stay valid. Sets never look inside a member that is not written in a dag.
typedef RecordList SetExpander(SetExpanderState *state, const Record *def);

Sets *new_sets(const Records *records);

// A def of the class stands for the set in its field, as RegisterClass does for MemberList.
void expand_class_by_field(Sets *sets, const char *class_name, const char *field_name);
void expand_class_by_callback(Sets *sets, const char *class_name, SetExpander *expander,
                              SetExpanderState *state);

// The members in order, without repeats. A faulty expression is reported at `owner`, the record
// that holds it, and counts as empty.
RecordList evaluate_set(Sets *sets, const Value *expression, const Record *owner);

// The def's members, which are the def alone if it has no expander.
RecordList expand_set(Sets *sets, const Record *def);

#endif

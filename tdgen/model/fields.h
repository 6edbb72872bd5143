// Reading a record's fields as C types, and reporting what is wrong with a record.
#ifndef TDGEN_MODEL_FIELDS_H
#define TDGEN_MODEL_FIELDS_H

#include "tdgen/records/records.h"

typedef struct Model Model;

typedef struct StringList {
  const char *const *items;
  uint32_t count;
} StringList;

// An error at the record, with a note for each defm that led to it.
PRINTF_LIKE(3) void error_at(const Model *model, const Record *record, const char *format, ...);
PRINTF_LIKE(4)
void report_at(const Model *model, Severity severity, const Record *record, const char *format,
               ...);
// The same for a fault that only the engine minds, such as an empty class. A dialect that the
// engine never sees may tolerate it, so the caller reads on as if all were well.
PRINTF_LIKE(3)
void engine_error_at(const Model *model, const Record *record, const char *format, ...);
// Adds to the error before it.
PRINTF_LIKE(3) void note_at(const Model *model, const Record *record, const char *format, ...);

// For messages and comments: its name, or "an anonymous Pat".
const char *describe_record(const Model *model, const Record *record);

// Each of these reports a field that is missing, unset or of another type, and then gives 0, "",
// null or an empty list. A number outside `low` to `high` is reported too, and gives `low`. A null
// record, which an earlier one of them has reported, gives the same with no second report.
int64_t int_field(const Model *model, const Record *record, const char *name, int64_t low,
                  int64_t high);
uint32_t power_of_two_field(const Model *model, const Record *record, const char *name,
                            uint32_t high);
const char *string_field(const Model *model, const Record *record, const char *name);
const Record *def_field(const Model *model, const Record *record, const char *name);
const Value *dag_field(const Model *model, const Record *record, const char *name);
// These also report an element of the wrong kind.
RecordList def_list_field(const Model *model, const Record *record, const char *name);
// Empty, with no report, where the field is missing or unset.
RecordList optional_def_list(const Model *model, const Record *record, const char *name);
StringList string_list_field(const Model *model, const Record *record, const char *name);
ValueList dag_list_field(const Model *model, const Record *record, const char *name);

// False where the field is missing or unset.
bool flag_field(const Record *record, const char *name);
bool field_is_set(const Record *record, const char *name);

// The def at the head of a dag, or null.
const Record *dag_head(const Value *dag);

// The one def of a class. Reports a second one; gives null if there is none.
const Record *only_def_of(const Model *model, const char *class_name);
// Calls `read` on each def of a class, in the order of definition.
void read_each(Model *model, const char *class_name, void read(Model *, const Record *));

#endif

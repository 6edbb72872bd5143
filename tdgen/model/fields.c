#include "tdgen/model/fields.h"

#include <inttypes.h>

#include "support/operation_key.h"
#include "tdgen/model/model.h"

__attribute__((format(printf, 4, 0))) static void vreport_at(const Model *model, Severity severity,
                                                             const Record *record,
                                                             const char *format,
                                                             va_list arguments) {
  vreport(model->diagnostics, severity, record_location(record), NULL, format, arguments);
  note_record_trail(model->diagnostics, record);
}

void report_at(const Model *model, Severity severity, const Record *record, const char *format,
               ...) {
  va_list arguments;
  va_start(arguments, format);
  vreport_at(model, severity, record, format, arguments);
  va_end(arguments);
}

void error_at(const Model *model, const Record *record, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vreport_at(model, SEVERITY_ERROR, record, format, arguments);
  va_end(arguments);
}

void engine_error_at(const Model *model, const Record *record, const char *format, ...) {
  if (model->dialect->tolerates_engine_faults) return;
  va_list arguments;
  va_start(arguments, format);
  vreport_at(model, SEVERITY_ERROR, record, format, arguments);
  va_end(arguments);
}

void note_at(const Model *model, const Record *record, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vreport(model->diagnostics, SEVERITY_NOTE, record_location(record), NULL, format, arguments);
  va_end(arguments);
}

const char *describe_record(const Model *model, const Record *record) {
  if (!record_is_anonymous(record)) return record_name(record);
  RecordList parents = record_parents(record);
  return format_string(model->arena, "an anonymous %s",
                       parents.count ? record_name(parents.items[0]) : "def");
}

static void report_field(const Model *model, const Record *record, const char *name,
                         const char *wanted) {
  const Value *value = record_field(record, name);
  const char *owner = describe_record(model, record);
  if (!value)
    error_at(model, record, "%s has no field %s, which must be %s", owner, name, wanted);
  else if (value_kind(value) == VALUE_UNSET)
    error_at(model, record, "%s leaves %s unset; set it to %s", owner, name, wanted);
  else
    error_at(model, record, "%s of %s is %s, but must be %s", name, owner,
             value_to_string(model->arena, value), wanted);
}

// Null if the field is not of that kind.
static const Value *field_of_kind(const Model *model, const Record *record, const char *name,
                                  ValueKind kind, const char *wanted) {
  if (!record) return NULL;
  const Value *value = record_field(record, name);
  if (value_kind(value) == kind) return value;
  report_field(model, record, name, wanted);
  return NULL;
}

int64_t int_field(const Model *model, const Record *record, const char *name, int64_t low,
                  int64_t high) {
  int64_t number;
  if (value_as_int(record_field(record, name), &number) && number >= low && number <= high)
    return number;
  report_field(model, record, name,
               format_string(model->arena, "a number from %" PRId64 " to %" PRId64, low, high));
  return low;
}

uint32_t power_of_two_field(const Model *model, const Record *record, const char *name,
                            uint32_t high) {
  uint32_t number = (uint32_t)int_field(model, record, name, 1, high);
  if (!is_power_of_two(number))
    error_at(model, record, "%s is %u, which is no power of two", name, number);
  return number;
}

const char *string_field(const Model *model, const Record *record, const char *name) {
  const Value *value = field_of_kind(model, record, name, VALUE_STRING, "a string");
  return value ? value_string(value) : "";
}

const Record *def_field(const Model *model, const Record *record, const char *name) {
  return value_def(field_of_kind(model, record, name, VALUE_DEF, "a def"));
}

const Value *dag_field(const Model *model, const Record *record, const char *name) {
  return field_of_kind(model, record, name, VALUE_DAG, "a dag");
}

// Empty unless every element is of that kind.
static ValueList list_field(const Model *model, const Record *record, const char *name,
                            ValueKind kind, const char *wanted) {
  ValueList list = value_list(field_of_kind(model, record, name, VALUE_LIST, wanted));
  for (uint32_t i = 0; i < list.count; i++) {
    if (value_kind(list.items[i]) == kind) continue;
    report_field(model, record, name, wanted);
    return (ValueList){0};
  }
  return list;
}

RecordList def_list_field(const Model *model, const Record *record, const char *name) {
  ValueList list = list_field(model, record, name, VALUE_DEF, "a list of defs");
  const Record **defs = NEW_ARRAY(model->arena, const Record *, list.count);
  for (uint32_t i = 0; i < list.count; i++) defs[i] = value_def(list.items[i]);
  return (RecordList){defs, list.count};
}

RecordList optional_def_list(const Model *model, const Record *record, const char *name) {
  return field_is_set(record, name) ? def_list_field(model, record, name) : (RecordList){0};
}

StringList string_list_field(const Model *model, const Record *record, const char *name) {
  ValueList list = list_field(model, record, name, VALUE_STRING, "a list of strings");
  const char **strings = NEW_ARRAY(model->arena, const char *, list.count);
  for (uint32_t i = 0; i < list.count; i++) strings[i] = value_string(list.items[i]);
  return (StringList){strings, list.count};
}

ValueList dag_list_field(const Model *model, const Record *record, const char *name) {
  return list_field(model, record, name, VALUE_DAG, "a list of dags");
}

bool flag_field(const Record *record, const char *name) {
  return value_int_or(record_field(record, name), 0) != 0;
}

bool field_is_set(const Record *record, const char *name) {
  return value_kind(record_field(record, name)) != VALUE_UNSET;
}

const Record *dag_head(const Value *dag) { return value_def(dag_operator(dag)); }

const Record *only_def_of(const Model *model, const char *class_name) {
  RecordList defs = defs_derived_from(model->records, class_name);
  if (defs.count > 1) {
    error_at(model, defs.items[1], "a description can have only one %s; remove one", class_name);
    note_at(model, defs.items[0], "the first is here");
  }
  return defs.count ? defs.items[0] : NULL;
}

void read_each(Model *model, const char *class_name, void read(Model *, const Record *)) {
  RecordList defs = defs_derived_from(model->records, class_name);
  FOR_EACH (const Record *const, def, defs) read(model, *def);
}

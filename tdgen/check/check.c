#include "tdgen/check/check.h"

bool is_waived(const Checker *checker, const Record *record) {
  return record && bitset_has(checker->waived, record_index(record));
}

__attribute__((format(printf, 4, 0))) static void report_unless_muted(Checker *checker, Location at,
                                                                      const Record *record,
                                                                      const char *format,
                                                                      va_list arguments) {
  // Once the pool is full, which is an error of its own, every new claim is taken for true.
  checker->is_muted |= checker->model->expressions.is_full;
  if (checker->is_muted) return;
  Diagnostics *diagnostics = checker->model->diagnostics;
  vreport(diagnostics, checker->severity, at, checker->name, format, arguments);
  if (record) note_record_trail(diagnostics, record);
}

void report_finding(Checker *checker, const Record *record, const char *format, ...) {
  checker->is_muted = is_waived(checker, record);
  va_list arguments;
  va_start(arguments, format);
  report_unless_muted(checker, record_location(record), record, format, arguments);
  va_end(arguments);
}

void report_joint_finding(Checker *checker, const Record *record, const Record *other,
                          const char *format, ...) {
  checker->is_muted = is_waived(checker, record) || is_waived(checker, other);
  va_list arguments;
  va_start(arguments, format);
  report_unless_muted(checker, record_location(record), record, format, arguments);
  va_end(arguments);
}

void report_finding_at(Checker *checker, Location at, const Record *record, const char *format,
                       ...) {
  checker->is_muted = is_waived(checker, record);
  va_list arguments;
  va_start(arguments, format);
  report_unless_muted(checker, at, record, format, arguments);
  va_end(arguments);
}

__attribute__((format(printf, 3, 0))) static void
note_unless_muted(const Checker *checker, Location at, const char *format, va_list arguments) {
  if (!checker->is_muted)
    vreport(checker->model->diagnostics, SEVERITY_NOTE, at, NULL, format, arguments);
}

void add_note(Checker *checker, const Record *record, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  note_unless_muted(checker, record_location(record), format, arguments);
  va_end(arguments);
}

void add_note_at(Checker *checker, Location at, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  note_unless_muted(checker, at, format, arguments);
  va_end(arguments);
}

void add_fix(Checker *checker, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  note_unless_muted(checker, NOWHERE, format, arguments);
  va_end(arguments);
}

void check_each_pattern(Checker *checker, PatternCheck *reports) {
  Model *model = checker->model;
  bool *is_reported = NEW_ARRAY(model->arena, bool, all_defs(model->records).count);
  uint32_t mark = expression_count(model);
  FOR_EACH (const Pattern *const, pattern, model->patterns->all) {
    bool *reported = &is_reported[record_index((*pattern)->record)];
    if (!*reported) *reported = reports(checker, *pattern);
    forget_expressions(model, mark);
  }
}

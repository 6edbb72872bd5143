// What a check works with. Each has a file here and a row in the table in checks.c.
#ifndef TDGEN_CHECK_CHECK_H
#define TDGEN_CHECK_CHECK_H

#include "tdgen/model/model.h"
#include "tdgen/patterns/patterns.h"

typedef struct Checker {
  Model *model;     // Expressions that a check makes are dropped after it.
  const char *name; // "expansion-class"
  Severity severity;
  const BitWord *waived; // by record_index
  bool is_lenient;       // See begin_encoding_check.
  bool is_muted;         // The last finding was waived, and so are its notes.
} Checker;

typedef void CheckFunction(Checker *checker);

// Reports a finding at the record, with the check's name and the trail of defms. Nothing is said
// if the record waives the check.
PRINTF_LIKE(3) void report_finding(Checker *checker, const Record *record, const char *format, ...);
// The same where two records are involved, and either may waive it. It is reported at `record`.
PRINTF_LIKE(4)
void report_joint_finding(Checker *checker, const Record *record, const Record *other,
                          const char *format, ...);
// The same at a place that is not a record's own. `record` may waive it, and may be null.
PRINTF_LIKE(4)
void report_finding_at(Checker *checker, Location at, const Record *record, const char *format,
                       ...);

// Adds to the last finding: the other record involved, and last the fix.
PRINTF_LIKE(3) void add_note(Checker *checker, const Record *record, const char *format, ...);
PRINTF_LIKE(3) void add_note_at(Checker *checker, Location at, const char *format, ...);
PRINTF_LIKE(2) void add_fix(Checker *checker, const char *format, ...);

bool is_waived(const Checker *checker, const Record *record);

// Tries each pattern, but makes one finding at most for the variants of one record.
typedef bool PatternCheck(Checker *checker, const Pattern *pattern); // true if it reported one
void check_each_pattern(Checker *checker, PatternCheck *reports);

#endif

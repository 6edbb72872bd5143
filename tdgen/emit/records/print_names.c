#include "tdgen/emit/records/print_names.h"

#include "tdgen/records/sets.h"

static RecordList sorted_defs_of(const Job *job, const char *class_name) {
  const Record *base = find_latest_class(job->records, text_of(class_name));
  if (!base) {
    Speller speller = speller_for(text_of(class_name));
    RecordList classes = all_classes(job->records);
    FOR_EACH (const Record *const, class, classes)
      speller_consider(&speller, text_of(record_name(*class)));
    report_error(job->diagnostics, NOWHERE, "the description has no class '%s'%s", class_name,
                 did_you_mean(job->diagnostics, &speller));
  }
  return sorted_by_name(job->records, defs_of_class(job->records, base), ORDER_NUMERIC);
}

void print_enums(const Job *job) {
  if (!job->class_name) {
    report_error(job->diagnostics, NOWHERE, "--print-enums needs --class=NAME");
    return;
  }
  RecordList defs = sorted_defs_of(job, job->class_name);
  FOR_EACH (const Record *const, def, defs)
    put_format(&job->output->buffer, "%s, ", record_name(*def));
  put_char(&job->output->buffer, '\n');
}

void print_sets(const Job *job) {
  Sets *sets = new_sets(job->records);
  expand_class_by_field(sets, "Set", "Elements");
  Buffer *out = &job->output->buffer;
  RecordList defs = sorted_defs_of(job, "Set");
  FOR_EACH (const Record *const, def, defs) {
    put_format(out, "%s = [", record_name(*def));
    RecordList members = expand_set(sets, *def);
    FOR_EACH (const Record *const, member, members) put_format(out, " %s", record_name(*member));
    put_string(out, " ]\n");
  }
}

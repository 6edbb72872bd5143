#include "tdgen/emit/print_records.h"

static void print_section(const Job *job, const char *heading, const char *keyword,
                          RecordList records) {
  Buffer *buffer = &job->output->buffer;
  put_format(buffer, "------------- %s -----------------\n", heading);
  RecordList sorted = sorted_by_name(job->records, records, ORDER_BYTES);
  FOR_EACH (const Record *const, record, sorted) {
    put_string(buffer, keyword);
    put_record(buffer, *record);
    output_drain(job->output);
  }
}

void print_records(const Job *job) {
  print_section(job, "Classes", "class ", all_classes(job->records));
  print_section(job, "Defs", "def ", all_defs(job->records));
}

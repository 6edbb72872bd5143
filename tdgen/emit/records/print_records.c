#include "tdgen/emit/records/print_records.h"

static void print_section(const Job *job, const char *heading, const char *keyword,
                          RecordList records) {
  Buffer *buffer = &job->output->buffer;
  put_format(buffer, "------------- %s -----------------\n", heading);
  RecordList sorted = sorted_by_name(job->records, records, ORDER_BYTES);
  for (uint32_t i = 0; i < sorted.count; i++) {
    prefetch_records(sorted, i);
    put_string(buffer, keyword);
    put_record(buffer, sorted.items[i]);
    output_drain(job->output);
  }
}

void print_records(const Job *job) {
  print_section(job, "Classes", "class ", all_classes(job->records));
  print_section(job, "Defs", "def ", all_defs(job->records));
}

#include "tdgen/testgen/gen_tests.h"

#include "tdgen/emit/describe.h"
#include "tdgen/testgen/cases.h"

// Tests that need the same flags of tdllc share a pair of files.
static void write_group(const Model *model, Buffer *out, TestCases all,
                        TdbRelocationModel relocation, TdbCodeModel code) {
  TestCases tests = {0};
  FOR_EACH (const TestCase, test, all)
    if (test->circumstances.relocation_model == relocation &&
        test->circumstances.code_model == code)
      PUSH(model->arena, tests, *test);
  if (!tests.count) return;
  const char *stem =
      format_string(model->arena, "%s-%s", relocation == TDB_RELOC_PIC ? "pic" : "static",
                    code == TDB_CODE_SMALL ? "small" : "large");
  put_format(out, "//--- %s.ll\n", stem);
  write_test_ir(model, out, tests);
  put_format(out, "//--- %s.c\n", stem);
  write_test_driver(model, out, tests);
}

typedef struct Entry {
  Buffer numbers, tests;
  bool is_written;
} Entry;

static void put_column(Buffer *out, const char *text) {
  for (; *text; text++) put_char(out, *text == '\t' || *text == '\n' ? ' ' : *text);
  put_char(out, '\t');
}

// A pattern whose whole source is a ComplexPattern speaks for its Form too.
static void add_word(const Model *model, Entry *entries, const Pattern *pattern, bool is_test,
                     const char *word) {
  const Record *const records[] = {pattern->record, pattern->tree.root_form};
  for (size_t i = 0; i < COUNT_OF(records) && records[i]; i++) {
    Entry *entry = &entries[record_index(records[i])];
    Buffer *words = is_test ? &entry->tests : &entry->numbers;
    words->arena = model->arena;
    put_format(words, "%s%s", words->size ? " " : "", word);
  }
}

// A line for each record, with or without tests.
static void write_index(const Model *model, Buffer *out, TestCases tests) {
  Entry *entries = NEW_ARRAY(model->arena, Entry, all_defs(model->records).count);
  FOR_EACH (const Pattern *const, pattern, model->patterns->all)
    add_word(model, entries, *pattern, false, format_string(model->arena, "%u", (*pattern)->id));
  FOR_EACH (const TestCase, test, tests) add_word(model, entries, test->subject, true, test->name);
  put_string(out, "//--- patterns.tsv\n");
  FOR_EACH (const Pattern *const, pattern, model->patterns->all) {
    Entry *entry = &entries[record_index((*pattern)->record)];
    if (entry->is_written) continue;
    entry->is_written = true;
    put_column(out, describe_place(model, (*pattern)->record));
    put_column(out, describe_record(model, (*pattern)->record));
    put_column(out, tree_to_string(model, &(*pattern)->tree));
    put_column(out, buffer_string(&entry->numbers));
    put_text(out, buffer_text(&entry->tests));
    put_char(out, '\n');
  }
}

void gen_tests(const Job *job) {
  Model *model = job->read_model(job->records);
  if (!model || !model->dialect->is_fit(model, TO_WRITE_TESTS, (TableChoice){0})) return;

  TestCases tests = find_test_cases(model);
  for (uint32_t i = 0; i < tests.count; i++)
    tests.items[i].name = format_string(model->arena, "test_%u", i);
  Buffer *out = &job->output->buffer;
  write_index(model, out, tests);
  write_group(model, out, tests, TDB_RELOC_PIC, TDB_CODE_SMALL);
  write_group(model, out, tests, TDB_RELOC_STATIC, TDB_CODE_SMALL);
  write_group(model, out, tests, TDB_RELOC_STATIC, TDB_CODE_LARGE);
}

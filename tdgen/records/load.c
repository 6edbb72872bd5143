#include "tdgen/records/load.h"

#include "tdgen/records/bind/binder.h"

// Ancestors are worked out on demand and have a limit. Past this point nothing could report it.
static void refresh_ancestors(Records *records) {
  records->activity.recovery = NEW(records->arena, jmp_buf);
  if (setjmp(*records->activity.recovery)) return;
  FOR_EACH (const Record *const, class, records->classes) {
    records->activity.at = (*class)->at;
    record_ancestors(*class);
  }
  FOR_EACH (const Record *const, def, records->defs) {
    records->activity.at = (*def)->at;
    record_ancestors(*def);
  }
}

// False if memory ran out.
static bool read_statements(Binder *binder, Parser *parser, jmp_buf *escape) {
  if (setjmp(*escape)) return false;
  binder->records->arena->escape = binder->scratch.escape = escape;
  parse_input(parser, bind_top_statement, binder);
  return true;
}

const Records *load_records(Arena *arena, Diagnostics *diagnostics, const InputOptions *options) {
  uint32_t earlier_errors = diagnostics->error_count;
  Records *records = new_records(arena, diagnostics);
  Binder *binder = NEW(arena, Binder);
  binder->records = records;
  binder->allow_unused_parameters = options->allow_unused_parameters;
  Parser *parser = new_parser(&records->names, diagnostics, options);
  binder->implicit_name = intern_name(&records->names, TEXT("NAME"));

  jmp_buf escape, *outer_escape = arena->escape;
  bool has_memory = read_statements(binder, parser, &escape);
  arena->escape = outer_escape;
  release_parser(parser);
  arena_release(&binder->scratch);
  if (records->compiled_pattern) regfree(&records->regex);
  if (!has_memory) longjmp(*outer_escape, ARENA_EXHAUSTED);

  if (diagnostics->error_count >= MAX_ERRORS)
    report_note(diagnostics, NOWHERE, "stopping after %u errors", diagnostics->error_count);
  if (diagnostics->error_count == earlier_errors && records->shapes.hierarchy_version > 1)
    refresh_ancestors(records);
  return diagnostics->error_count == earlier_errors ? records : NULL;
}

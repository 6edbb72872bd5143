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

// Null if memory ran out.
static Records *read_once(Arena *arena, Diagnostics *diagnostics, const InputOptions *options,
                          uint32_t first_source, Quirks quirks) {
  Records *records = new_records(arena, diagnostics);
  records->quirks = quirks;
  records->name_rule = options->name_rule;
  Binder *binder = NEW(arena, Binder);
  binder->records = records;
  binder->options = options;
  Parser *parser = new_parser(&records->names, diagnostics, options, first_source);
  binder->implicit_name = intern_name(&records->names, TEXT("NAME"));

  jmp_buf escape, *outer_escape = arena->escape;
  bool has_memory = read_statements(binder, parser, &escape);
  arena->escape = outer_escape;
  release_parser(parser);
  arena_release(&binder->scratch);
  if (records->compiled_pattern) regfree(&records->regex);
  return has_memory ? records : NULL;
}

typedef enum Reading { AS_VERSION_22, AS_LATER_VERSIONS, WITHOUT_QUIRKS } Reading;

static Quirks quirks_of(Reading reading, const InputOptions *options) {
  if (reading == WITHOUT_QUIRKS) return (Quirks){0};
  return (Quirks){.evaluates_later_arms = reading == AS_VERSION_22,
                  .evaluates_false_arms = true,
                  .stalls_instances = options->mirrors_tblgen,
                  .overlooks_mistakes = options->mirrors_tblgen,
                  .has_mattered = reading != AS_VERSION_22};
}

// A reading whose quirks may be to blame for an error is dropped, with all that it reported.
static Records *read_input(Arena *arena, Diagnostics *diagnostics, const InputOptions *options) {
  Diagnostics before = *diagnostics;
  uint32_t first_source = diagnostics->sources->files.count;
  for (Reading reading = AS_VERSION_22;; reading++) {
    Buffer *held = diagnostics->held = NEW(arena, Buffer);
    held->arena = arena;
    Records *records =
        read_once(arena, diagnostics, options, first_source, quirks_of(reading, options));
    diagnostics->held = NULL;
    if (!records || !diagnostics->error_count || !records->quirks.has_mattered ||
        is_exhausted(records)) {
      if (held->size) fwrite(held->bytes, 1, held->size, diagnostics->stream);
      return records;
    }
    *diagnostics = before;
  }
}

const Records *load_records(Arena *arena, Diagnostics *diagnostics, const InputOptions *options) {
  Records *records = read_input(arena, diagnostics, options);
  if (!records) longjmp(*arena->escape, ARENA_EXHAUSTED);

  if (diagnostics->error_count >= MAX_ERRORS)
    report_note(diagnostics, NOWHERE, "stopping after %u errors", diagnostics->error_count);
  if (!diagnostics->error_count && records->shapes.hierarchy_version > 1)
    refresh_ancestors(records);
  return diagnostics->error_count ? NULL : records;
}

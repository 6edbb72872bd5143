#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "tdgen/syntax/diagnostics.h"

typedef struct Fixture {
  Arena arena;
  Sources sources;
  Diagnostics diagnostics;
  char *printed;
  size_t printed_size;
} Fixture;

static int set_up(void **state) {
  Fixture *fixture = *state = calloc(1, sizeof *fixture);
  fixture->sources.arena = &fixture->arena;
  fixture->diagnostics.sources = &fixture->sources;
  fixture->diagnostics.stream = open_memstream(&fixture->printed, &fixture->printed_size);
  return 0;
}

static int tear_down(void **state) {
  Fixture *fixture = *state;
  fclose(fixture->diagnostics.stream);
  free(fixture->printed);
  arena_release(&fixture->arena);
  free(fixture);
  return 0;
}

// Adds a file, and gives the location of the first `@` in it.
static Location mark_in(Fixture *fixture, const char *path, const char *text, Location includer) {
  const SourceFile *file = add_source(&fixture->sources, path, text_of(text), includer);
  return file->start + (Location)strcspn(text, "@");
}

static const char *printed(Fixture *fixture) {
  fflush(fixture->diagnostics.stream);
  return fixture->printed;
}

PRINTF_LIKE(4)
static void report_check(Diagnostics *diagnostics, Location at, const char *check,
                         const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vreport(diagnostics, SEVERITY_ERROR, at, check, format, arguments);
  va_end(arguments);
}

static void caret_follows_tabs_and_wide_characters(void **state) {
  Fixture *fixture = *state;
  report_check(&fixture->diagnostics, mark_in(fixture, "a.td", "x\r\n\té @\r\n", NOWHERE),
               "a-check", "bad %d", 1);
  assert_string_equal(printed(fixture), "a.td:2:5: error: bad 1 [a-check]\n\té @\n\t  ^\n");
  assert_int_equal(fixture->diagnostics.error_count, 1);
}

static void end_of_a_file_is_not_in_the_next(void **state) {
  Fixture *fixture = *state;
  Location end = mark_in(fixture, "a.td", "def", NOWHERE);
  mark_in(fixture, "b.td", "@", end);
  report_warning(&fixture->diagnostics, end, "early");
  assert_string_equal(printed(fixture), "a.td:1:4: warning: early\ndef\n   ^\n");
  assert_int_equal(fixture->diagnostics.error_count, 0);
}

static void trail_of_includes_is_told_once(void **state) {
  Fixture *fixture = *state;
  Location inner = mark_in(fixture, "c.td", "@",
                           mark_in(fixture, "b.td", "\n@", mark_in(fixture, "a.td", "@", NOWHERE)));
  report_error(&fixture->diagnostics, inner, "one");
  report_note(&fixture->diagnostics, NOWHERE, "mend it");
  report_error(&fixture->diagnostics, inner, "two");
  assert_string_equal(printed(fixture), "Included from a.td:1:\nIncluded from b.td:2:\n"
                                        "c.td:1:1: error: one\n@\n^\n"
                                        "tdgen: note: mend it\n"
                                        "c.td:1:1: error: two\n@\n^\n");
}

static void only_our_own_escapes_reach_the_terminal(void **state) {
  Fixture *fixture = *state;
  Location at = mark_in(fixture, "a.td", "\033[2J@", NOWHERE);
  report_error(&fixture->diagnostics, at, "%s", "\033[2J");
  assert_null(strchr(printed(fixture), '\033'));
  fixture->diagnostics.colour = true;
  report_error(&fixture->diagnostics, at, "%s", "\033[2J");
  assert_non_null(strstr(printed(fixture), "\033[1;31merror: "));
  assert_null(strstr(printed(fixture), "\033[2J"));
}

static void long_line_is_cut_around_the_caret(void **state) {
  Fixture *fixture = *state;
  const char *line = format_string(&fixture->arena, "%5000s@%5000s", "", "");
  report_error(&fixture->diagnostics, mark_in(fixture, "a.td", line, NOWHERE), "far");
  assert_string_equal(printed(fixture),
                      format_string(&fixture->arena,
                                    "a.td:1:5001: error: far\n...%160s@%159s...\n%163s^\n", "", "",
                                    ""));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test_setup_teardown(caret_follows_tabs_and_wide_characters, set_up, tear_down),
      cmocka_unit_test_setup_teardown(end_of_a_file_is_not_in_the_next, set_up, tear_down),
      cmocka_unit_test_setup_teardown(trail_of_includes_is_told_once, set_up, tear_down),
      cmocka_unit_test_setup_teardown(only_our_own_escapes_reach_the_terminal, set_up, tear_down),
      cmocka_unit_test_setup_teardown(long_line_is_cut_around_the_caret, set_up, tear_down),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}

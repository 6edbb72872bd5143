// The assembler within the library: texts to objects, and a description's lines among other events.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#include "api/compilation.h"
#include "assembler/assembler.h"
#include "output/producers/sections.h"
#include "recording_sink.h"

static TdbResult assemble(const char *text, size_t size) {
  TdbOptions options = {.target = tdb_find_target(tdb_targets, "riscv64"), .source_name = "in.s"};
  return tdb_assemble(&options, text, size);
}

static bool holds(TdbResult result, Text part) {
  for (size_t at = 0; at + part.size <= result.output_size; at++)
    if (!memcmp(result.output + at, part.bytes, part.size)) return true;
  return false;
}

static void assembles_text_up_to_its_size(void **state) {
  (void)state;
  static const char SOURCE[] = "li a0, 1; ret; nonsense";
  TdbResult result = assemble(SOURCE, strlen("li a0, 1; ret"));
  assert_null(result.error);
  assert_memory_equal(result.output, "\177ELF", 4);
  assert_true(holds(result, TEXT("\x05\x45\x82\x80")));
  tdb_release(&result);
}

static void gives_every_error_and_reads_no_file(void **state) {
  (void)state;
  static const char SOURCE[] = ".byte 256\n.incbin \"Makefile\"";
  TdbResult result = assemble(SOURCE, strlen(SOURCE));
  assert_null(result.output);
  assert_string_equal(
      result.error, "in.s:1:7: error: 256 does not fit in 8 bits\n.byte 256\n      ^\n"
                    "in.s:2:1: error: .incbin is not supported here: only the command reads files\n"
                    ".incbin \"Makefile\"\n^\n");
  tdb_release(&result);
}

static void lines_in_a_function_leave_all_as_it_was(void **state) {
  (void)state;
  static Compilation compilation;
  Module *module = &compilation.module;
  init_compilation(&compilation);
  if (setjmp(compilation.escape)) fail_msg("%.*s", TEXT_ARGS(buffer_text(&module->error)));
  choose_options(&compilation, &(TdbOptions){.target = tdb_find_target(tdb_targets, "riscv64")});
  Section section = standard_section(IN_TEXT);
  section.name = TEXT("hot");
  const char *const texts[] = {".option pic\n.option norvc\nnop\n.cfi_def_cfa_offset 16\n"
                               ".pushsection list, \"a\"\n.quad ",
                               "\n.popsection\n", NULL};
  Label name = {LABEL_LOCAL_ALIAS, {intern_symbol(module, TEXT("a \"name\""), SYMBOL_FUNCTION)}};
  assemble_target_lines(open_recording_sink(module, &compilation.output),
                        &(TargetLines){.texts = texts,
                                       .name = name,
                                       .source = NO_SOURCE,
                                       .features = module->features,
                                       .section = &section});
  assert_string_equal(buffer_string(&compilation.output), "section hot bytes loaded executable\n"
                                                          "features of the module\n"
                                                          "features of the module\n"
                                                          "features of its own\n"
                                                          "machine_code 13 00 00 00\n"
                                                          "unwind_rule def_cfa_offset 0 16\n"
                                                          "section list bytes loaded\n"
                                                          "fixup of 8: local(a \"name\")\n"
                                                          "section hot bytes loaded executable\n"
                                                          "features of the module\n");
  assert_int_equal(module->relocation_model, TDB_RELOC_STATIC);
  release_compilation(&compilation);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(assembles_text_up_to_its_size),
      cmocka_unit_test(gives_every_error_and_reads_no_file),
      cmocka_unit_test(lines_in_a_function_leave_all_as_it_was),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}

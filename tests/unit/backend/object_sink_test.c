// The object sink, driven by events that no assembly text gives, and through the library.
#include <elf.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#include "api/compilation.h"
#include "output/object/sink.h"
#include "tdbackend/build.h"

static Compilation compilation;

static SymbolId named(const char *name) {
  return intern_symbol(&compilation.module, text_of(name), SYMBOL_VARIABLE);
}

static unsigned count_in(Text file, Text wanted) {
  unsigned count = 0;
  for (size_t i = 0; i + wanted.size <= file.size; i++)
    count += !memcmp(file.bytes + i, wanted.bytes, wanted.size);
  return count;
}

static unsigned count_in_output(Text wanted) {
  return count_in(buffer_text(&compilation.output), wanted);
}

static void the_layout_gives_the_byte_order(Streamer *out) {
  const uint64_t number = 0x11223344;
  out->module->layout.byte_order = HIGHEST_BYTE_FIRST;
  out->label(out, symbol_label(named("start")));
  out->integers(out, &(Integers){&number, 1, .size = 4});
  out->fixup(out, &(Fixup){{{.kind = LABEL_HERE}, symbol_label(named("start")), .addend = 0x500},
                           .size = 2});
  out->fixup(out, &(Fixup){{symbol_label(named("outside")), .addend = 0x0102}, .size = 8});
  out->finish(out);
  const char *file = compilation.output.bytes;
  assert_int_equal(file[EI_DATA], ELFDATA2MSB);
  assert_memory_equal(file + offsetof(Elf64_Ehdr, e_machine), "\0\x3e", 2);
  assert_int_equal(count_in_output(TEXT("\x11\x22\x33\x44\x05\x04")), 1);
  // Its offset, the symbol's index, R_X86_64_64 and the addend.
  assert_int_equal(count_in_output(TEXT("\0\0\0\0\0\0\0\6"
                                        "\0\0\0\2\0\0\0\1"
                                        "\0\0\0\0\0\0\1\2")),
                   1);
}

static void a_marked_name_is_the_plain_one(Streamer *out) {
  out->label(out, symbol_label(named("\1twin")));
  out->fixup(out, &(Fixup){{.label = symbol_label(named("twin"))}, .size = 8});
  out->finish(out);
  assert_int_equal(count_in_output(TEXT("twin")), 1);
  assert_int_equal(count_in_output(TEXT("\0twin\0")), 1);
}

static void a_chain_of_aliases_needs_no_stack(Streamer *out) {
  enum { LENGTH = 300000 };
  SymbolId first = named("first"), alias = first;
  for (int i = 0; i < LENGTH; i++) {
    SymbolId next = new_private_symbol(out->module, SYMBOL_BLOCK);
    out->alias(out, symbol_label(alias), &(SymbolicValue){symbol_label(next), .addend = 1});
    alias = next;
  }
  out->zeros(out, 5);
  out->label(out, symbol_label(alias));
  Place *places = NEW_ARRAY(&compilation.arena, Place, out->module->symbols.count);
  out->measure(out, places);
  assert_int_equal(places[first].offset, 5 + LENGTH);
}

static void a_label_twice(Streamer *out) {
  out->label(out, symbol_label(named("x")));
  out->common(out, named("x"), 1, 1);
}

static void a_circle_of_aliases(Streamer *out) {
  out->alias(out, symbol_label(named("a")), &(SymbolicValue){.label = symbol_label(named("b"))});
  out->alias(out, symbol_label(named("b")), &(SymbolicValue){.label = symbol_label(named("a"))});
  out->finish(out);
}

static void a_zero_byte_in_a_name(Streamer *out) {
  out->label(out, symbol_label(intern_symbol(out->module, TEXT("a\0b"), SYMBOL_VARIABLE)));
  out->finish(out);
}

static void sizes_whose_sum_wraps(Streamer *out) {
  out->section(out, &(Section){TEXT("huge"), .kind = SECTION_ZEROS});
  out->zeros(out, UINT64_MAX);
  out->zeros(out, 2);
  out->finish(out);
}

static void a_rule_outside_an_entry(Streamer *out) {
  out->unwind_rule(out, &(UnwindRule){.kind = CFI_REMEMBER_STATE});
}

static void a_source_line(Streamer *out) { out->source_file(out, 1, TEXT("a.c")); }

typedef struct Case {
  void (*check)(Streamer *out);
  const char *error; // null if it must succeed
} Case;

#define REFUSED(check, error)                                                                      \
  {                                                                                                \
    .name = #check, .test_func = run_case, .initial_state = &(Case) { check, error }               \
  }
#define ACCEPTED(check) REFUSED(check, NULL)

static void run_case(void **state) {
  const Case *test = *state;
  Module *module = &compilation.module;
  init_compilation(&compilation);
  if (!setjmp(compilation.escape)) {
    start_module(module, &compilation.arena, &compilation.function_arena,
                 tdb_find_target(tdb_targets, "x86_64"));
    test->check(open_object_sink(module, &compilation.output));
  }
  assert_string_equal(buffer_string(&module->error), test->error ? test->error : "");
  release_compilation(&compilation);
}

static void expect_object_of_seven(TdbResult result) {
  assert_null(result.error);
  Text file = {result.output, result.output_size};
  assert_true(text_starts_with(file, ELFMAG));
  assert_int_equal(count_in(file, TEXT("\xb8\7\0\0\0\xc3")), 1); // movl $7, %eax; retq
  assert_int_equal(count_in(file, TEXT("\0seven\0")), 1);
  tdb_release(&result);
}

static void every_way_in_gives_an_object(void **state) {
  (void)state;
  static const char IR[] = "define i32 @seven() { ret i32 7 }";
  TdbOptions options = {.target = tdb_find_target(tdb_targets, "x86_64"), .writes_object = true};
  expect_object_of_seven(tdb_compile_ir(&options, IR, strlen(IR)));

  TdbBuilder *builder = tdb_new_builder(&options);
  tdb_begin_function(builder, "seven", (TdbSignature){.result = TDB_I32});
  tdb_return(builder, tdb_integer(builder, TDB_I32, 7));
  expect_object_of_seven(tdb_finish(builder));

  options.stop_after = "legalizer";
  TdbResult mir = tdb_compile_ir(&options, IR, strlen(IR));
  options.start_after = options.stop_after;
  options.stop_after = NULL;
  expect_object_of_seven(tdb_compile_mir(&options, mir.output, mir.output_size));
  tdb_release(&mir);
}

static void expect_refusal(const TdbTarget *target, const char *wanted) {
  static const char IR[] = "define void @f() {\n  ret void\n}";
  TdbResult result = tdb_compile_ir(&(TdbOptions){target, .writes_object = true}, IR, strlen(IR));
  assert_non_null(result.error);
  if (!strstr(result.error, wanted)) fail_msg("%s", result.error);
  tdb_release(&result);
}

static void what_the_description_lacks_is_refused_by_name(void **state) {
  (void)state;
  TdbTarget target = *tdb_find_target(tdb_targets, "x86_64");
  TdbEncodingTables tables = *target.encodings;
  TdbEncoding *without_bits = test_calloc(target.instructions->count, sizeof *without_bits);
  tables.encodings = without_bits;
  target.encodings = &tables;
  expect_refusal(&target, "<input>:2:3: error: in function 'f': RET64 has no");
  target.objects = NULL;
  expect_refusal(&target, "X86 has no object files, since its description has no ObjectFormat");
  test_free(without_bits);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      ACCEPTED(the_layout_gives_the_byte_order),
      ACCEPTED(a_marked_name_is_the_plain_one),
      ACCEPTED(a_chain_of_aliases_needs_no_stack),
      REFUSED(a_label_twice, "error: 'x' is defined twice\n"),
      REFUSED(a_circle_of_aliases, "error: 'a' is defined in terms of itself\n"),
      REFUSED(a_zero_byte_in_a_name,
              "error: the name that starts with 'a' holds a zero byte, which is not supported\n"),
      REFUSED(sizes_whose_sum_wraps,
              "error: the section 'huge' is too large: its addresses would wrap around\n"),
      REFUSED(a_rule_outside_an_entry,
              "error: there is an unwind directive outside of any entry\n"),
      REFUSED(a_source_line, "error: tables of source lines are not supported in object files\n"),
      cmocka_unit_test(what_the_description_lacks_is_refused_by_name),
      cmocka_unit_test(every_way_in_gives_an_object),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}

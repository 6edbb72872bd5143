// The text sink, driven by events alone, as an assembler would drive it.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#include "api/compilation.h"
#include "cases.h"
#include "output/text/sink.h"
#include "tdbackend/tables/assembly.h"

static Compilation compilation;

static void expect_text(const char *wanted) {
  assert_string_equal(buffer_string(&compilation.output), wanted);
}

static SymbolId named(const char *name) {
  return intern_symbol(&compilation.module, text_of(name), SYMBOL_VARIABLE);
}

static StreamInstr instruction_named(const char *name, const StreamOperand *operands) {
  const TdbInstructionTables *tables = compilation.module.target->instructions;
  uint32_t row = 0;
  while (row < tables->count && !text_is(text_of(tables->instrs[row].name), name)) row++;
  assert_true(row < tables->count);
  return (StreamInstr){TDB_FIRST_TARGET_OPCODE + row, NO_SOURCE, .operands = operands};
}

static StreamOperand register_named(const char *name) {
  const TdbRegisterTables *tables = compilation.module.target->registers;
  TdbRegister reg = 1;
  while (reg < tables->register_count && !text_is(text_of(tables->registers[reg].name), name))
    reg++;
  assert_true(reg < tables->register_count);
  return (StreamOperand){STREAM_REGISTER, .reg = reg};
}

static TdbRelocation relocation_named(const char *name) {
  const TdbAssemblyTables *tables = compilation.module.target->assembly;
  TdbRelocation row = 1;
  while (row < tables->relocation_count &&
         !text_is(text_of(tables->relocations[row].mir_name), name))
    row++;
  assert_true(row < tables->relocation_count);
  return row;
}

static void lines_name_their_file_and_a_path_stays_text(Streamer *out) {
  out->source_file(out, 1, TEXT("src/main.c"));
  out->source_position(out, (SourcePosition){1, 12, 5});
  out->source_file(out, 2, TEXT("a\"\n.abort\\é.h"));
  out->source_position(out, (SourcePosition){2, 4000000000, 0});
  expect_text("\t.file\t1 \"src/main.c\"\n"
              "\t.loc\t1 12 5\n"
              "\t.file\t2 \"a\\042\\012.abort\\134\\303\\251.h\"\n"
              "\t.loc\t2 4000000000 0\n");
}

static void an_instruction_needs_no_function(Streamer *out) {
  StreamOperand operands[] = {
      register_named("X10"), register_named("X2"), {STREAM_NUMBER, .number = -16}};
  StreamInstr add = instruction_named("ADDI", operands);
  out->features(out, compilation.module.features);
  out->instruction(out, &add);
  operands[2] = (StreamOperand){STREAM_ADDRESS, .address = {symbol_label(named("end")),
                                                            symbol_label(named("start")), 4,
                                                            relocation_named("riscv-tprel-lo")}};
  out->instruction(out, &add);
  expect_text("\taddi\ta0, sp, -16\n"
              "\taddi\ta0, sp, %tprel_lo(end+4-start)\n");
}

static void a_section_is_chosen_once_with_all_its_flags(Streamer *out) {
  Section section = {TEXT("my data"),
                     SECTION_BYTES,
                     SECTION_LOADED | SECTION_MERGEABLE | SECTION_STRINGS | SECTION_RETAINED,
                     .entry_size = 2,
                     .comdat = TEXT("group"),
                     .linked_to = named("f"),
                     .instance = 7};
  out->section(out, &section);
  out->section(out, &section);
  expect_text("\t.section\t\"my data\",\"aMSoRG\",@progbits,2,f,group,comdat,unique,7\n");
}

static void each_function_has_its_own_blocks(Streamer *out) {
  Fixup distance = {{{LABEL_BLOCK, .block = 3}, {.kind = LABEL_HERE}, .addend = -8}, .size = 2};
  for (int i = 0; i < 2; i++) {
    out->begin_function(out, named(i ? "g" : "f"));
    out->fixup(out, &distance);
    out->end_function(out);
  }
  expect_text("\n\t.2byte\t.LBB0_3-8-.\n"
              "\n\t.2byte\t.LBB1_3-8-.\n");
}

static void integers_fill_lines(Streamer *out) {
  const uint64_t values[] = {0, 9, 10, 99, 100, 5, 6, 7, UINT64_MAX};
  out->integers(out, &(Integers){values, COUNT_OF(values), .size = 8});
  out->integers(out, &(Integers){values, 3, 1, .are_bit_patterns = true});
  expect_text("\t.8byte\t0, 9, 10, 99, 100, 5, 6, 7\n"
              "\t.8byte\t18446744073709551615\n"
              "\t.byte\t0x0, 0x9, 0xa\n");
}

static void a_comment_stays_a_comment(Streamer *out) {
  out->comment(out, TEXT("one\nret"));
  expect_text("\t# one\n\t# ret\n");
}

typedef struct Case {
  void (*check)(Streamer *out);
} Case;

static void run_case(void **state) {
  Module *module = &compilation.module;
  init_compilation(&compilation);
  if (setjmp(compilation.escape)) fail_msg("%.*s", TEXT_ARGS(buffer_text(&module->error)));
  start_module(module, &compilation.arena, &compilation.function_arena,
               tdb_find_target(tdb_targets, "riscv64"));
  ((const Case *)*state)->check(open_text_sink(module, &compilation.output));
  release_compilation(&compilation);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      CASE(lines_name_their_file_and_a_path_stays_text),
      CASE(an_instruction_needs_no_function),
      CASE(a_section_is_chosen_once_with_all_its_flags),
      CASE(each_function_has_its_own_blocks),
      CASE(integers_fill_lines),
      CASE(a_comment_stays_a_comment),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}

// One instruction at a time, through the public header. The bytes are llvm-mc's.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <string.h>

#include <cmocka.h>

#include "tdbackend/machine_code.h"

typedef struct Machine {
  const TdbTarget *target;
  TdbCoder *coder;
} Machine;

static Machine open_machine(const char *triple, const char *features) {
  TdbOptions options = {.target = tdb_find_target(tdb_targets, triple), .features = features};
  return (Machine){options.target, tdb_new_coder(&options)};
}

static TdbOperand reg(Machine machine, const char *name) {
  TdbRegister found = tdb_find_register(machine.target, name);
  assert_int_not_equal(found, 0);
  return (TdbOperand){TDB_OPERAND_REGISTER, found};
}

static TdbOperand number(int64_t value) { return (TdbOperand){TDB_OPERAND_NUMBER, value}; }

static TdbInstruction addi(Machine riscv, const char *from, int64_t value) {
  return (TdbInstruction){tdb_find_opcode(riscv.target, "ADDI"),
                          3,
                          {reg(riscv, "X10"), reg(riscv, from), number(value)}};
}

static void expect_bytes(Machine machine, TdbInstruction instruction, const char *bytes,
                         size_t size) {
  uint8_t written[64];
  size_t written_size = tdb_encode(machine.coder, &instruction, written, sizeof written);
  if (!written_size) fail_msg("%s", tdb_coder_error(machine.coder));
  assert_null(tdb_coder_error(machine.coder));
  assert_int_equal(written_size, size);
  assert_memory_equal(written, bytes, size);
}

static void expect_refusal(Machine machine, TdbInstruction instruction, const char *part) {
  uint8_t written[64];
  assert_int_equal(tdb_encode(machine.coder, &instruction, written, sizeof written), 0);
  const char *error = tdb_coder_error(machine.coder);
  if (!error || !strstr(error, part)) fail_msg("wanted '%s' in: %s", part, error ? error : "");
}

static void encodes_the_shortest_form_that_the_features_allow(void **state) {
  (void)state;
  Machine riscv = open_machine("riscv64", NULL), plain = open_machine("riscv64", "-c,-zca");
  expect_bytes(riscv, addi(riscv, "X10", 1), "\x05\x05", 2);
  expect_bytes(riscv, addi(riscv, "X11", 1), "\x13\x85\x15\x00", 4);
  expect_bytes(plain, addi(plain, "X10", 1), "\x13\x05\x15\x00", 4);
  tdb_free_coder(riscv.coder);
  tdb_free_coder(plain.coder);
}

static void expands_a_pseudo(void **state) {
  (void)state;
  Machine arm = open_machine("aarch64", NULL);
  TdbInstruction move = {
      tdb_find_opcode(arm.target, "MOVi64imm"), 2, {reg(arm, "X0"), number(0x10002)}};
  expect_bytes(arm, move, "\x40\x00\x80\xd2\x20\x00\xa0\xf2", 8);
  tdb_free_coder(arm.coder);
}

static void says_why_it_cannot_encode_and_goes_on(void **state) {
  (void)state;
  Machine riscv = open_machine("riscv64", NULL);
  TdbInstruction wrong = addi(riscv, "X10", 1);
  expect_refusal(riscv, addi(riscv, "X10", 2048), "from -2048 to 2047");
  expect_refusal(riscv, addi(riscv, "F0_D", 0), "a register of the class GPR");
  expect_refusal(riscv, (TdbInstruction){TDB_G_ADD, 0, {{0}}}, "has no opcode");
  wrong.operand_count = 2;
  expect_refusal(riscv, wrong, "ADDI has 3 operands, not 2");
  wrong = addi(riscv, "X10", 1);
  wrong.operands[0].value = -1;
  expect_refusal(riscv, wrong, "$rd of ADDI is no register");
  wrong.operands[0].value = 0;
  expect_refusal(riscv, wrong, "a register of the class GPR");
  wrong.opcode = tdb_find_opcode(riscv.target, "SH1ADD");
  wrong.operands[0] = wrong.operands[2] = wrong.operands[1];
  expect_refusal(riscv, wrong, "-mattr=+zba");
  expect_refusal(riscv,
                 (TdbInstruction){
                     tdb_find_opcode(riscv.target, "PseudoLLA"), 2, {reg(riscv, "X10"), number(8)}},
                 "needs a relocation or a label");

  uint8_t room[3];
  wrong = addi(riscv, "X11", 1);
  assert_int_equal(tdb_encode(riscv.coder, &wrong, room, sizeof room), 0);
  assert_non_null(strstr(tdb_coder_error(riscv.coder), "do not fit"));
  expect_bytes(riscv, addi(riscv, "X10", 1), "\x05\x05", 2);
  tdb_free_coder(riscv.coder);
}

static void decodes_and_prints(void **state) {
  (void)state;
  static const uint8_t LOAD[] = {0x4a, 0x8b, 0x44, 0xcf, 0x10, 0xc3};
  Machine x86 = open_machine("x86_64", NULL), riscv = open_machine("riscv64", NULL);
  TdbInstruction found;
  assert_int_equal(tdb_decode(x86.coder, LOAD, sizeof LOAD, &found), 5);
  assert_string_equal(tdb_describe_opcode(x86.target, found.opcode)->name, "MOV64rm");
  assert_int_equal(found.operands[3].value, reg(x86, "R9").value);
  assert_int_equal(found.operands[4].value, 16);
  assert_string_equal(tdb_print(x86.coder, &found, TDB_PRINT_EXACT), "movq\t16(%rdi,%r9,8), %rax");
  expect_bytes(x86, found, (const char *)LOAD, 5);
  for (size_t size = 0; size < 5; size++)
    assert_int_equal(tdb_decode(x86.coder, LOAD, size, &found), 0);
  assert_non_null(tdb_coder_error(x86.coder));

  assert_int_equal(tdb_decode(riscv.coder, (const uint8_t *)"\x15\x45", 2, &found), 2);
  assert_string_equal(tdb_print(riscv.coder, &found, TDB_PRINT_PREFERRED), "li\ta0, 5");
  assert_string_equal(tdb_print(riscv.coder, &found, TDB_PRINT_EXACT), "c.li\ta0, 5");
  tdb_free_coder(x86.coder);
  tdb_free_coder(riscv.coder);
}

static void keeps_the_error_of_its_options(void **state) {
  (void)state;
  Machine riscv = open_machine("riscv64", "+nonsense");
  TdbInstruction found;
  assert_int_equal(tdb_decode(riscv.coder, (const uint8_t *)"\x15\x45", 2, &found), 0);
  assert_non_null(strstr(tdb_coder_error(riscv.coder), "nonsense"));
  tdb_free_coder(riscv.coder);
  assert_int_equal(tdb_decode(NULL, NULL, 0, &found), 0);
  assert_string_equal(tdb_coder_error(NULL), "out of memory");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(encodes_the_shortest_form_that_the_features_allow),
      cmocka_unit_test(expands_a_pseudo),
      cmocka_unit_test(says_why_it_cannot_encode_and_goes_on),
      cmocka_unit_test(decodes_and_prints),
      cmocka_unit_test(keeps_the_error_of_its_options),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}

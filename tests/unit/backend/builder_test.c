// How the builder answers misuse. tests/suites/test_builder.py runs what it makes.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "support/array.h"
#include "tdbackend/build.h"

static const TdbType LONGS[] = {TDB_I64, TDB_I64, TDB_I64, TDB_I64, TDB_I64,
                                TDB_I64, TDB_I64, TDB_I64, TDB_I64, TDB_I64};

static TdbSignature of_longs(TdbType result, size_t count) {
  return (TdbSignature){.result = result, .parameters = LONGS, .parameter_count = count};
}

static TdbBuilder *builder_for(const char *cpu) {
  return tdb_new_builder(
      &(TdbOptions){.target = tdb_find_target(tdb_targets, cpu), .verify = true});
}

static TdbBuilder *in_function(const char *cpu) {
  TdbBuilder *builder = builder_for(cpu);
  tdb_begin_function(builder, "f", of_longs(TDB_I64, 1));
  return builder;
}

static void expect_error(TdbBuilder *builder, const char *part) {
  TdbResult result = tdb_finish(builder);
  if (!result.error || !strstr(result.error, part))
    fail_msg("wanted the error '%s' in: %s", part, result.error ? result.error : result.output);
  tdb_release(&result);
}

static void refuses_wrong_variables(void **state) {
  (void)state;
  const TdbStoredAddress close[] = {{4, "a", 0}, {0, "b", 0}}, far = {UINT64_MAX - 3, "a", 0};
  const struct {
    TdbVariable variable;
    const char *error;
  } cases[] = {
      {{.size = 4}, "the variable 'v' needs an alignment that is a power of two"},
      {{.size = 4, .alignment = 1U << 31}, "up to 1 GiB"},
      {{.size = UINT64_MAX, .alignment = 1}, "is too large"},
      {{2, 1, .bytes = "abc", .byte_count = 3}, "has more bytes than its size"},
      {{2, 1, .byte_count = 1}, "has a byte_count and no bytes"},
      {{8, 1, .address_count = 1}, "has an address_count and no addresses"},
      {{11, 1, .addresses = close, .address_count = 1}, "address at offset 4 does not fit"},
      {{16, 1, .addresses = &far, .address_count = 1}, "does not fit"},
      {{16, 1, .addresses = close, .address_count = 2}, "address at offset 4 overlaps another"},
      {{16, 1, false, "hello", 5, close, 1}, "lies on bytes that are not zeros"},
      {{8, 1, .addresses = &(TdbStoredAddress){0}, .address_count = 1}, "a symbol needs a name"},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    TdbBuilder *builder = builder_for("aarch64");
    tdb_define_variable(builder, "v", cases[i].variable);
    expect_error(builder, cases[i].error);
  }
}

static void calls_intrinsics(void **state) {
  (void)state;
  TdbBuilder *builder = tdb_new_builder(&(TdbOptions){
      .target = tdb_find_target(tdb_targets, "aarch64"), .features = "+crc", .verify = true});
  tdb_begin_function(builder, "f", of_longs(TDB_I32, 1));
  const TdbValue arguments[] = {tdb_integer(builder, TDB_I32, 11), tdb_parameter(builder, 0)};
  assert_int_equal(tdb_intrinsic(builder, "llvm.aarch64.dmb", arguments, 1).values[0].id, 0);
  tdb_return(builder, tdb_intrinsic(builder, "llvm.aarch64.crc32x", arguments, 2).values[0]);
  TdbResult result = tdb_finish(builder);
  assert_null(result.error);
  assert_non_null(strstr(result.output, "dmb\tish\n"));
  assert_non_null(strstr(result.output, "crc32x\tw0, w8, x0\n"));
  tdb_release(&result);
}

static void refuses_wrong_intrinsics(void **state) {
  (void)state;
  const struct {
    const char *name;
    size_t first, count;
    const char *error;
  } cases[] = {
      {NULL, 0, 0, "the intrinsic '' is not supported"},
      {"llvm.aarch64.dmb", 0, 2, "takes 1 argument, and is given 2"},
      {"llvm.aarch64.dmb", 1, 1, "argument 1 of 'llvm.aarch64.dmb' must be i32, and has 64 bits"},
      {"llvm.aarch64.dmb", 0, 1, "must come from tdb_integer"},
      {"llvm.aarch64.crc32x", 0, 2, "needs the feature crc"},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    TdbBuilder *builder = in_function("aarch64");
    TdbValue wide = tdb_parameter(builder, 0);
    const TdbValue arguments[] = {tdb_operation(builder, TDB_G_TRUNC, TDB_I32, &wide, 1), wide};
    tdb_intrinsic(builder, cases[i].name, &arguments[cases[i].first], cases[i].count);
    expect_error(builder, cases[i].error);
  }
}

static void refuses_wrong_names(void **state) {
  (void)state;
  const TdbVariable word = {.size = 4, .alignment = 4};
  TdbBuilder *builder = in_function("aarch64");
  tdb_define_variable(builder, "f", word);
  expect_error(builder, "'f' is both a function and a variable");

  builder = builder_for("aarch64");
  tdb_define_variable(builder, "v", word);
  tdb_define_variable(builder, "v", word);
  expect_error(builder, "'v' is defined twice");

  builder = in_function("aarch64");
  tdb_make_internal(builder, "f");
  expect_error(builder, "'f' is defined already; call tdb_make_internal before that");

  builder = in_function("aarch64");
  tdb_variable_address(builder, "v");
  tdb_make_internal(builder, "v");
  expect_error(builder, "'v' is used in a function already");

  builder = builder_for("aarch64");
  tdb_make_internal(builder, "g");
  expect_error(builder, "'g' is internal, and is never defined");
}

static void expect_switch_error(TdbType type, int64_t first, int64_t second, const char *part) {
  TdbBuilder *builder = in_function("aarch64");
  TdbBlock end = tdb_new_block(builder);
  const TdbCase cases[] = {{first, end}, {second, end}};
  tdb_switch(builder, tdb_integer(builder, type, 0), cases, COUNT_OF(cases), end);
  tdb_enter_block(builder, end);
  tdb_return(builder, tdb_phi(builder, TDB_I64));
  expect_error(builder, part);
}

static void refuses_wrong_switches(void **state) {
  (void)state;
  expect_switch_error(TDB_I8, 0, 256, "the case 256 does not fit the switch's 8 bits");
  expect_switch_error(TDB_I128, 0, 1, "at most 64 bits");
  expect_switch_error(TDB_I8, 0, 1, "a phi in block 1 has no input for block 0");

  TdbBuilder *builder = in_function("aarch64");
  TdbBlock end = tdb_new_block(builder);
  tdb_switch(builder, tdb_integer(builder, TDB_I8, 0), (TdbCase[]){{-1, end}, {255, end}}, 2, end);
  tdb_enter_block(builder, end);
  tdb_trap(builder);
  expect_error(builder, "in function 'f': this switch has two cases for 255");
}

static void refuses_wrong_operations(void **state) {
  (void)state;
  TdbBuilder *builder = in_function("aarch64");
  tdb_checked(builder, TDB_G_ADD, tdb_parameter(builder, 0), tdb_parameter(builder, 0));
  expect_error(builder, "tdb_checked takes TDB_G_SADDO");

  builder = in_function("aarch64");
  tdb_checked(builder, TDB_G_SADDO, tdb_parameter(builder, 0), tdb_integer(builder, TDB_I8, 1));
  expect_error(builder, "the type of operand 3 differs");

  builder = in_function("aarch64");
  TdbValue address = tdb_parameter(builder, 0);
  tdb_memcpy(builder, address, address, tdb_integer(builder, TDB_I128, 1), 1);
  expect_error(builder, "a size must be no wider than a TDB_POINTER");

  builder = in_function("aarch64");
  tdb_unreachable(builder);
  tdb_trap(builder);
  expect_error(builder, "block 0 has ended");
}

static void expect_no_tail_call(const char *cpu, TdbSignature signature, const char *reason) {
  TdbBuilder *builder = in_function(cpu);
  TdbValue arguments[COUNT_OF(LONGS)];
  for (size_t i = 0; i < COUNT_OF(arguments); i++) arguments[i] = tdb_parameter(builder, 0);
  tdb_tail_call(builder, arguments[0], signature, arguments);
  expect_error(builder, reason);
}

static void says_why_there_is_no_tail_call(void **state) {
  (void)state;
  expect_no_tail_call("aarch64", of_longs(TDB_I64, 9),
                      "a tail call cannot be made: its arguments take more of the stack");
  expect_no_tail_call("x86_64", of_longs(TDB_F64, 1), "its result is not returned in the same way");
  expect_no_tail_call("riscv64", of_longs(TDB_VOID, 1), "its result is not returned");
  expect_no_tail_call("amdgcn", of_longs(TDB_I64, 1), "the target has no pattern for a tail call");

  TdbBuilder *builder = in_function("aarch64");
  TdbValue slot = tdb_stack_slot(builder, 8, 8);
  tdb_tail_call(builder, tdb_parameter(builder, 0), of_longs(TDB_I64, 1), &slot);
  expect_error(builder, "an argument is a stack slot");
}

// Later passes may repeat an invariant load anywhere, also after a tail call's stores.
static void a_tail_call_makes_stack_arguments_variable(void **state) {
  (void)state;
  for (int jumps = 0; jumps < 2; jumps++) {
    TdbBuilder *builder = tdb_new_builder(
        &(TdbOptions){.target = tdb_find_target(tdb_targets, "x86_64"), .stop_after = "combine"});
    TdbValue arguments[COUNT_OF(LONGS)];
    TdbSignature signature = of_longs(TDB_I64, COUNT_OF(arguments));
    tdb_begin_function(builder, "f", signature);
    for (size_t i = 0; i < COUNT_OF(arguments); i++) arguments[i] = tdb_parameter(builder, i);
    if (jumps)
      tdb_tail_call(builder, arguments[0], signature, arguments);
    else
      tdb_return(builder, tdb_call(builder, arguments[0], signature, arguments));
    TdbResult mir = tdb_finish(builder);
    assert_true(mir.output && (strstr(mir.output, "invariant") == NULL) == jumps);
    tdb_release(&mir);
  }
}

// Random calls

enum { BLOCKS = 4, MOST_VALUES = 64 };

typedef struct Draft {
  TdbBuilder *builder;
  unsigned seed;
  TdbBlock blocks[BLOCKS];
  TdbValue values[MOST_VALUES];
  unsigned value_count;
} Draft;

static unsigned below(Draft *draft, unsigned limit) {
  return (unsigned)rand_r(&draft->seed) % limit;
}
static TdbValue any_value(Draft *draft) { return draft->values[below(draft, draft->value_count)]; }
static TdbBlock any_block(Draft *draft) { return draft->blocks[1 + below(draft, BLOCKS - 1)]; }
static const char *any_name(Draft *draft) { return &"abcdefgh"[below(draft, 8)]; }
static TdbType any_type(Draft *draft) { return (TdbType)(1 + below(draft, TDB_POINTER)); }

static TdbValue any_resized_value(Draft *draft) {
  TdbValue value = any_value(draft);
  TdbType type = (TdbType)(1 + below(draft, TDB_I128));
  if (type == TDB_I64) return value;
  return tdb_operation(draft->builder, type == TDB_I128 ? TDB_G_SEXT : TDB_G_TRUNC, type, &value,
                       1);
}

static void add_any_instruction(Draft *draft) {
  static const TdbOpcode CHECKED[] = {TDB_G_SADDO, TDB_G_UADDO, TDB_G_SSUBO,
                                      TDB_G_USUBO, TDB_G_SMULO, TDB_G_UMULO};
  TdbBuilder *builder = draft->builder;
  TdbValue first = any_value(draft), second = any_value(draft), any = any_resized_value(draft);
  TdbStoredAddress address = {below(draft, 12), any_name(draft), -1};
  switch (below(draft, 8)) {
  case 0: tdb_memcpy(builder, first, second, any, 1U << below(draft, 5)); break;
  case 1:
    tdb_memmove(builder, first, second, tdb_integer(builder, TDB_I8, below(draft, 40)), 2);
    break;
  case 2: tdb_memset(builder, first, any, second, 1); break;
  case 3:
    tdb_define_variable(builder, any_name(draft), (TdbVariable){18, 2, true, "a", 1, &address, 1});
    break;
  case 4:
    draft->values[draft->value_count++] = tdb_variable_address(builder, any_name(draft));
    break;
  default: {
    TdbChecked checked = tdb_checked(builder, CHECKED[below(draft, COUNT_OF(CHECKED))], any, any);
    tdb_store(builder, checked.value, first, 1);
    draft->values[draft->value_count++] =
        tdb_operation(builder, TDB_G_ZEXT, TDB_I64, &checked.overflowed, 1);
  }
  }
}

static void add_any_end(Draft *draft) {
  TdbBuilder *builder = draft->builder;
  TdbValue arguments[COUNT_OF(LONGS)];
  TdbCase cases[COUNT_OF(LONGS)];
  int64_t key = -(int64_t)below(draft, 3);
  for (size_t i = 0; i < COUNT_OF(LONGS); i++, key += 1 + below(draft, 9)) {
    arguments[i] = any_value(draft);
    cases[i] = (TdbCase){key, any_block(draft)};
  }
  unsigned count = below(draft, COUNT_OF(LONGS) + 1);
  TdbType result = below(draft, 4) ? TDB_I64 : any_type(draft);
  TdbBlock block = any_block(draft);
  switch (below(draft, 7)) {
  case 0: tdb_trap(builder); break;
  case 1: tdb_unreachable(builder); break;
  case 2: tdb_return(builder, arguments[0]); break;
  case 3: tdb_tail_call(builder, arguments[0], of_longs(result, count), arguments); break;
  default: tdb_switch(builder, any_resized_value(draft), cases, count, block);
  }
}

// The verifier runs after each pass, and its complaints would name that pass.
static void random_calls_give_code_or_the_builders_own_error(void **state) {
  (void)state;
  static const char *const CPUS[] = {"aarch64", "riscv64", "x86_64"};
  enum { ROUNDS = 900 };
  unsigned compiled = 0;
  for (unsigned round = 0; round < ROUNDS; round++) {
    Draft draft = {.builder = builder_for(CPUS[round % COUNT_OF(CPUS)]), .seed = round};
    TdbBuilder *builder = draft.builder;
    draft.blocks[0] = tdb_begin_function(builder, "main", of_longs(TDB_I64, 9));
    for (; draft.value_count < 9; draft.value_count++)
      draft.values[draft.value_count] = tdb_parameter(builder, draft.value_count);
    for (unsigned i = 1; i < BLOCKS; i++) draft.blocks[i] = tdb_new_block(builder);
    for (unsigned i = 0; i < BLOCKS; i++) {
      unsigned dominating = draft.value_count;
      tdb_enter_block(builder, draft.blocks[i]);
      for (unsigned left = below(&draft, 4); left; left--) add_any_instruction(&draft);
      add_any_end(&draft);
      if (i && below(&draft, 8)) draft.value_count = dominating;
    }
    TdbResult result = tdb_finish(builder);
    compiled += result.output != NULL;
    if (result.error && (strstr(result.error, "after ") || strstr(result.error, "select")))
      fail_msg("round %u: %s", round, result.error);
    tdb_release(&result);
  }
  assert_in_range(compiled, ROUNDS / 4, ROUNDS - ROUNDS / 10);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(refuses_wrong_variables),
      cmocka_unit_test(calls_intrinsics),
      cmocka_unit_test(refuses_wrong_intrinsics),
      cmocka_unit_test(refuses_wrong_names),
      cmocka_unit_test(refuses_wrong_switches),
      cmocka_unit_test(refuses_wrong_operations),
      cmocka_unit_test(says_why_there_is_no_tail_call),
      cmocka_unit_test(a_tail_call_makes_stack_arguments_variable),
      cmocka_unit_test(random_calls_give_code_or_the_builders_own_error),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}

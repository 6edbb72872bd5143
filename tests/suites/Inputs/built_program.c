// Writes, by the builder alone, the functions and variables that built_program_checks.c uses.
//
//   built_program CPU pic|static O0|O2 assembly|object
#include <stdio.h>
#include <string.h>

#include "built_program.h"
#include "tdbackend/build.h"

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

static const TdbType LONGS[] = {TDB_I64, TDB_I64, TDB_I64, TDB_I64, TDB_I64, TDB_I64,
                                TDB_I64, TDB_I64, TDB_I64, TDB_I64, TDB_I64};

static TdbSignature of_longs(size_t count) {
  return (TdbSignature){.result = TDB_I64, .parameters = LONGS, .parameter_count = count};
}

static TdbValue number(TdbBuilder *builder, int64_t value) {
  return tdb_integer(builder, TDB_I64, value);
}

static TdbValue resized(TdbBuilder *builder, TdbOpcode opcode, TdbType type, TdbValue value) {
  return tdb_operation(builder, opcode, type, &value, 1);
}

static TdbValue narrowed_parameter(TdbBuilder *builder, size_t index, TdbType type) {
  TdbValue value = tdb_parameter(builder, index);
  return type == TDB_I64 ? value : resized(builder, TDB_G_TRUNC, type, value);
}

// Variables and linkage

// Each internal name is used before it is defined.
static void build_variables(TdbBuilder *builder) {
  const TdbStoredAddress addresses[] = {
      {24, "greeting", 2}, {0, "twice", 0}, {8, "labs", 0}, {32, "from_c", 8}};
  static const char TAG[20] = {[16] = 't', 'a', 'g'};
  tdb_define_variable(builder, "table",
                      (TdbVariable){48, 8, true, TAG, sizeof TAG, addresses, COUNT_OF(addresses)});
  tdb_define_variable(builder, "greeting", (TdbVariable){8, 1, false, "h\"\\\n\0\xff", 6, NULL, 0});
  tdb_define_variable(builder, "fixed", (TdbVariable){3, 256, true, "abc", 3, NULL, 0});
  tdb_define_variable(builder, "zeros", (TdbVariable){.size = ZEROS_SIZE, .alignment = 64});

  tdb_make_internal(builder, "twice");
  tdb_make_internal(builder, "bump");
  tdb_make_internal(builder, "hits");
  tdb_begin_function(builder, "count_hit", of_longs(0));
  TdbValue hits = tdb_variable_address(builder, "hits"),
           before = tdb_load(builder, TDB_I64, hits, 8);
  TdbValue after = tdb_call(builder, tdb_function_address(builder, "bump"), of_longs(1), &before);
  tdb_store(builder, after, hits, 8);
  tdb_return(builder, after);

  tdb_begin_function(builder, "bump", of_longs(1));
  tdb_return(builder,
             tdb_binary(builder, TDB_G_ADD, tdb_parameter(builder, 0), number(builder, 1)));

  tdb_begin_function(builder, "twice", of_longs(1));
  tdb_define_variable(builder, "hits", (TdbVariable){8, 8, false, "\x28", 1, NULL, 0});
  tdb_return(builder,
             tdb_binary(builder, TDB_G_SHL, tdb_parameter(builder, 0), number(builder, 1)));
}

// Switches

// Even outcomes come through one phi: 0 from the switch itself, and the others from their blocks.
static void build_switch(TdbBuilder *builder, const char *name, TdbType type, size_t case_count,
                         bool is_exhaustive) {
  TdbBlock entry = tdb_begin_function(builder, name, of_longs(1)), join = tdb_new_block(builder);
  TdbBlock otherwise = tdb_new_block(builder), targets[OUTCOMES] = {join};
  for (unsigned i = 1; i < OUTCOMES; i++) targets[i] = tdb_new_block(builder);
  TdbCase cases[COUNT_OF(CHOICES)];
  for (size_t i = 0; i < case_count; i++)
    cases[i] = (TdbCase){CHOICES[i].key, targets[CHOICES[i].outcome]};
  TdbValue zero = number(builder, 0);
  tdb_switch(builder, narrowed_parameter(builder, 0, type), cases, case_count, otherwise);

  tdb_enter_block(builder, join);
  TdbValue outcome = tdb_phi(builder, TDB_I64);
  tdb_add_phi_input(builder, outcome, zero, entry);
  tdb_return(builder, outcome);
  for (unsigned i = 1; i < OUTCOMES; i++) {
    tdb_enter_block(builder, targets[i]);
    TdbValue value = number(builder, i);
    if (i % 2) {
      tdb_return(builder, value);
    } else {
      tdb_add_phi_input(builder, outcome, value, targets[i]);
      tdb_jump(builder, join);
    }
  }
  tdb_enter_block(builder, otherwise);
  if (is_exhaustive)
    tdb_unreachable(builder);
  else
    tdb_return(builder, number(builder, -1));
}

// The first switch's default holds nothing but the second, which goes back to the first.
static void build_chained_switches(TdbBuilder *builder) {
  TdbBlock entry = tdb_begin_function(builder, "steps_to_five", of_longs(1));
  TdbBlock first = tdb_new_block(builder), second = tdb_new_block(builder);
  TdbBlock done = tdb_new_block(builder), stop = tdb_new_block(builder);
  TdbValue zero = number(builder, 0);
  tdb_jump(builder, first);
  tdb_enter_block(builder, first);
  TdbValue steps = tdb_phi(builder, TDB_I64);
  TdbValue x = tdb_binary(builder, TDB_G_ADD, tdb_parameter(builder, 0), steps);
  TdbValue next = tdb_binary(builder, TDB_G_ADD, steps, number(builder, 1));
  tdb_add_phi_input(builder, steps, zero, entry);
  tdb_add_phi_input(builder, steps, next, second);
  tdb_switch(builder, x, &(TdbCase){5, done}, 1, second);
  tdb_enter_block(builder, second);
  tdb_switch(builder, x, &(TdbCase){6, stop}, 1, first);
  tdb_enter_block(builder, done);
  tdb_return(builder, steps);
  tdb_enter_block(builder, stop);
  tdb_trap(builder);
}

// Overflow

static void build_checked(TdbBuilder *builder, const char *word, TdbOpcode opcode) {
  static const TdbType TYPES[] = {TDB_I8, TDB_I16, TDB_I32, TDB_I64, TDB_I128};
  for (unsigned i = 0; i < COUNT_OF(TYPES); i++) {
    char name[32];
    snprintf(name, sizeof name, "%s%u", word, 8U << i);
    const TdbType parameters[] = {TYPES[i], TYPES[i], TDB_POINTER};
    tdb_begin_function(builder, name, (TdbSignature){TDB_I1, parameters, 3, false, 0});
    TdbValue left = tdb_parameter(builder, 0), right = tdb_parameter(builder, 1);
    TdbChecked checked = tdb_checked(builder, opcode, left, right);
    tdb_store(builder, checked.value, tdb_parameter(builder, 2), 1U << i);
    tdb_return(builder, checked.overflowed);
  }
}

// Blocks of memory

typedef void BlockOperation(TdbBuilder *, TdbValue, TdbValue, TdbValue, uint32_t);

// NAME takes its size as 8 bits, and NAME_fixed knows it.
static void build_block_operation(TdbBuilder *builder, const char *word,
                                  BlockOperation *operation) {
  for (int is_fixed = 0; is_fixed < 2; is_fixed++) {
    char name[32];
    snprintf(name, sizeof name, "%s%s", word, is_fixed ? "_fixed" : "");
    const TdbType parameters[] = {TDB_POINTER, TDB_POINTER, TDB_I64};
    tdb_begin_function(builder, name, (TdbSignature){TDB_VOID, parameters, 3, false, 0});
    TdbValue size = is_fixed ? number(builder, FIXED_SIZE) : narrowed_parameter(builder, 2, TDB_I8);
    operation(builder, tdb_parameter(builder, 0), tdb_parameter(builder, 1), size, 1);
    tdb_return(builder, (TdbValue){0});
  }
}

// Tail calls

// Counts its first argument down, and rotates the rest, some of which every CPU has on the stack.
static void build_rotation(TdbBuilder *builder, const char *name, const char *next) {
  enum { COUNT = COUNT_OF(LONGS) };
  tdb_begin_function(builder, name, of_longs(COUNT));
  TdbBlock again = tdb_new_block(builder), done = tdb_new_block(builder);
  TdbValue left = tdb_parameter(builder, 0), arguments[COUNT];
  tdb_branch(builder, tdb_compare(builder, TDB_G_ICMP, TDB_SETEQ, left, number(builder, 0)), done,
             again);
  tdb_enter_block(builder, again);
  // A call gives the function a frame, which the jump must give up.
  tdb_call(builder, tdb_function_address(builder, "labs"), of_longs(1), &left);
  arguments[0] = tdb_binary(builder, TDB_G_SUB, left, number(builder, 1));
  for (size_t i = 1; i < COUNT; i++)
    arguments[i] = tdb_parameter(builder, i == 1 ? COUNT - 1 : i - 1);
  tdb_tail_call(builder, tdb_function_address(builder, next), of_longs(COUNT), arguments);

  tdb_enter_block(builder, done);
  TdbValue digits = number(builder, 0);
  for (size_t i = 1; i < COUNT; i++) {
    TdbValue shifted = tdb_binary(builder, TDB_G_MUL, digits, number(builder, 10));
    digits = tdb_binary(builder, TDB_G_ADD, shifted, tdb_parameter(builder, i));
  }
  tdb_return(builder, digits);
}

static void build_indirect_tail_call(TdbBuilder *builder) {
  tdb_begin_function(builder, "apply", of_longs(2));
  TdbValue argument = tdb_parameter(builder, 1);
  tdb_tail_call(builder, tdb_parameter(builder, 0), of_longs(1), &argument);
}

int main(int argc, char **argv) {
  if (argc != 5) return 2;
  TdbBuilder *builder =
      tdb_new_builder(&(TdbOptions){.target = tdb_find_target(tdb_targets, argv[1]),
                                    .relocation_model = argv[2],
                                    .skip_optimizations = !strcmp(argv[3], "O0"),
                                    .verify = true,
                                    .writes_object = !strcmp(argv[4], "object")});
  build_variables(builder);
  build_switch(builder, "choose8", TDB_I8, CHOICES_IN_8_BITS, false);
  build_switch(builder, "choose32", TDB_I32, CHOICES_IN_32_BITS, false);
  build_switch(builder, "choose64", TDB_I64, COUNT_OF(CHOICES), false);
  build_switch(builder, "choose_known", TDB_I64, COUNT_OF(CHOICES), true);
  build_chained_switches(builder);
  build_checked(builder, "sadd", TDB_G_SADDO);
  build_checked(builder, "uadd", TDB_G_UADDO);
  build_checked(builder, "ssub", TDB_G_SSUBO);
  build_checked(builder, "usub", TDB_G_USUBO);
  build_checked(builder, "smul", TDB_G_SMULO);
  build_checked(builder, "umul", TDB_G_UMULO);
  build_block_operation(builder, "copy", tdb_memcpy);
  build_block_operation(builder, "move", tdb_memmove);
  build_block_operation(builder, "fill", tdb_memset);
  tdb_make_internal(builder, "rotate_on");
  build_rotation(builder, "rotate", "rotate_on");
  build_rotation(builder, "rotate_on", "rotate");
  build_indirect_tail_call(builder);

  TdbResult result = tdb_finish(builder);
  bool failed = result.error;
  if (failed)
    fputs(result.error, stderr);
  else
    fwrite(result.output, 1, result.output_size, stdout);
  tdb_release(&result);
  return failed;
}

// A function that uses most of the builder, for the tests of the library.
#ifndef TESTS_API_SAMPLE_H
#define TESTS_API_SAMPLE_H

#include "tdbackend/build.h"

// int NAME(int n): prints the sum of the squares from 1 to n, and a third of it.
static void build_sum_of_squares(TdbBuilder *builder, const char *name) {
  const TdbType one_int[] = {TDB_I32}, printed[] = {TDB_POINTER, TDB_I64, TDB_F64};
  TdbSignature signature = {.result = TDB_I32, .parameters = one_int, .parameter_count = 1};
  TdbBlock entry = tdb_begin_function(builder, name, signature);
  TdbBlock loop = tdb_new_block(builder), done = tdb_new_block(builder);
  TdbValue total = tdb_stack_slot(builder, 8, 8);
  tdb_store(builder, tdb_integer(builder, TDB_I64, 0), total, 8);
  tdb_jump(builder, loop);

  tdb_enter_block(builder, loop);
  TdbValue n = tdb_phi(builder, TDB_I32);
  TdbValue wide = tdb_operation(builder, TDB_G_SEXT, TDB_I64, &n, 1);
  TdbValue square = tdb_binary(builder, TDB_G_MUL, wide, wide);
  TdbValue sum = tdb_binary(builder, TDB_G_ADD, tdb_load(builder, TDB_I64, total, 8), square);
  tdb_store(builder, sum, total, 8);
  TdbValue next = tdb_binary(builder, TDB_G_SUB, n, tdb_integer(builder, TDB_I32, 1));
  tdb_add_phi_input(builder, n, tdb_parameter(builder, 0), entry);
  tdb_add_phi_input(builder, n, next, loop);
  TdbValue zero = tdb_integer(builder, TDB_I32, 0);
  tdb_branch(builder, tdb_compare(builder, TDB_G_ICMP, TDB_SETGT, next, zero), loop, done);

  tdb_enter_block(builder, done);
  static const char format[] = "\"%ld\" %.2f\n";
  TdbValue real = tdb_operation(builder, TDB_G_SITOFP, TDB_F64, &sum, 1);
  const TdbValue arguments[] = {
      tdb_bytes(builder, format, sizeof format), sum,
      tdb_binary(builder, TDB_G_FDIV, real, tdb_float(builder, TDB_F64, 3))};
  TdbSignature printf_type = {TDB_I32, printed, 3, .is_variadic = true, .unnamed_count = 2};
  tdb_return(builder,
             tdb_call(builder, tdb_function_address(builder, "printf"), printf_type, arguments));
}

#endif

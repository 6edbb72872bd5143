// Compiles an integer expression in x and y to `long calc(long x, long y)`, and runs that or prints
// its assembly. Where the expression has no value, the function sets `char calc_failed`.
//
//   calc '(x + 1) * y - x / 2' 20 -7
//   calc aarch64 '(x + 1) * y - x / 2' > calc.s
#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <tdbackend/build.h>
#include <tdbackend/jit.h>

typedef struct Parser {
  TdbBuilder *builder;
  TdbBlock failure;
  const char *at;
  const char *expected; // at the first mistake
} Parser;

// Arithmetic

static TdbValue equals(TdbBuilder *builder, TdbValue value, int64_t number) {
  return tdb_compare(builder, TDB_G_ICMP, TDB_SETEQ, value, tdb_integer(builder, TDB_I64, number));
}

static void fail_if(Parser *parser, TdbValue condition) {
  TdbBlock next = tdb_new_block(parser->builder);
  tdb_branch(parser->builder, condition, parser->failure, next);
  tdb_enter_block(parser->builder, next);
}

static TdbValue apply(Parser *parser, TdbOpcode opcode, TdbValue left, TdbValue right) {
  TdbBuilder *builder = parser->builder;
  if (opcode != TDB_G_SDIV && opcode != TDB_G_SREM) {
    TdbChecked result = tdb_checked(builder, opcode, left, right);
    fail_if(parser, result.overflowed);
    return result.value;
  }
  fail_if(parser, equals(builder, right, 0));
  TdbValue is_least = equals(builder, left, INT64_MIN);
  fail_if(parser, tdb_binary(builder, TDB_G_AND, is_least, equals(builder, right, -1)));
  return tdb_binary(builder, opcode, left, right);
}

// Parsing

static TdbValue parse_sum(Parser *parser);

// Gives the end of the number, or null if there is none that fits.
static const char *read_number(const char *text, long *number) {
  char *end;
  errno = 0;
  *number = strtol(text, &end, 10);
  return errno || end == text ? NULL : end;
}

static bool accept(Parser *parser, char wanted) {
  parser->at += strspn(parser->at, " \t");
  if (parser->expected || *parser->at != wanted) return false;
  parser->at++;
  return true;
}

static void complain(Parser *parser, const char *expected) {
  if (!parser->expected) parser->expected = expected;
}

static TdbValue parse_factor(Parser *parser) {
  TdbBuilder *builder = parser->builder;
  if (accept(parser, 'x')) return tdb_parameter(builder, 0);
  if (accept(parser, 'y')) return tdb_parameter(builder, 1);
  if (accept(parser, '-')) {
    TdbValue operand = parse_factor(parser);
    return apply(parser, TDB_G_SSUBO, tdb_integer(builder, TDB_I64, 0), operand);
  }
  if (accept(parser, '(')) {
    TdbValue inner = parse_sum(parser);
    if (!accept(parser, ')')) complain(parser, "')'");
    return inner;
  }
  long number = 0;
  const char *end = isdigit((unsigned char)*parser->at) ? read_number(parser->at, &number) : NULL;
  if (!end) complain(parser, "x, y, a number of 64 bits or '('");
  if (!parser->expected) parser->at = end;
  return tdb_integer(builder, TDB_I64, number);
}

static TdbValue parse_product(Parser *parser) {
  TdbValue left = parse_factor(parser);
  for (;;) {
    TdbOpcode opcode = accept(parser, '*')   ? TDB_G_SMULO
                       : accept(parser, '/') ? TDB_G_SDIV
                       : accept(parser, '%') ? TDB_G_SREM
                                             : TDB_NO_OPCODE;
    if (!opcode) return left;
    left = apply(parser, opcode, left, parse_factor(parser));
  }
}

static TdbValue parse_sum(Parser *parser) {
  TdbValue left = parse_product(parser);
  for (;;) {
    TdbOpcode opcode = accept(parser, '+')   ? TDB_G_SADDO
                       : accept(parser, '-') ? TDB_G_SSUBO
                                             : TDB_NO_OPCODE;
    if (!opcode) return left;
    left = apply(parser, opcode, left, parse_product(parser));
  }
}

// False after it has printed an error. Otherwise the caller releases the result.
static bool compile(TdbOptions options, const char *expression, TdbResult *result) {
  TdbBuilder *builder = tdb_new_builder(&options);
  tdb_define_variable(builder, "calc_failed", (TdbVariable){.size = 1, .alignment = 1});
  const TdbType parameters[] = {TDB_I64, TDB_I64};
  tdb_begin_function(
      builder, "calc",
      (TdbSignature){.result = TDB_I64, .parameters = parameters, .parameter_count = 2});
  Parser parser = {.builder = builder, .failure = tdb_new_block(builder), .at = expression};
  tdb_return(builder, parse_sum(&parser));
  if (*parser.at) complain(&parser, "an operator");

  tdb_enter_block(builder, parser.failure);
  TdbValue flag = tdb_variable_address(builder, "calc_failed");
  tdb_store(builder, tdb_integer(builder, TDB_I8, 1), flag, 1);
  tdb_return(builder, tdb_integer(builder, TDB_I64, 0));

  *result = tdb_finish(builder);
  if (!parser.expected && !result->error) return true;
  if (parser.expected)
    fprintf(stderr, "column %td: expected %s\n", parser.at - expression + 1, parser.expected);
  else
    fputs(result->error, stderr);
  tdb_release(result);
  return false;
}

// The two uses

static bool print_assembly(const TdbTarget *target, const char *expression) {
  TdbResult result;
  if (!compile((TdbOptions){.target = target, .relocation_model = "pic"}, expression, &result))
    return false;
  fputs(result.output, stdout);
  tdb_release(&result);
  return true;
}

static bool print_value(TdbJit *jit, const char *expression, long x, long y) {
  TdbResult object;
  if (!compile(tdb_jit_options(jit), expression, &object)) return false;
  if (!tdb_add_result(jit, object)) {
    fputs(tdb_jit_error(jit), stderr);
    return false;
  }
  long value = ((long (*)(long, long))tdb_jit_function(jit, "calc"))(x, y);
  const char *failed = tdb_jit_variable(jit, "calc_failed");
  if (*failed)
    fputs("the expression overflows or divides by zero\n", stderr);
  else
    printf("%ld\n", value);
  return !*failed;
}

static bool is_number(const char *text, long *number) {
  const char *end = read_number(text, number);
  return end && !*end;
}

int main(int argc, char **argv) {
  const TdbTarget *target = argc == 3 ? tdb_find_target(tdb_targets, argv[1]) : NULL;
  if (target) return !print_assembly(target, argv[2]);
  long x, y;
  if (argc != 4 || !is_number(argv[2], &x) || !is_number(argv[3], &y)) {
    fputs("usage: calc EXPRESSION X Y\n       calc aarch64|riscv64|x86_64 EXPRESSION\n", stderr);
    return 1;
  }
  TdbJit *jit = tdb_new_jit(tdb_running_target(tdb_targets), NULL, NULL);
  bool has_value = print_value(jit, argv[1], x, y);
  tdb_free_jit(jit);
  return !has_value;
}

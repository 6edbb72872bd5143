// Compiles an integer expression in x and y to the assembly of `long calc(long x, long y)`.
//
//   calc aarch64 '(x + 1) * y - x / 2' > calc.s
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <tdbackend/build.h>

typedef struct Parser {
  TdbBuilder *builder;
  const char *at;
  const char *expected; // at the first mistake
} Parser;

static TdbValue parse_sum(Parser *parser);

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
    return tdb_binary(builder, TDB_G_SUB, tdb_integer(builder, TDB_I64, 0), operand);
  }
  if (accept(parser, '(')) {
    TdbValue inner = parse_sum(parser);
    if (!accept(parser, ')')) complain(parser, "')'");
    return inner;
  }
  if (!isdigit((unsigned char)*parser->at)) {
    complain(parser, "x, y, a number or '('");
    return (TdbValue){0};
  }
  char *end;
  int64_t number = strtoll(parser->at, &end, 10);
  parser->at = end;
  return tdb_integer(builder, TDB_I64, number);
}

static TdbValue parse_product(Parser *parser) {
  TdbValue left = parse_factor(parser);
  for (;;) {
    TdbOpcode opcode = accept(parser, '*')   ? TDB_G_MUL
                       : accept(parser, '/') ? TDB_G_SDIV
                       : accept(parser, '%') ? TDB_G_SREM
                                             : TDB_NO_OPCODE;
    if (!opcode) return left;
    left = tdb_binary(parser->builder, opcode, left, parse_factor(parser));
  }
}

static TdbValue parse_sum(Parser *parser) {
  TdbValue left = parse_product(parser);
  for (;;) {
    TdbOpcode opcode = accept(parser, '+')   ? TDB_G_ADD
                       : accept(parser, '-') ? TDB_G_SUB
                                             : TDB_NO_OPCODE;
    if (!opcode) return left;
    left = tdb_binary(parser->builder, opcode, left, parse_product(parser));
  }
}

int main(int argc, char **argv) {
  const TdbTarget *target = argc == 3 ? tdb_find_target(tdb_targets, argv[1]) : NULL;
  if (!target) {
    fputs("usage: calc aarch64|x86_64 EXPRESSION\n", stderr);
    return 1;
  }

  TdbBuilder *builder = tdb_new_builder(&(TdbOptions){.target = target, .relocation_model = "pic"});
  const TdbType parameters[] = {TDB_I64, TDB_I64};
  tdb_begin_function(
      builder, "calc",
      (TdbSignature){.result = TDB_I64, .parameters = parameters, .parameter_count = 2});
  Parser parser = {.builder = builder, .at = argv[2]};
  tdb_return(builder, parse_sum(&parser));
  if (*parser.at) complain(&parser, "an operator");
  TdbResult result = tdb_finish(builder);

  bool failed = parser.expected || result.error;
  if (parser.expected)
    fprintf(stderr, "column %td: expected %s\n", parser.at - argv[2] + 1, parser.expected);
  else
    fputs(failed ? result.error : result.output, failed ? stderr : stdout);
  tdb_release(&result);
  return failed;
}

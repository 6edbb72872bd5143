// .if and its kin.
#include "assembler/directives/directives.h"
#include "assembler/expressions.h"
#include "assembler/symbols.h"

typedef enum Test {
  IS_ZERO,
  IS_NEGATIVE,
  IS_POSITIVE,
  IS_DEFINED,
  IS_BLANK,
  ARE_SAME_TEXTS,
  NEGATED = 1 << 3, // added to one of the others
} Test;

static Text take_text(Assembler *as, Text text) {
  as->rest.at += text.size;
  return text_trimmed(text, " \t");
}

static bool are_same_texts(Assembler *as) {
  Cursor end = as->rest;
  while (!is_at_end(end) && *end.at != ',')
    end.at = *end.at == '"' ? end_of_quotation(end) : end.at + 1;
  Text first = take_text(as, text_between(as->rest.at, end.at));
  expect_comma(as);
  return text_equal(first, take_text(as, rest_of(as->rest)));
}

static bool passes(Assembler *as, Test test) {
  if (test & NEGATED) return !passes(as, test & ~NEGATED);
  switch (test) {
  case IS_ZERO: return expect_number(as) == 0;
  case IS_NEGATIVE: return expect_number(as) < 0;
  case IS_POSITIVE: return expect_number(as) > 0;
  case IS_DEFINED: return name_of(as, expect_symbol(as))->definition != NOT_DEFINED;
  case IS_BLANK: return !take_text(as, rest_of(as->rest)).size;
  default: return are_same_texts(as);
  }
}

static void note_innermost(Assembler *as) {
  as->pass.is_skipping = as->pass.conditions.count && !LAST(as->pass.conditions).holds;
}

// If the test is refused, no branch is taken.
static void try_branch(Assembler *as, Condition *condition, Test test) {
  bool was_met = condition->was_met;
  condition->was_met = true;
  condition->holds = false;
  note_innermost(as);
  if (was_met) {
    as->rest.at = as->rest.end;
    return;
  }
  condition->was_met = condition->holds = passes(as, test);
  note_innermost(as);
}

static void read_if(Assembler *as, int test) {
  SourcePass *pass = &as->pass;
  PUSH(as->arena, pass->conditions,
       (Condition){offset_of(as, as->directive.bytes), .was_met = pass->is_skipping});
  try_branch(as, &LAST(pass->conditions), (Test)test);
}

static Condition *open_condition(Assembler *as) {
  SourcePass *pass = &as->pass;
  if (pass->conditions.count == LAST(pass->inputs).outer_conditions)
    reject(as, as->directive.bytes, "no .if is open");
  return &LAST(pass->conditions);
}

static void read_else(Assembler *as, int has_test) {
  Condition *condition = open_condition(as);
  if (condition->has_else) reject(as, as->directive.bytes, "this .if has had its .else");
  if (has_test) {
    try_branch(as, condition, NEGATED | IS_ZERO);
    return;
  }
  condition->has_else = true;
  condition->holds = !condition->was_met;
  note_innermost(as);
}

static void read_endif(Assembler *as, int variant) {
  (void)variant;
  open_condition(as);
  close_conditions(as, as->pass.conditions.count - 1, false);
}

void close_conditions(Assembler *as, uint32_t kept, bool needs_end) {
  SourcePass *pass = &as->pass;
  for (uint32_t i = kept; needs_end && i < pass->conditions.count; i++)
    report(as, pass->conditions.items[i].source, "this has no .endif");
  pass->conditions.count = kept;
  note_innermost(as);
}

const Directive CONDITION_DIRECTIVES[] = {
    {".if", read_if, NEGATED | IS_ZERO},
    {".ifne", read_if, NEGATED | IS_ZERO},
    {".ifeq", read_if, IS_ZERO},
    {".iflt", read_if, IS_NEGATIVE},
    {".ifge", read_if, NEGATED | IS_NEGATIVE},
    {".ifgt", read_if, IS_POSITIVE},
    {".ifle", read_if, NEGATED | IS_POSITIVE},
    {".ifdef", read_if, IS_DEFINED},
    {".ifndef", read_if, NEGATED | IS_DEFINED},
    {".ifnotdef", read_if, NEGATED | IS_DEFINED},
    {".ifb", read_if, IS_BLANK},
    {".ifnb", read_if, NEGATED | IS_BLANK},
    {".ifc", read_if, ARE_SAME_TEXTS},
    {".ifeqs", read_if, ARE_SAME_TEXTS},
    {".ifnc", read_if, NEGATED | ARE_SAME_TEXTS},
    {".ifnes", read_if, NEGATED | ARE_SAME_TEXTS},
    {".elseif", read_else, true},
    {".else", read_else, false},
    {".endif", read_endif, 0},
    {0},
};

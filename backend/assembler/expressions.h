// Expressions, with the GNU assembler's operators and the description's modifiers.
#ifndef ASSEMBLER_EXPRESSIONS_H
#define ASSEMBLER_EXPRESSIONS_H

#include "assembler/state.h"

// Sets `values` and `starts_modifier`.
void start_expressions(Assembler *as);

// These take an expression off the statement, or refuse it. The first leaves the distance between
// two labels to the sink.
SymbolicValue expect_value(Assembler *as);
int64_t expect_number(Assembler *as);
// `what` is its name in the error: "the size".
int64_t expect_number_within(Assembler *as, const char *what, int64_t low, int64_t high);

// Takes the 0x, 0b or 0 off the front of a literal.
unsigned take_base(Cursor *cursor);

#endif

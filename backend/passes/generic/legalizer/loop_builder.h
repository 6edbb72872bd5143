// Building a loop of one block in the middle of another block.
#ifndef PASSES_GENERIC_LEGALIZER_LOOP_BUILDER_H
#define PASSES_GENERIC_LEGALIZER_LOOP_BUILDER_H

#include "mir/builder.h"

typedef struct OpenLoop {
  Builder *builder;
  Block *head, *body, *rest;
} OpenLoop;

// Moves the builder into the body. With a condition, the loop is entered only if that holds.
OpenLoop open_loop(Builder *builder, Register entry_condition);
// A value that is `initial` in the first round. Each must be made before the body's other code, and
// be given the value for the next round.
Register loop_variable(const OpenLoop *loop, Register initial, bool is_divergent);
void set_next_value(const OpenLoop *loop, Register variable, Register next);
// Repeats while the condition holds. Moves the builder back to where it was.
void close_loop(const OpenLoop *loop, Register condition);

#endif

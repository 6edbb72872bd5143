// What the functions of tdbackend/build.h share.
#ifndef API_BUILDER_H
#define API_BUILDER_H

#include "api/compilation.h"
#include "tdbackend/build.h"
#include "translate/calls/calls.h"

struct TdbBuilder {
  Compilation compilation;
  int escaped; // what setjmp returned, once a call has failed
  uint32_t string_count;

  // Of the current function. Handles count on across functions, so that a stale one is noticed.
  Builder at;
  uint32_t first_value, first_block;
  RegisterArray values;
  BlockArray blocks;
  Signature signature;
  Incoming *incoming;
};

// Opens each public function: returns `none` now if the builder has failed, or later when it does.
#define ENTER(builder, none)                                                                       \
  if (!(builder) || (builder)->escaped) return none;                                               \
  switch (setjmp((builder)->compilation.escape)) {                                                 \
  case 0: break;                                                                                   \
  case ARENA_EXHAUSTED: (builder)->escaped = ARENA_EXHAUSTED; return none;                         \
  default: (builder)->escaped = COMPILATION_FAILED; return none;                                   \
  }

#define NO_VALUE ((TdbValue){0})
#define NO_BLOCK ((TdbBlock){0})

// Each of these fails the compilation where the caller's argument is wrong.
Function *current_function(TdbBuilder *builder);
// The place for an instruction, in a block that has not ended.
Builder *open_place(TdbBuilder *builder);
Type shape_of(TdbBuilder *builder, TdbType type);
Register register_of_value(TdbBuilder *builder, TdbValue value);
Block *block_of_handle(TdbBuilder *builder, TdbBlock block);
SymbolId symbol_named(TdbBuilder *builder, const char *name, SymbolKind kind);

// Compiles the current function, and starts another with an empty entry block.
void begin_function(TdbBuilder *builder, const char *name);
TdbValue value_of_register(TdbBuilder *builder, Register reg);
TdbBlock add_block_handle(TdbBuilder *builder);

#endif

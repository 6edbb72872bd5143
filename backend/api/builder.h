// What the functions of tdbackend/build.h share.
#ifndef API_BUILDER_H
#define API_BUILDER_H

#include "api/compilation.h"
#include "tdbackend/build.h"
#include "translate/calls/calls.h"
#include "translate/switch_tree.h"

// A switch waits for the function's end, when it is known which of its targets have phis.
typedef struct PendingSwitch {
  Block *block;
  Switch choice;
  SwitchCase *cases; // those of `choice`
} PendingSwitch;

typedef ARRAY(PendingSwitch) PendingSwitchArray;
typedef ARRAY(bool) FlagArray;

struct TdbBuilder {
  Compilation compilation;
  int escaped; // what setjmp returned, once a call has failed
  uint32_t string_count;
  NameMap undecided; // the names not yet known as a function's or a variable's

  // Of the current function. Handles count on across functions, so that a stale one is noticed.
  Builder at;
  uint32_t first_value, first_block;
  RegisterArray values;
  BlockArray blocks;   // by id
  FlagArray has_ended; // the same
  PendingSwitchArray switches;
  Signature signature;
  Incoming *incoming;
  bool has_tail_call;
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
// The same for the block's last instructions.
Builder *closing_place(TdbBuilder *builder);
Type shape_of(TdbBuilder *builder, TdbType type);
Register register_of_value(TdbBuilder *builder, TdbValue value);
Block *block_of_handle(TdbBuilder *builder, TdbBlock block);
// Of a value that is as wide as a pointer.
Register address_register(TdbBuilder *builder, TdbValue address);

// Compiles the current function, and starts another with an empty entry block.
void begin_function(TdbBuilder *builder, const char *name);
TdbValue value_of_register(TdbBuilder *builder, Register reg);
TdbBlock add_block_handle(TdbBuilder *builder);

// build_symbols.c

SymbolId symbol_named(TdbBuilder *builder, const char *name, SymbolKind kind);
SymbolId define_symbol(TdbBuilder *builder, const char *name, SymbolKind kind);
// A private read-only variable.
SymbolId define_bytes(TdbBuilder *builder, Text bytes);
void require_internal_definitions(TdbBuilder *builder);

// build_blocks.c

void lower_pending_switches(TdbBuilder *builder);

// build_calls.c

// For a function with a tail call, whose arguments may replace its own.
void expect_overwritten_arguments(Function *function);

#endif

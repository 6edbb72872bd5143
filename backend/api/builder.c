// A builder's life, its functions and their handles.
#include "api/builder.h"

#include <stdlib.h>

#include "mir/cfg.h"
#include "mir/settings.h"
#include "mir/verifier/verifier.h"

// Handles

Function *current_function(TdbBuilder *builder) {
  if (!builder->at.function)
    fail_module(&builder->compilation.module, "there is no function yet; call tdb_begin_function");
  return builder->at.function;
}

Builder *open_place(TdbBuilder *builder) {
  const Function *function = current_function(builder);
  if (builder->has_ended.items[builder->at.block->id])
    fail_in(function, NO_SOURCE, "block %u has ended; call tdb_enter_block", builder->at.block->id);
  return &builder->at;
}

Builder *closing_place(TdbBuilder *builder) {
  Builder *place = open_place(builder);
  builder->has_ended.items[place->block->id] = true;
  return place;
}

Type shape_of(TdbBuilder *builder, TdbType type) {
  static const uint16_t BITS[] = {[TDB_I1] = 1,   [TDB_I8] = 8,   [TDB_U8] = 8,   [TDB_I16] = 16,
                                  [TDB_U16] = 16, [TDB_I32] = 32, [TDB_I64] = 64, [TDB_I128] = 128,
                                  [TDB_F32] = 32, [TDB_F64] = 64};
  const Function *function = current_function(builder);
  if (type == TDB_POINTER) return scalar(pointer_bits(function->module, 0));
  if (type == TDB_VOID || (size_t)type >= COUNT_OF(BITS))
    fail_in(function, NO_SOURCE, "%d is not the TdbType of a value", (int)type);
  return scalar(BITS[type]);
}

Register register_of_value(TdbBuilder *builder, TdbValue value) {
  const Function *function = current_function(builder);
  uint32_t index = value.id - 1 - builder->first_value;
  if (index >= builder->values.count)
    fail_in(function, NO_SOURCE, "a TdbValue is none, or belongs to another function");
  return builder->values.items[index];
}

Register address_register(TdbBuilder *builder, TdbValue address) {
  Register reg = register_of_value(builder, address);
  if (!same_type(type_of(builder->at.function, reg), shape_of(builder, TDB_POINTER)))
    fail_in(builder->at.function, NO_SOURCE, "an address must be as wide as a TDB_POINTER");
  return reg;
}

Block *block_of_handle(TdbBuilder *builder, TdbBlock block) {
  const Function *function = current_function(builder);
  uint32_t index = block.id - 1 - builder->first_block;
  if (index >= builder->blocks.count)
    fail_in(function, NO_SOURCE, "a TdbBlock is none, or belongs to another function");
  return builder->blocks.items[index];
}

TdbValue value_of_register(TdbBuilder *builder, Register reg) {
  PUSH(builder->at.function->arena, builder->values, reg);
  return (TdbValue){builder->first_value + builder->values.count};
}

TdbBlock add_block_handle(TdbBuilder *builder) {
  Function *function = current_function(builder);
  Block *block = new_block(function, NULL);
  PUSH(function->arena, builder->blocks, block);
  PUSH(function->arena, builder->has_ended, false);
  return (TdbBlock){builder->first_block + builder->blocks.count};
}

// Functions

static void compile_current_function(TdbBuilder *builder) {
  Function *function = builder->at.function;
  if (!function) return;
  FOR_EACH_BLOCK (block, function)
    if (!builder->has_ended.items[block->id])
      fail_in(function, NO_SOURCE, "block %u does not end with a jump, a branch or a return",
              block->id);
  lower_pending_switches(builder);
  if (builder->has_tail_call) expect_overwritten_arguments(function);
  verify_function(function, NULL);
  remove_unreachable_blocks(function, reverse_post_order(function));
  compile_function(&builder->compilation, function);
}

void begin_function(TdbBuilder *builder, const char *name) {
  Module *module = &builder->compilation.module;
  compile_current_function(builder);
  SymbolId id = define_symbol(builder, name, SYMBOL_FUNCTION);

  arena_reset(module->function_arena);
  builder->first_value += builder->values.count;
  builder->first_block += builder->blocks.count;
  builder->values = (RegisterArray){0};
  builder->blocks = (BlockArray){0};
  builder->has_ended = (FlagArray){0};
  builder->switches = (PendingSwitchArray){0};
  builder->has_tail_call = false;
  builder->at = (Builder){.function = new_function(module, id, NO_SOURCE), .source = NO_SOURCE};
  builder->at.block = block_of_handle(builder, add_block_handle(builder));
}

static void start_without_source(Compilation *compilation, const TdbOptions *options) {
  start_compilation(compilation, options, pass_options_of(options));
  start_output_file(compilation);
  require_accepted(&compilation->module, NO_SOURCE, settle_system(&compilation->module, TEXT("")));
  if (options->source_name)
    compilation->module.source_name =
        text_to_string(&compilation->arena, text_of(options->source_name));
}

static void start_builder(TdbBuilder *builder, const TdbOptions *options) {
  ENTER(builder, );
  start_without_source(&builder->compilation, options);
}

TdbBuilder *tdb_new_builder(const TdbOptions *options) {
  TdbBuilder *builder = calloc(1, sizeof *builder);
  if (!builder) return NULL;
  init_compilation(&builder->compilation);
  start_builder(builder, options);
  return builder;
}

static void finish_builder(TdbBuilder *builder) {
  ENTER(builder, );
  compile_current_function(builder);
  require_internal_definitions(builder);
  finish_compilation(&builder->compilation);
}

TdbResult tdb_finish(TdbBuilder *builder) {
  if (!builder) return out_of_memory_result();
  finish_builder(builder);
  TdbResult result = compilation_result(&builder->compilation, builder->escaped);
  release_compilation(&builder->compilation);
  free(builder);
  return result;
}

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
  if (!can_fall_through(function, builder->at.block))
    fail_in(function, NO_SOURCE, "block %u has ended; call tdb_enter_block", builder->at.block->id);
  return &builder->at;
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
  return (TdbBlock){builder->first_block + builder->blocks.count};
}

SymbolId symbol_named(TdbBuilder *builder, const char *name, SymbolKind kind) {
  Module *module = &builder->compilation.module;
  if (!name || !*name) fail_module(module, "a symbol needs a name");
  SymbolId id = intern_symbol(module, text_of(name), kind);
  Symbol *symbol = symbol_of(module, id);
  if (symbol->kind == SYMBOL_EXTERNAL && kind == SYMBOL_FUNCTION) symbol->kind = kind;
  if (symbol->kind != kind) fail_module(module, "'%s' is both a function and a variable", name);
  return id;
}

// Functions

static void compile_current_function(TdbBuilder *builder) {
  Function *function = builder->at.function;
  if (!function) return;
  FOR_EACH_BLOCK (block, function)
    if (can_fall_through(function, block))
      fail_in(function, NO_SOURCE, "block %u does not end with a jump, a branch or a return",
              block->id);
  verify_function(function, NULL);
  remove_unreachable_blocks(function, reverse_post_order(function));
  compile_function(&builder->compilation, function);
}

void begin_function(TdbBuilder *builder, const char *name) {
  Module *module = &builder->compilation.module;
  compile_current_function(builder);
  SymbolId id = symbol_named(builder, name, SYMBOL_FUNCTION);
  if (symbol_of(module, id)->is_defined) fail_module(module, "'%s' is defined twice", name);
  symbol_of(module, id)->is_defined = true;
  symbol_of(module, id)->is_dso_local = module->relocation_model == TDB_RELOC_STATIC;

  arena_reset(module->function_arena);
  builder->first_value += builder->values.count;
  builder->first_block += builder->blocks.count;
  builder->values = (RegisterArray){0};
  builder->blocks = (BlockArray){0};
  builder->at = (Builder){.function = new_function(module, id, NO_SOURCE), .source = NO_SOURCE};
  builder->at.block = block_of_handle(builder, add_block_handle(builder));
}

static void start_builder(TdbBuilder *builder, const TdbOptions *options) {
  ENTER(builder, );
  Compilation *compilation = &builder->compilation;
  start_compilation(compilation, options, pass_options_of(options));
  require_accepted(&compilation->module, NO_SOURCE, settle_system(&compilation->module, TEXT("")));
  if (options->source_name)
    compilation->module.source_name =
        text_to_string(&compilation->arena, text_of(options->source_name));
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

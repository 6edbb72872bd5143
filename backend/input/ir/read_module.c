// The top level of a module, and what can be settled only once all of it is read.
#include "input/ir/reader.h"
#include "support/file.h"

Text find_ir_triple(Text source) {
  source = text_after(source, byte_order_mark_size(source));
  while (source.size) {
    Text line = take_until(&source, '\n');
    while (line.size && (*line.bytes == ' ' || *line.bytes == '\t')) line = text_after(line, 1);
    if (!text_starts_with(line, "target triple")) continue;
    take_until(&line, '"');
    return take_until(&line, '"');
  }
  return TEXT("");
}

// "source_filename = ...", "target triple = ..." and "target datalayout = ...". The layout that
// counts is the target's, as in llc.
static void skip_setting(Scanner *scanner) {
  if (take_word(scanner) == WORD_TARGET) {
    if (!scanner->word) fail_expecting(scanner, "'triple' or 'datalayout'");
    take_word(scanner);
  }
  expect_mark(scanner, '=');
  read_string(scanner);
}

static void read_module_assembly(Scanner *scanner) {
  SourceOffset at = here(scanner);
  take_word(scanner);
  expect_word(scanner, WORD_ASM, "'asm'");
  if (read_string(scanner).size)
    fail_reading(scanner, at, "module-level inline assembly is not supported");
}

static void read_comdat(Scanner *scanner) {
  read_name(scanner);
  expect_mark(scanner, '=');
  expect_word(scanner, WORD_COMDAT, "'comdat'");
  expect_word(scanner, WORD_ANY, "'any'");
}

static void read_entity(Reader *reader) {
  Scanner *scanner = &reader->scanner;
  switch (*scanner->at) {
  case '!': read_metadata_definition(reader); return;
  case '@': read_variable_or_alias(reader); return;
  case '%': read_type_definition(reader); return;
  case '$': read_comdat(scanner); return;
  default: break;
  }
  switch (scanner->word) {
  case WORD_DEFINE:
  case WORD_DECLARE: read_function_declaration(reader); return;
  case WORD_ATTRIBUTES: read_attribute_group(reader); return;
  case WORD_SOURCE_FILENAME:
  case WORD_TARGET: skip_setting(scanner); return;
  case WORD_MODULE: read_module_assembly(scanner); return;
  default: fail_expecting(scanner, "a function, a global, a type, attributes or metadata");
  }
}

static void require_declarations(Reader *reader) {
  Scanner *scanner = &reader->scanner;
  FOR_EACH (IrGlobal *const, entry, reader->ir->by_symbol) {
    const IrGlobal *global = *entry;
    if (!global) continue;
    const Symbol *symbol = symbol_of(scanner->module, global->symbol);
    if (global->kind == IR_UNDECLARED)
      fail_reading(scanner, global->source, "'@%.*s' is never declared", TEXT_ARGS(symbol->name));
    if (global->taken_labels.count && !(global->kind == IR_FUNCTION && symbol->is_defined))
      fail_reading(scanner, global->taken_labels.items[0].source,
                   "'@%.*s' has no body, and so no labels", TEXT_ARGS(symbol->name));
  }
  FOR_EACH (IrType *const, type, reader->types->all)
    if ((*type)->kind == IR_TYPE_OPAQUE && !(*type)->is_declared)
      fail_reading(scanner, (*type)->first_use, "the type %s is never defined",
                   spelled(reader, *type));
}

static void require_definition_behind(Reader *reader, const IrGlobal *alias) {
  const IrGlobal *target = alias;
  for (unsigned steps = 0; target && target->kind == IR_ALIAS && steps < IR_DEEPEST_NESTING;
       steps++)
    target = ir_global_of(reader->ir, target->value->symbol);
  if (!target || target->kind == IR_ALIAS || target->is_intrinsic ||
      !symbol_of(reader->ir->module, target->symbol)->is_defined)
    fail_reading(&reader->scanner, alias->source, "this alias does not lead to a definition");
}

// Whether the symbol can be reached without a table, and the best way to a thread-local one.
static void settle_access(const Reader *reader, Symbol *symbol) {
  bool is_library = reader->ir->module->relocation_model == TDB_RELOC_PIC && !reader->has_pie_flag;
  bool stays_inside =
      symbol->linkage == LINKAGE_PRIVATE || symbol->linkage == LINKAGE_INTERNAL ||
      (symbol->visibility != VISIBILITY_DEFAULT && symbol->linkage != LINKAGE_EXTERN_WEAK);
  // Whatever the compiler assumed, the linker lets another object take an exported name's place.
  bool is_exported = is_library && reader->has_pic_flag;
  symbol->is_dso_local = stays_inside || (symbol->is_dso_local && !is_exported);
  if (!symbol->is_thread_local) return;
  TdbTlsModel best = is_library
                         ? (symbol->is_dso_local ? TDB_TLS_LOCAL_DYNAMIC : TDB_TLS_GENERAL_DYNAMIC)
                         : (symbol->is_dso_local ? TDB_TLS_LOCAL_EXEC : TDB_TLS_INITIAL_EXEC);
  if (best > symbol->tls_model) symbol->tls_model = best;
}

IrModule *read_ir_module(Module *module, GivenModels given) {
  IrModule *ir = NEW(module->arena, IrModule);
  Reader *reader = NEW(module->arena, Reader);
  *ir = (IrModule){.module = module, .reader = reader};
  reader->ir = ir;
  reader->types = &ir->types;
  start_types(&ir->types, module);
  start_scanner(&reader->scanner, module);
  scan_from(&reader->scanner, module->source.bytes);
  while (here(&reader->scanner) < module->source.size) read_entity(reader);

  apply_attribute_groups(reader);
  require_declarations(reader);
  if (!given.relocation_model && reader->has_pic_flag) module->relocation_model = TDB_RELOC_PIC;
  if (!given.code_model && reader->has_large_code_flag) module->code_model = TDB_CODE_LARGE;
  FOR_EACH (IrGlobal *const, global, ir->globals) {
    Symbol *symbol = symbol_of(module, (*global)->symbol);
    if ((*global)->kind == IR_ALIAS) require_definition_behind(reader, *global);
    if ((*global)->traits.alignment > symbol->alignment)
      symbol->alignment = (*global)->traits.alignment;
    settle_access(reader, symbol);
  }
  return ir;
}

uint32_t ir_definition_count(const IrModule *ir) { return ir->definitions.count; }

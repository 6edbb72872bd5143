// The top level of a module, and what can be settled only once all of it is read.
#include "input/ir/reader.h"
#include "mir/settings.h"
#include "support/file.h"

static bool accept_spaced_word(Text *line, const char *word) {
  while (line->size && class_at(line->bytes) == CHARACTER_SPACE) *line = text_after(*line, 1);
  if (!text_starts_with(*line, word)) return false;
  *line = text_after(*line, strlen(word));
  return true;
}

Text find_ir_triple(Text source) {
  source = text_after(source, byte_order_mark_size(source));
  while (source.size) {
    Text line = take_until(&source, '\n');
    if (!accept_spaced_word(&line, "target") || !accept_spaced_word(&line, "triple")) continue;
    take_until(&line, '"');
    return take_until(&line, '"');
  }
  return TEXT("");
}

static void skip_source_name(Scanner *scanner) {
  take_word(scanner);
  expect_mark(scanner, '=');
  read_string(scanner);
}

// Such as "^3 = gv: (...)", for an optimiser that works across modules.
static void skip_summary(Scanner *scanner) {
  Name kind;
  read_name(scanner);
  expect_mark(scanner, '=');
  if (!accept_label(scanner, &kind)) fail_expecting(scanner, "the kind of a summary and ':'");
  if (*scanner->at == '(')
    skip_brackets(scanner);
  else
    read_unsigned(scanner, UINT64_MAX, "'(' or a number");
}

static void read_module_assembly(Reader *reader) {
  Scanner *scanner = &reader->scanner;
  ModuleAssembly *assembly = &reader->ir->assembly;
  SourceOffset at = here(scanner);
  take_word(scanner);
  expect_word(scanner, WORD_ASM, "'asm'");
  Text rest = read_string(scanner);
  if (rest.size && memchr(rest.bytes, 0, rest.size))
    fail_reading(scanner, at, "this holds a zero byte, which assembly cannot");
  while (rest.size) {
    put_text(&assembly->lines, take_until(&rest, '\n'));
    put_char(&assembly->lines, '\n');
    PUSH(scanner->arena, assembly->sources, at);
  }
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
  case '^': skip_summary(scanner); return;
  default: break;
  }
  switch (scanner->word) {
  case WORD_DEFINE:
  case WORD_DECLARE: read_function_declaration(reader); return;
  case WORD_ATTRIBUTES: read_attribute_group(reader); return;
  case WORD_SOURCE_FILENAME: skip_source_name(scanner); return;
  case WORD_TARGET: read_target_setting(reader); return;
  case WORD_MODULE: read_module_assembly(reader); return;
  default: fail_expecting(scanner, "a function, a global, a type, attributes or metadata");
  }
}

// "\01name" and "name" are one name to the assembler.
static void require_no_twin(Reader *reader, const Symbol *symbol) {
  const Module *module = reader->ir->module;
  if (!symbol->is_defined || !text_starts_with(symbol->name, "\1")) return;
  const Symbol *twin =
      symbol_of(module, name_map_find(&module->symbols_by_name, text_after(symbol->name, 1)));
  if (twin->is_defined &&
      (twin->linkage == LINKAGE_PRIVATE) == (symbol->linkage == LINKAGE_PRIVATE))
    fail_reading(&reader->scanner, symbol->source,
                 "this is not supported: it defines '%.*s' again, but for a leading \\01",
                 TEXT_ARGS(twin->name));
}

static void require_declarations(Reader *reader) {
  Scanner *scanner = &reader->scanner;
  FOR_EACH (IrGlobal *const, entry, reader->ir->by_symbol) {
    const IrGlobal *global = *entry;
    if (!global) continue;
    const Symbol *symbol = symbol_of(scanner->module, global->symbol);
    if (global->kind == IR_UNDECLARED)
      fail_reading(scanner, global->source, "'@%.*s' is never declared", TEXT_ARGS(symbol->name));
    require_no_twin(reader, symbol);
    if (global->taken_labels.count && !(global->kind == IR_FUNCTION && symbol->is_defined))
      fail_reading(scanner, global->taken_labels.items[0].source,
                   "the address of a label is not supported in '@%.*s', whose body is not compiled",
                   TEXT_ARGS(symbol->name));
  }
  FOR_EACH (IrType *const, type, reader->types->all)
    if ((*type)->kind == IR_TYPE_OPAQUE && !(*type)->is_declared)
      fail_reading(scanner, (*type)->first_use, "the type %s is never defined",
                   spelled(reader, *type));
}

// The global itself, or the function or variable that an alias leads to.
static Symbol *object_behind(Reader *reader, const IrGlobal *global) {
  if (global->kind != IR_ALIAS) return symbol_of(reader->ir->module, global->symbol);
  const IrGlobal *target = global;
  for (unsigned steps = 0; target && target->kind == IR_ALIAS && steps < IR_DEEPEST_NESTING;
       steps++)
    target = ir_global_of(reader->ir, target->value->symbol);
  if (!target || target->kind == IR_ALIAS || target->is_intrinsic ||
      !symbol_of(reader->ir->module, target->symbol)->is_defined)
    fail_reading(&reader->scanner, global->source,
                 "this alias does not lead to a definition, which is not supported");
  return symbol_of(reader->ir->module, target->symbol);
}

static void retain_listed(Reader *reader, const IrValue *list) {
  for (uint64_t i = 0; list->kind == IR_ELEMENTS && i < list->type->count; i++) {
    const IrValue *entry = list->elements[i];
    const IrGlobal *global =
        entry->kind == IR_ADDRESS ? ir_global_of(reader->ir, entry->symbol) : NULL;
    if (!global)
      fail_reading(&reader->scanner, entry->source,
                   "llvm.used can only list functions, variables and aliases");
    object_behind(reader, global)->is_retained = true;
  }
}

// Whether the symbol can be reached without a table, and the best way to a thread-local one.
static void settle_access(const Reader *reader, Symbol *symbol, const Symbol *object) {
  bool is_library =
      reader->ir->module->relocation_model == TDB_RELOC_PIC && !reader->settings.has_pie_flag;
  bool stays_inside =
      symbol->linkage == LINKAGE_PRIVATE || symbol->linkage == LINKAGE_INTERNAL ||
      (symbol->visibility != VISIBILITY_DEFAULT && symbol->linkage != LINKAGE_EXTERN_WEAK);
  // Whatever the compiler assumed, the linker lets another object take an exported name's place. A
  // second, private name cannot be taken, but serves only where the linker keeps this very
  // definition.
  symbol->has_local_alias = is_library && symbol->is_dso_local && !stays_inside &&
                            symbol->is_defined && symbol->linkage == LINKAGE_EXTERNAL &&
                            !object->comdat.size;
  bool is_exported = is_library && reader->settings.has_pic_flag && !symbol->has_local_alias;
  symbol->is_dso_local = stays_inside || (symbol->is_dso_local && !is_exported);
  if (!symbol->is_thread_local) return;
  TdbTlsModel best = is_library
                         ? (symbol->is_dso_local ? TDB_TLS_LOCAL_DYNAMIC : TDB_TLS_GENERAL_DYNAMIC)
                         : (symbol->is_dso_local ? TDB_TLS_LOCAL_EXEC : TDB_TLS_INITIAL_EXEC);
  if (best > symbol->tls_model) symbol->tls_model = best;
}

// The JIT binds a module's strong definitions to it. Anything else may be far away, even if it is
// hidden, and no thread-local is at a fixed distance from the thread pointer.
static void settle_jit_access(Symbol *symbol, const Symbol *object) {
  bool is_strong =
      symbol->is_defined && symbol->linkage == LINKAGE_EXTERNAL && !object->comdat.size;
  symbol->is_dso_local =
      is_strong || symbol->linkage == LINKAGE_PRIVATE || symbol->linkage == LINKAGE_INTERNAL;
  symbol->tls_model = TDB_TLS_GENERAL_DYNAMIC;
}

IrModule *read_ir_module(Module *module, GivenModels given) {
  IrModule *ir = NEW(module->arena, IrModule);
  Reader *reader = NEW(module->arena, Reader);
  *ir = (IrModule){.module = module, .assembly.lines.arena = module->arena, .reader = reader};
  reader->ir = ir;
  reader->types = &ir->types;
  start_types(&ir->types, module);
  start_scanner(&reader->scanner, module);
  scan_from(&reader->scanner, module->source.bytes);
  while (here(&reader->scanner) < module->source.size) read_entity(reader);

  apply_attribute_groups(reader);
  apply_attachments(reader);
  require_declarations(reader);
  settle_module_settings(reader, given);
  FOR_EACH (IrGlobal *const, global, ir->globals) {
    Symbol *symbol = symbol_of(module, (*global)->symbol);
    if ((*global)->kind == IR_VARIABLE && (*global)->value && text_is(symbol->name, "llvm.used"))
      retain_listed(reader, (*global)->value);
    if ((*global)->traits.alignment > symbol->alignment)
      symbol->alignment = (*global)->traits.alignment;
    if ((*global)->kind == IR_VARIABLE && symbol->is_defined)
      require_accepted(module, (*global)->source, (*global)->traits.refusal);
    // Whatever type an alias states: a linker would copy a library's "variable" into the program.
    if ((*global)->kind == IR_ALIAS && !(*global)->value->number &&
        object_behind(reader, *global)->kind == SYMBOL_FUNCTION)
      symbol->kind = SYMBOL_FUNCTION;
    if (module->is_for_jit)
      settle_jit_access(symbol, object_behind(reader, *global));
    else
      settle_access(reader, symbol, object_behind(reader, *global));
    symbol->binds_eagerly = symbol->is_thread_local
                                ? module->binds_library_eagerly
                                : (*global)->traits.binds_eagerly && !symbol->is_dso_local;
  }
  return ir;
}

uint32_t ir_definition_count(const IrModule *ir) { return ir->definitions.count; }

const ModuleAssembly *ir_module_assembly(const IrModule *ir) { return &ir->assembly; }

#include "output/data/data_printer.h"

#include "output/assembly/directives.h"
#include "output/data/initializers.h"

static Section section_named(const char *name, const char *flags, const char *type) {
  return (Section){.name = text_of(name), .flags = flags, .type = type};
}

// The linker may merge such a string with any other that ends in the same way.
static bool is_mergeable_string(const IrGlobal *variable, const Symbol *symbol) {
  const IrValue *value = variable->value;
  return variable->has_unnamed_address && symbol->linkage == LINKAGE_PRIVATE &&
         symbol->alignment == 1 && !symbol->comdat.size && value->kind == IR_STRING &&
         symbol->size && memchr(value->bytes, 0, symbol->size) == value->bytes + symbol->size - 1;
}

static Section usual_section(const Module *module, const IrGlobal *variable, Contents contents) {
  const Symbol *symbol = symbol_of(module, variable->symbol);
  bool is_zero = contents == CONTENTS_ZERO;
  if (symbol->is_thread_local)
    return is_zero ? section_named(".tbss", "awT", "nobits")
                   : section_named(".tdata", "awT", "progbits");
  if (!variable->is_constant)
    return is_zero ? section_named(".bss", "aw", "nobits")
                   : section_named(".data", "aw", "progbits");
  if (contents == CONTENTS_ADDRESSES && module->relocation_model == TDB_RELOC_PIC)
    return section_named(".data.rel.ro", "aw", "progbits");
  if (!symbol->section.size && is_mergeable_string(variable, symbol))
    return (Section){TEXT(".rodata.str1.1"), "aMS", "progbits", .entry_size = 1};
  return section_named(".rodata", "a", "progbits");
}

static bool is_within(Text section, const char *family) {
  size_t size = strlen(family);
  return text_starts_with(section, family) && (section.size == size || section.bytes[size] == '.');
}

// The assembler knows some names, and all the variables in one section must agree on its flags.
static Section own_section(const Symbol *symbol, bool is_writable) {
  static const char *const ARRAYS[] = {".init_array", ".fini_array", ".preinit_array"};
  Section section = {.flags = symbol->is_thread_local ? "awT"
                              : is_writable           ? "aw"
                                                      : "a",
                     .type = "progbits"};
  if (is_within(symbol->section, ".note")) section.type = "note";
  if (is_within(symbol->section, ".data")) section.flags = "aw";
  if (is_within(symbol->section, ".text")) section.flags = "ax";
  if (is_within(symbol->section, ".bss")) section = section_named("", "aw", "nobits");
  if (is_within(symbol->section, ".tbss")) section = section_named("", "awT", "nobits");
  for (size_t i = 0; i < COUNT_OF(ARRAYS); i++)
    if (is_within(symbol->section, ARRAYS[i])) section = section_named("", "aw", ARRAYS[i] + 1);
  return section;
}

static void print_size(Module *module, SymbolId symbol) {
  put_string(&module->output, "\t.size\t");
  put_symbol_name(module, symbol);
  put_string(&module->output, ", ");
  put_unsigned(&module->output, symbol_of(module, symbol)->size);
  put_char(&module->output, '\n');
}

static void print_type_and_linkage(Module *module, SymbolId id) {
  const Symbol *symbol = symbol_of(module, id);
  if (symbol->linkage == LINKAGE_PRIVATE && !symbol->is_thread_local) return;
  print_symbol_type(module, id,
                    symbol->kind == SYMBOL_FUNCTION ? "function"
                    : symbol->is_thread_local       ? "tls_object"
                                                    : "object");
  print_linkage(module, id);
}

static void print_variable(const IrModule *ir, const IrGlobal *variable,
                           const NameMap *writable_sections) {
  Module *module = ir->module;
  const Symbol *symbol = symbol_of(module, variable->symbol);
  Contents contents = contents_of(variable->value);
  Section section = symbol->section.size
                        ? own_section(symbol, name_map_find(writable_sections, symbol->section))
                        : usual_section(module, variable, contents);
  bool is_common = symbol->linkage == LINKAGE_COMMON;
  if ((is_common || !strcmp(section.type, "nobits")) && contents != CONTENTS_ZERO)
    fail_at(module, variable->source, "a variable %s must be all zeros",
            is_common ? "that is common" : "in this section");
  if (is_common && symbol->is_thread_local)
    fail_at(module, variable->source, "a common thread-local variable is not supported");
  if (!is_common) print_section_of(module, variable->symbol, section);
  print_type_and_linkage(module, variable->symbol);
  if (is_common) {
    put_string(&module->output, "\t.comm\t");
    put_symbol_name(module, variable->symbol);
    put_format(&module->output, ",%llu,%u\n", (unsigned long long)symbol->size + !symbol->size,
               symbol->alignment);
    return;
  }
  print_alignment(module, symbol->alignment);
  print_label(module, variable->symbol);
  print_initializer(ir, variable->value);
  if (symbol->linkage != LINKAGE_PRIVATE) print_size(module, variable->symbol);
}

static void put_aliasee(Module *module, const IrGlobal *alias) {
  put_string(&module->output, ", ");
  put_symbol_plus(module, alias->value->symbol, alias->value->number);
  put_char(&module->output, '\n');
}

static void print_alias(Module *module, const IrGlobal *alias) {
  print_type_and_linkage(module, alias->symbol);
  put_string(&module->output, "\t.set\t");
  put_symbol_name(module, alias->symbol);
  put_aliasee(module, alias);
  if (symbol_of(module, alias->symbol)->has_local_alias) {
    put_string(&module->output, "\t.set\t");
    put_symbol_plus(module, alias->symbol, 0);
    put_aliasee(module, alias);
  }
  if (symbol_of(module, alias->symbol)->size) print_size(module, alias->symbol);
}

// Each entry is { i32 priority, ptr function, ptr data }. The linker sorts the sections by name.
static void print_structors(const IrModule *ir, const IrGlobal *list, const char *array) {
  enum { DEFAULT_PRIORITY = 65535 };
  Module *module = ir->module;
  for (uint64_t i = 0; list->value->kind == IR_ELEMENTS && i < list->type->count; i++) {
    const IrValue *entry = list->value->elements[i];
    if (entry->kind == IR_ZERO) continue;
    if (entry->kind != IR_ELEMENTS || entry->type->count < 2 ||
        entry->elements[0]->kind != IR_NUMBER || entry->elements[1]->type->kind != IR_TYPE_POINTER)
      fail_at(module, entry->source, "expected a priority and a function");
    const IrValue *function = entry->elements[1];
    if (contents_of(function) == CONTENTS_ZERO) continue;
    uint64_t priority = (uint64_t)entry->elements[0]->number;
    Section section = section_named(array, "aw", array + 1);
    if (priority < DEFAULT_PRIORITY)
      section.name =
          text_of(format_string(module->function_arena, "%s.%05u", array, (unsigned)priority));
    const IrValue *data = entry->type->count > 2 ? entry->elements[2] : NULL;
    if (data && data->kind == IR_ADDRESS) section.comdat = symbol_of(module, data->symbol)->comdat;
    print_section(module, section);
    print_alignment(module, function->type->alignment);
    print_initializer(ir, function);
  }
}

static void print_intrinsic_variable(const IrModule *ir, const IrGlobal *variable) {
  Module *module = ir->module;
  const Symbol *symbol = symbol_of(module, variable->symbol);
  if (text_is(symbol->name, "llvm.global_ctors")) {
    print_structors(ir, variable, ".init_array");
  } else if (text_is(symbol->name, "llvm.global_dtors")) {
    print_structors(ir, variable, ".fini_array");
  } else if (!text_is(symbol->section, "llvm.metadata") && !text_is(symbol->name, "llvm.used") &&
             !text_is(symbol->name, "llvm.compiler.used")) {
    fail_at(module, variable->source, "the variable '%.*s' is not supported",
            TEXT_ARGS(symbol->name));
  }
}

static NameMap find_writable_sections(const IrModule *ir) {
  Module *module = ir->module;
  NameMap sections = {0};
  FOR_EACH (IrGlobal *const, global, ir->globals) {
    Text name = symbol_of(module, (*global)->symbol)->section;
    if ((*global)->kind == IR_VARIABLE && (*global)->value && name.size &&
        strchr(usual_section(module, *global, contents_of((*global)->value)).flags, 'w'))
      *name_map_slot(module->function_arena, &sections, name) = true;
  }
  return sections;
}

void print_ir_data(IrModule *ir) {
  Module *module = ir->module;
  NameMap writable_sections = find_writable_sections(ir);
  FOR_EACH (IrGlobal *const, entry, ir->globals) {
    const IrGlobal *global = *entry;
    const Symbol *symbol = symbol_of(module, global->symbol);
    if (global->is_intrinsic) {
      if (global->kind == IR_VARIABLE && global->value) print_intrinsic_variable(ir, global);
    } else if (!symbol->is_defined) {
      // Naming an unused one would make the linker look for it.
      if (global->is_referenced || symbol->linkage == LINKAGE_EXTERN_WEAK)
        print_linkage(module, global->symbol);
    } else if (global->kind == IR_ALIAS) {
      print_alias(module, global);
    } else if (global->kind == IR_VARIABLE && !text_is(symbol->section, "llvm.metadata")) {
      print_variable(ir, global, &writable_sections);
    }
  }
}

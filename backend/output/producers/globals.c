#include "output/producers/globals.h"

#include "output/producers/initializers.h"
#include "output/producers/sections.h"
#include "output/producers/symbols.h"

// The linker may merge such a string with any other that ends in the same way.
static bool is_mergeable_string(const IrGlobal *variable, const Symbol *symbol) {
  const IrValue *value = variable->value;
  return variable->has_unnamed_address && symbol->linkage == LINKAGE_PRIVATE &&
         symbol->alignment == 1 && !symbol->comdat.size && value->kind == IR_STRING &&
         symbol->size && memchr(value->bytes, 0, symbol->size) == value->bytes + symbol->size - 1;
}

static StandardSection usual_section(const Module *module, const IrGlobal *variable,
                                     Contents contents) {
  const Symbol *symbol = symbol_of(module, variable->symbol);
  StandardSection section = section_for_data(module, symbol, variable->is_constant, contents);
  return section == IN_RODATA && !symbol->section.size && is_mergeable_string(variable, symbol)
             ? IN_STRINGS
             : section;
}

// All the variables in one section must agree on its flags.
static NameMap find_writable_sections(const IrModule *ir) {
  Module *module = ir->module;
  NameMap sections = {0};
  FOR_EACH (IrGlobal *const, entry, ir->globals) {
    const IrGlobal *global = *entry;
    Text name = symbol_of(module, global->symbol)->section;
    if (global->kind != IR_VARIABLE || !global->value || !name.size) continue;
    Section usual = standard_section(usual_section(module, global, contents_of(global->value)));
    if (usual.flags & SECTION_WRITABLE)
      *name_map_slot(module->function_arena, &sections, name) = true;
  }
  return sections;
}

static void stream_variable(Streamer *out, const IrModule *ir, const IrGlobal *variable,
                            const NameMap *writable_sections) {
  Module *module = ir->module;
  const Symbol *symbol = symbol_of(module, variable->symbol);
  Contents contents = contents_of(variable->value);
  Section section = symbol->section.size
                        ? named_section(symbol, name_map_find(writable_sections, symbol->section))
                        : standard_section(usual_section(module, variable, contents));
  bool is_common = symbol->linkage == LINKAGE_COMMON;
  if ((is_common || section.kind == SECTION_ZEROS) && contents != CONTENTS_ZERO)
    fail_at(module, variable->source, "a variable %s must be all zeros",
            is_common ? "that is common" : "in this section");
  if (is_common && symbol->is_thread_local)
    fail_at(module, variable->source, "a common thread-local variable is not supported");
  if (symbol->is_thread_local != !!(section.flags & SECTION_THREAD_LOCAL))
    fail_at(module, variable->source, "a variable in this section %s be thread-local",
            symbol->is_thread_local ? "cannot" : "must");
  if (is_common) {
    stream_type_and_linkage(out, variable->symbol);
    out->common(out, variable->symbol, symbol->size + !symbol->size, symbol->alignment);
    return;
  }
  begin_variable(out, variable->symbol, section);
  stream_initializer(out, ir, variable->value);
  end_variable(out, variable->symbol);
}

static void stream_alias(Streamer *out, const IrGlobal *alias) {
  SymbolicValue aliasee = {reference_to(out->module, alias->value->symbol),
                           .addend = alias->value->number};
  stream_type_and_linkage(out, alias->symbol);
  stream_symbol_alias(out, alias->symbol, &aliasee);
  if (symbol_of(out->module, alias->symbol)->size) stream_size(out, alias->symbol);
}

// Each entry is { i32 priority, ptr function, ptr data }. The linker sorts the sections by name.
static void stream_structors(Streamer *out, const IrModule *ir, const IrGlobal *list,
                             StandardSection array) {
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
    Section section = standard_section(array);
    if (priority < DEFAULT_PRIORITY)
      section.name = text_of(format_string(module->function_arena, "%.*s.%05u",
                                           TEXT_ARGS(section.name), (unsigned)priority));
    const IrValue *data = entry->type->count > 2 ? entry->elements[2] : NULL;
    if (data && data->kind == IR_ADDRESS) section.comdat = symbol_of(module, data->symbol)->comdat;
    stream_section(out, section, entry->source);
    out->align(out, function->type->alignment);
    stream_initializer(out, ir, function);
  }
}

static void stream_intrinsic_variable(Streamer *out, const IrModule *ir, const IrGlobal *variable) {
  Module *module = ir->module;
  const Symbol *symbol = symbol_of(module, variable->symbol);
  if (text_is(symbol->name, "llvm.global_ctors")) {
    stream_structors(out, ir, variable, IN_INIT_ARRAY);
  } else if (text_is(symbol->name, "llvm.global_dtors")) {
    stream_structors(out, ir, variable, IN_FINI_ARRAY);
  } else if (!text_is(symbol->section, "llvm.metadata") && !text_is(symbol->name, "llvm.used") &&
             !text_is(symbol->name, "llvm.compiler.used")) {
    fail_at(module, variable->source, "the variable '%.*s' is not supported",
            TEXT_ARGS(symbol->name));
  }
}

void stream_globals(Streamer *out, const IrModule *ir) {
  NameMap writable_sections = find_writable_sections(ir);
  FOR_EACH (IrGlobal *const, entry, ir->globals) {
    const IrGlobal *global = *entry;
    const Symbol *symbol = symbol_of(ir->module, global->symbol);
    if (global->is_intrinsic) {
      if (global->kind == IR_VARIABLE && global->value) stream_intrinsic_variable(out, ir, global);
    } else if (!symbol->is_defined) {
      // Naming an unused one would make the linker look for it.
      if (global->is_referenced || symbol->linkage == LINKAGE_EXTERN_WEAK)
        stream_linkage(out, global->symbol);
    } else if (global->kind == IR_ALIAS) {
      stream_alias(out, global);
    } else if (global->kind == IR_VARIABLE && !text_is(symbol->section, "llvm.metadata")) {
      stream_variable(out, ir, global, &writable_sections);
    }
  }
}

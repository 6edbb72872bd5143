#include "output/assembly/directives.h"

#include "tdbackend/tables/assembly.h"

static bool is_plain_name(Text name) {
  for (size_t i = 0; i < name.size; i++) {
    char c = name.bytes[i];
    bool starts = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '.';
    if (!starts && !(i && (is_digit(c) || c == '$'))) return false;
  }
  return name.size && !text_is(name, ".");
}

// \1 is LLVM's mark for a name that is not to be decorated.
static Text bare_name(const Symbol *symbol) {
  return text_starts_with(symbol->name, "\1") ? text_after(symbol->name, 1) : symbol->name;
}

// Within a quoted name, the assembler knows no escapes but those for the quote and the backslash.
static void put_name(Module *module, const char *prefix, const char *separator,
                     const Symbol *symbol) {
  Text name = bare_name(symbol);
  Buffer *out = &module->output;
  bool is_plain = is_plain_name(name);
  if (!is_plain) put_char(out, '"');
  put_string(out, prefix);
  put_string(out, separator);
  if (is_plain) {
    put_text(out, name);
    return;
  }
  for (size_t i = 0; i < name.size; i++) {
    char c = name.bytes[i];
    if (c == '\n' || c == '\r' || !c)
      fail_at(module, symbol->source,
              "the name that starts with '%.*s' holds a %s, which is not supported", (int)i,
              name.bytes, c ? "line break" : "zero byte");
    if (c == '"' || c == '\\') put_char(out, '\\');
    put_char(out, c);
  }
  put_char(out, '"');
}

void put_symbol_name(Module *module, SymbolId symbol) {
  const Symbol *info = symbol_of(module, symbol);
  const char *prefix = module->target->assembly->private_prefix;
  Text name = bare_name(info);
  if (info->linkage == LINKAGE_PRIVATE) {
    // The engine's own labels start with a letter, so the input's must not.
    bool needs_separator = !is_engine_symbol(info) && !text_starts_with(name, ".");
    put_name(module, prefix, needs_separator ? "_" : "", info);
    return;
  }
  if (*prefix && text_starts_with(name, prefix))
    fail_at(module, info->source,
            "the name '%.*s' is not supported: only a private one may start with '%s'",
            TEXT_ARGS(name), prefix);
  put_name(module, "", "", info);
}

void put_symbol_plus(Module *module, SymbolId symbol, int64_t offset) {
  const Symbol *info = symbol_of(module, symbol);
  if (info->has_local_alias)
    put_name(module, module->target->assembly->private_prefix, "local.", info);
  else
    put_symbol_name(module, symbol);
  if (offset > 0) put_char(&module->output, '+');
  if (offset) put_signed(&module->output, offset);
}

void put_asm_string(Module *module, Text bytes) {
  Buffer *out = &module->output;
  put_char(out, '"');
  for (size_t i = 0; i < bytes.size; i++) {
    unsigned char c = (unsigned char)bytes.bytes[i];
    if (c >= ' ' && c <= '~' && c != '"' && c != '\\') {
      put_char(out, (char)c);
    } else {
      const char octal[] = {'\\', '0' + (c >> 6), '0' + (c >> 3 & 7), '0' + (c & 7)};
      put_bytes(out, octal, sizeof octal);
    }
  }
  put_char(out, '"');
}

// These spellings mean the same size on every machine, which .word does not. Nor do they align
// their number, as some machines' .short, .long and .quad do.
void put_data_directive(Module *module, unsigned size) {
  put_string(&module->output, size == 1   ? "\t.byte\t"
                              : size == 2 ? "\t.2byte\t"
                              : size == 4 ? "\t.4byte\t"
                                          : "\t.8byte\t");
}

void print_section(Module *module, Section section) {
  Buffer *out = &module->output;
  size_t start = out->size;
  put_string(out, "\t.section\t");
  if (is_plain_name(section.name))
    put_text(out, section.name);
  else
    put_asm_string(module, section.name);
  put_string(out, ",\"");
  put_string(out, section.flags);
  if (section.follower) put_char(out, 'o');
  if (section.is_retained) put_char(out, 'R');
  put_string(out, section.comdat.size ? "G\"," : "\",");
  put_string(out, module->target->assembly->type_prefix);
  put_string(out, section.type);
  if (section.entry_size) put_format(out, ",%u", section.entry_size);
  if (section.follower) {
    put_char(out, ',');
    put_symbol_name(module, symbol_of(module, section.follower)->associated);
  }
  if (section.comdat.size) {
    put_char(out, ',');
    if (is_plain_name(section.comdat))
      put_text(out, section.comdat);
    else
      put_asm_string(module, section.comdat);
    put_string(out, ",comdat");
  }
  // It stays apart from a section of its name that the linker may keep or drop for other reasons.
  if (section.is_retained || section.follower) put_format(out, ",unique,%u", 1 + section.follower);
  put_char(out, '\n');

  Text line = text_after(buffer_text(out), start);
  if (text_equal(line, buffer_text(&module->section_line))) {
    out->size = start;
    return;
  }
  module->section_line.size = 0;
  put_text(&module->section_line, line);
}

Text section_name_for(const Module *module, Text family, const Symbol *symbol) {
  Buffer name = {.arena = module->function_arena};
  put_text(&name, family);
  put_char(&name, '.');
  put_text(&name, symbol->name);
  return buffer_text(&name);
}

void print_section_of(Module *module, SymbolId symbol, Section usual) {
  const Symbol *info = symbol_of(module, symbol);
  bool stands_alone =
      info->kind == SYMBOL_FUNCTION ? module->has_function_sections : module->has_data_sections;
  usual.comdat = info->comdat;
  usual.is_retained = info->is_retained;
  usual.follower = info->associated ? symbol : 0;
  if (info->section.size) {
    usual.name = info->section;
  } else if (info->comdat.size || (stands_alone && !usual.entry_size)) {
    usual.name = section_name_for(module, usual.name, info);
  }
  print_section(module, usual);
}

static void put_symbol_directive(Module *module, const char *directive, SymbolId symbol) {
  put_char(&module->output, '\t');
  put_string(&module->output, directive);
  put_char(&module->output, '\t');
  put_symbol_name(module, symbol);
}

static void print_symbol_directive(Module *module, const char *directive, SymbolId symbol) {
  put_symbol_directive(module, directive, symbol);
  put_char(&module->output, '\n');
}

void print_linkage(Module *module, SymbolId symbol) {
  const Symbol *info = symbol_of(module, symbol);
  if (info->linkage == LINKAGE_PRIVATE || info->linkage == LINKAGE_INTERNAL) return;
  if (info->linkage == LINKAGE_WEAK || info->linkage == LINKAGE_EXTERN_WEAK)
    print_symbol_directive(module, ".weak", symbol);
  else if (info->linkage == LINKAGE_EXTERNAL && info->is_defined)
    print_symbol_directive(module, ".globl", symbol);
  if (info->visibility != VISIBILITY_DEFAULT)
    print_symbol_directive(module, info->visibility == VISIBILITY_HIDDEN ? ".hidden" : ".protected",
                           symbol);
}

void print_symbol_type(Module *module, SymbolId symbol, const char *type) {
  put_symbol_directive(module, ".type", symbol);
  put_char(&module->output, ',');
  put_string(&module->output, module->target->assembly->type_prefix);
  put_string(&module->output, type);
  put_char(&module->output, '\n');
}

void print_alignment(Module *module, uint64_t bytes) {
  if (bytes <= 1) return;
  put_string(&module->output, "\t.p2align\t");
  put_unsigned(&module->output, (unsigned)__builtin_ctzll(bytes));
  put_char(&module->output, '\n');
}

void print_label(Module *module, SymbolId symbol) {
  put_symbol_name(module, symbol);
  put_string(&module->output, ":\n");
  if (!symbol_of(module, symbol)->has_local_alias) return;
  put_symbol_plus(module, symbol, 0);
  put_string(&module->output, ":\n");
}

// Names, strings and the values that are made of labels.
#include "output/symbol_names.h"
#include "output/text/printer.h"

static bool is_plain_name(Text name) {
  if (!name.size || is_digit(name.bytes[0]) || name.bytes[0] == '$') return false;
  for (size_t i = 0; i < name.size; i++)
    if (!is_symbol_character(name.bytes[i])) return false;
  return !text_is(name, ".");
}

void put_quoted(Buffer *text, Text bytes) {
  put_char(text, '"');
  for (size_t i = 0; i < bytes.size; i++) {
    unsigned char c = (unsigned char)bytes.bytes[i];
    if (c >= ' ' && c <= '~' && c != '"' && c != '\\') {
      put_char(text, (char)c);
    } else {
      const char octal[] = {'\\', '0' + (c >> 6), '0' + (c >> 3 & 7), '0' + (c & 7)};
      put_bytes(text, octal, sizeof octal);
    }
  }
  put_char(text, '"');
}

void put_section_name(Buffer *text, Text name) {
  if (is_plain_name(name))
    put_text(text, name);
  else
    put_quoted(text, name);
}

// Symbols

// Within a quoted name, the assembler knows no escapes but those for the quote and the backslash.
static void put_name(Printer *printer, const char *prefix, const char *separator,
                     const Symbol *symbol) {
  Text name = bare_name(symbol);
  Buffer *text = printer->text;
  bool is_plain = is_plain_name(name);
  if (!is_plain) put_char(text, '"');
  put_string(text, prefix);
  put_string(text, separator);
  if (is_plain) {
    put_text(text, name);
    return;
  }
  for (size_t i = 0; i < name.size; i++) {
    char c = name.bytes[i];
    if (c == '\n' || c == '\r' || !c)
      fail_at(printer->streamer.module, symbol->source,
              "the name that starts with '%.*s' holds a %s, which is not supported", (int)i,
              name.bytes, c ? "line break" : "zero byte");
    if (c == '"' || c == '\\') put_char(text, '\\');
    put_char(text, c);
  }
  put_char(text, '"');
}

static void spell_symbol(Printer *printer, const Symbol *symbol) {
  if (symbol->is_verbatim) {
    put_name(printer, "", "", symbol);
    return;
  }
  const char *prefix = printer->syntax->private_prefix;
  Text name = bare_name(symbol);
  if (symbol->linkage == LINKAGE_PRIVATE) {
    put_name(printer, prefix, private_separator(symbol), symbol);
    return;
  }
  if (*prefix && text_starts_with(name, prefix))
    fail_at(printer->streamer.module, symbol->source,
            "the name '%.*s' is not supported: only a private one may start with '%s'",
            TEXT_ARGS(name), prefix);
  put_name(printer, "", "", symbol);
}

static void put_symbol(Printer *printer, SymbolId symbol) {
  Module *module = printer->streamer.module;
  while (printer->symbol_names.count <= symbol)
    PUSH(module->arena, printer->symbol_names, (Text){0});
  Text *name = &printer->symbol_names.items[symbol];
  if (name->size) {
    put_text(printer->text, *name);
    return;
  }
  size_t start = printer->text->size;
  spell_symbol(printer, symbol_of(module, symbol));
  *name = copy_text(module->arena, text_after(buffer_text(printer->text), start));
}

// Labels and values

void put_label(Printer *printer, Label label) {
  const Module *module = printer->streamer.module;
  switch (label.kind) {
  case LABEL_NONE: break;
  case LABEL_SYMBOL: put_symbol(printer, label.symbol); break;
  case LABEL_LOCAL_ALIAS:
    put_name(printer, printer->syntax->private_prefix, LOCAL_ALIAS_SEPARATOR,
             symbol_of(module, label.symbol));
    break;
  case LABEL_BLOCK:
    put_text(printer->text, buffer_text(&printer->block_prefix));
    put_unsigned(printer->text, label.block);
    break;
  case LABEL_HERE: put_char(printer->text, '.'); break;
  }
}

void put_value(Printer *printer, const SymbolicValue *value) {
  Buffer *text = printer->text;
  const TdbRelocationInfo *relocation = &printer->syntax->relocations[value->relocation];
  if (value->relocation) put_string(text, relocation->before);
  put_label(printer, value->label);
  if (value->label.kind && value->addend > 0) put_char(text, '+');
  if (!value->label.kind || value->addend) put_signed(text, value->addend);
  if (value->base.kind) {
    put_char(text, '-');
    put_label(printer, value->base);
  }
  if (value->relocation) put_string(text, relocation->after);
}

// The GNU assembler splits an instruction at these bytes, even between quotes.
static void require_readable_in_code(Printer *printer, SymbolId symbol, SourceOffset source) {
  Text name = symbol_of(printer->streamer.module, symbol)->name;
  for (const char *byte = "\"\\,;@"; *byte; byte++)
    if (memchr(name.bytes, *byte, name.size))
      fail_in_symbol(printer->streamer.module, printer->function, source,
                     "the name '%.*s' holds '%c', which the assembler cannot read in an "
                     "instruction; that is not supported",
                     TEXT_ARGS(name), *byte);
}

void put_value_in_code(Printer *printer, const SymbolicValue *value, SourceOffset source) {
  size_t start = printer->text->size;
  put_value(printer, value);
  if (!memchr(printer->text->bytes + start, '"', printer->text->size - start)) return;
  if (names_symbol(value->label)) require_readable_in_code(printer, value->label.symbol, source);
  if (names_symbol(value->base)) require_readable_in_code(printer, value->base.symbol, source);
}

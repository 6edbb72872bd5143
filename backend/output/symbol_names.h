// The name that a file gives a symbol. The sinks share it, so that an object and the assembled text
// have the same symbols.
#ifndef OUTPUT_SYMBOL_NAMES_H
#define OUTPUT_SYMBOL_NAMES_H

#include "mir/module.h"

// It stands between the private prefix and the name, in a LABEL_LOCAL_ALIAS.
#define LOCAL_ALIAS_SEPARATOR "local."

// \1 is LLVM's mark for a name that is not to be decorated.
static inline Text bare_name(const Symbol *symbol) {
  return text_after(symbol->name, !symbol->is_verbatim && text_starts_with(symbol->name, "\1"));
}

// What stands after the private prefix. The engine's own labels start with a letter, so the input's
// must not.
static inline const char *private_separator(const Symbol *symbol) {
  return is_engine_symbol(symbol) || text_starts_with(bare_name(symbol), ".") ? "" : "_";
}

#endif

// A symbol's entry in the module, as events.
#ifndef OUTPUT_PRODUCERS_SYMBOLS_H
#define OUTPUT_PRODUCERS_SYMBOLS_H

#include "output/streamer.h"

// What code and data refer to it by: its local alias, if it has one.
static inline Label reference_to(const Module *module, SymbolId symbol) {
  return (Label){symbol_of(module, symbol)->has_local_alias ? LABEL_LOCAL_ALIAS : LABEL_SYMBOL,
                 {symbol}};
}

// Its binding and its visibility, where they are not the default.
void stream_linkage(Streamer *out, SymbolId symbol);
void stream_type_and_linkage(Streamer *out, SymbolId symbol);
void stream_size(Streamer *out, SymbolId symbol);
// Defines it here, and its local alias too.
void stream_symbol_label(Streamer *out, SymbolId symbol);
// The same, as a name for another value.
void stream_symbol_alias(Streamer *out, SymbolId symbol, const SymbolicValue *value);

#endif

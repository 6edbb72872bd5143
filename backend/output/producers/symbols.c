#include "output/producers/symbols.h"

void stream_linkage(Streamer *out, SymbolId symbol) {
  const Symbol *info = symbol_of(out->module, symbol);
  if (info->linkage == LINKAGE_PRIVATE || info->linkage == LINKAGE_INTERNAL) return;
  if (info->linkage == LINKAGE_WEAK || info->linkage == LINKAGE_EXTERN_WEAK)
    out->binding(out, symbol, BINDING_WEAK);
  else if (info->linkage == LINKAGE_EXTERNAL && info->is_defined)
    out->binding(out, symbol, BINDING_GLOBAL);
  if (info->visibility != VISIBILITY_DEFAULT) out->visibility(out, symbol, info->visibility);
}

void stream_type_and_linkage(Streamer *out, SymbolId symbol) {
  const Symbol *info = symbol_of(out->module, symbol);
  if (info->linkage == LINKAGE_PRIVATE && !info->is_thread_local) return;
  out->symbol_type(out, symbol,
                   info->kind == SYMBOL_FUNCTION ? SYMBOL_TYPE_FUNCTION
                   : info->is_thread_local       ? SYMBOL_TYPE_THREAD_LOCAL
                                                 : SYMBOL_TYPE_OBJECT);
  stream_linkage(out, symbol);
}

void stream_size(Streamer *out, SymbolId symbol) {
  SymbolicValue size = {.addend = (int64_t)symbol_of(out->module, symbol)->size};
  out->symbol_size(out, symbol, &size);
}

void stream_symbol_label(Streamer *out, SymbolId symbol) {
  out->label(out, symbol_label(symbol));
  Label reference = reference_to(out->module, symbol);
  if (reference.kind == LABEL_LOCAL_ALIAS) out->label(out, reference);
}

void stream_symbol_alias(Streamer *out, SymbolId symbol, const SymbolicValue *value) {
  out->alias(out, symbol_label(symbol), value);
  Label reference = reference_to(out->module, symbol);
  if (reference.kind == LABEL_LOCAL_ALIAS) out->alias(out, reference, value);
}

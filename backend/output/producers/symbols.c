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

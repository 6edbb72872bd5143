// Errors that say where in which object the cause lies.
#include <inttypes.h>

#include "loader/image.h"

void fail_in_file(const Loader *loader, const char *file_name, const char *format, ...) {
  loader->module->source_name = file_name;
  va_list arguments;
  va_start(arguments, format);
  record_error(loader->module, NO_SOURCE, TEXT(""), format, arguments);
  va_end(arguments);
  leave_compilation(loader->module);
}

static const ElfFileSymbol *symbol_around(const Piece *piece, uint64_t offset) {
  if (!piece->file) return NULL;
  FOR_EACH (const ElfFileSymbol, symbol, piece->file->symbols)
    if (symbol->section == piece->section && offset - symbol->value < symbol->size) return symbol;
  return NULL;
}

void fail_in_piece(const Loader *loader, const Piece *piece, uint64_t offset, const char *format,
                   ...) {
  Buffer text = {.arena = loader->module->arena};
  const ElfFileSymbol *owner = symbol_around(piece, offset);
  if (owner) put_format(&text, "in '%s', ", shown(loader, owner->name));
  put_format(&text, "at %s+0x%" PRIx64 ": ", shown(loader, piece->name), offset);
  va_list arguments;
  va_start(arguments, format);
  put_vformat(&text, format, arguments);
  va_end(arguments);
  fail_in_file(loader, piece->file_name, "%s", buffer_string(&text));
}

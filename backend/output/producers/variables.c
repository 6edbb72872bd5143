#include "output/producers/variables.h"

#include "output/producers/symbols.h"

StandardSection section_for_data(const Module *module, const Symbol *variable, bool is_constant,
                                 Contents contents) {
  bool is_zero = contents == CONTENTS_ZERO;
  if (variable->is_thread_local) return is_zero ? IN_THREAD_BSS : IN_THREAD_DATA;
  if (!is_constant) return is_zero ? IN_BSS : IN_DATA;
  return contents == CONTENTS_ADDRESSES && module->relocation_model == TDB_RELOC_PIC
             ? IN_RELOCATED_RODATA
             : IN_RODATA;
}

void begin_variable(Streamer *out, SymbolId symbol, Section usual) {
  Section section = section_of_symbol(out->module, symbol, usual);
  stream_section(out, section, symbol_of(out->module, symbol)->source);
  stream_type_and_linkage(out, symbol);
  out->align(out, symbol_of(out->module, symbol)->alignment);
  stream_symbol_label(out, symbol);
}

void end_variable(Streamer *out, SymbolId symbol) {
  if (symbol_of(out->module, symbol)->linkage != LINKAGE_PRIVATE) stream_size(out, symbol);
}

// The part of the bytes from `start` up to `end`, with zeros beyond their size.
static void stream_stretch(Streamer *out, Text bytes, uint64_t start, uint64_t end) {
  uint64_t given = end < bytes.size ? end : bytes.size;
  if (start < given) {
    out->bytes(out, (Text){bytes.bytes + start, given - start});
    start = given;
  }
  if (start < end) out->zeros(out, end - start);
}

void stream_variable_image(Streamer *out, SymbolId symbol, const VariableImage *image) {
  const Module *module = out->module;
  Text bytes = image->bytes;
  while (bytes.size && !bytes.bytes[bytes.size - 1]) bytes.size--;
  Contents contents = image->address_count ? CONTENTS_ADDRESSES
                      : bytes.size         ? CONTENTS_NUMBERS
                                           : CONTENTS_ZERO;
  StandardSection section =
      section_for_data(module, symbol_of(module, symbol), image->is_constant, contents);
  begin_variable(out, symbol, standard_section(section));
  uint64_t done = 0;
  for (size_t i = 0; i < image->address_count; i++) {
    const StoredAddress *address = &image->addresses[i];
    Fixup fixup = {{reference_to(module, address->symbol), .addend = address->addend},
                   (uint8_t)whole_bytes(pointer_bits(module, 0)),
                   NO_SOURCE};
    stream_stretch(out, bytes, done, address->offset);
    out->fixup(out, &fixup);
    done = address->offset + fixup.size;
  }
  stream_stretch(out, bytes, done, symbol_of(module, symbol)->size);
  end_variable(out, symbol);
}

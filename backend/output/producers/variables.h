// A variable as events, whether it comes from IR or from the library's builder.
#ifndef OUTPUT_PRODUCERS_VARIABLES_H
#define OUTPUT_PRODUCERS_VARIABLES_H

#include "output/producers/sections.h"

// The later a kind, the more it asks of its section.
typedef enum Contents { CONTENTS_ZERO, CONTENTS_NUMBERS, CONTENTS_ADDRESSES } Contents;

StandardSection section_for_data(const Module *module, const Symbol *variable, bool is_constant,
                                 Contents contents);

// Its contents go between these two.
void begin_variable(Streamer *out, SymbolId symbol, Section usual);
void end_variable(Streamer *out, SymbolId symbol);

typedef struct StoredAddress {
  uint64_t offset;
  SymbolId symbol;
  int64_t addend;
} StoredAddress;

// Contents without types: the bytes, then zeros up to the symbol's size, and pointers laid over
// them.
typedef struct VariableImage {
  Text bytes;
  const StoredAddress *addresses; // in rising order, and apart
  size_t address_count;
  bool is_constant;
} VariableImage;

// The whole variable.
void stream_variable_image(Streamer *out, SymbolId symbol, const VariableImage *image);

#endif

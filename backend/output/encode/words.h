// Writing a piece's bytes and the slices of fields in it. tdbackend/tables/unpack.h reads them.
#ifndef OUTPUT_ENCODE_WORDS_H
#define OUTPUT_ENCODE_WORDS_H

#include "support/bits.h"
#include "tdbackend/tables/unpack.h"

static inline void store_word(const TdbEncodingTables *tables, uint8_t *bytes, unsigned size,
                              uint64_t word) {
  for (unsigned i = 0; i < size; i++)
    bytes[tables->is_big_endian ? size - 1 - i : i] = (uint8_t)(word >> 8 * i);
}

// The slice of a field, at its place in the piece.
static inline uint64_t to_piece(TdbBitSlice slice, uint64_t field) {
  return zero_extend(field >> slice.field_bit, slice.width) << slice.piece_bit;
}

#endif

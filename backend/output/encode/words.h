// A piece's bytes as a number, and the slices of fields in it.
#ifndef OUTPUT_ENCODE_WORDS_H
#define OUTPUT_ENCODE_WORDS_H

#include "support/bits.h"
#include "tdbackend/tables/encodings.h"

static inline uint64_t load_word(const TdbEncodingTables *tables, const uint8_t *bytes,
                                 unsigned size) {
  uint64_t word = 0;
  for (unsigned i = 0; i < size; i++)
    word |= (uint64_t)bytes[tables->is_big_endian ? size - 1 - i : i] << 8 * i;
  return word;
}

static inline void store_word(const TdbEncodingTables *tables, uint8_t *bytes, unsigned size,
                              uint64_t word) {
  for (unsigned i = 0; i < size; i++)
    bytes[tables->is_big_endian ? size - 1 - i : i] = (uint8_t)(word >> 8 * i);
}

// The slice of a field, at its place in the piece; and the reverse.
static inline uint64_t to_piece(TdbBitSlice slice, uint64_t field) {
  return zero_extend(field >> slice.field_bit, slice.width) << slice.piece_bit;
}
static inline uint64_t to_field(TdbBitSlice slice, uint64_t word) {
  return zero_extend(word >> slice.piece_bit, slice.width) << slice.field_bit;
}

#endif

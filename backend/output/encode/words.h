// Writing a piece's bytes and the slices of fields in it. tdbackend/tables/unpack.h reads them.
#ifndef OUTPUT_ENCODE_WORDS_H
#define OUTPUT_ENCODE_WORDS_H

#include "output/elf/numbers.h"
#include "support/bits.h"
#include "tdbackend/tables/unpack.h"

static inline void store_word(const TdbEncodingTables *tables, uint8_t *bytes, unsigned size,
                              uint64_t word) {
  store_number(bytes, word, size, tables->is_big_endian ? HIGHEST_BYTE_FIRST : LOWEST_BYTE_FIRST);
}

// The slice of a field, at its place in the piece.
static inline uint64_t to_piece(TdbBitSlice slice, uint64_t field) {
  return zero_extend(field >> slice.field_bit, slice.width) << slice.piece_bit;
}

#endif

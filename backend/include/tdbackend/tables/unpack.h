// The first stage of tdbackend/decoding.h: from bytes to the values of one instruction's fields.
#ifndef TDBACKEND_TABLES_UNPACK_H
#define TDBACKEND_TABLES_UNPACK_H

#include <stddef.h>

#include "tdbackend/tables/encodings.h"
#include "tdbackend/tables/evaluate.h"

static inline uint64_t tdb_low_bits(uint64_t value, unsigned count) {
  return count < 64 ? value & (((uint64_t)1 << count) - 1) : value;
}

// A piece's bytes as a number.
static inline uint64_t tdb_load_word(const TdbEncodingTables *tables, const uint8_t *bytes,
                                     unsigned size) {
  uint64_t word = 0;
  for (unsigned i = 0; i < size; i++)
    word |= (uint64_t)bytes[tables->is_big_endian ? size - 1 - i : i] << 8 * i;
  return word;
}

// The slice of a piece, at its place in the field.
static inline uint64_t tdb_to_field(TdbBitSlice slice, uint64_t word) {
  return tdb_low_bits(word >> slice.piece_bit, slice.width) << slice.field_bit;
}

// The low bits of a number, with their sign. `width` is above 0.
static inline int64_t tdb_sign_extended(uint64_t bits, unsigned width) {
  uint64_t sign = (uint64_t)1 << (width - 1);
  return (int64_t)((tdb_low_bits(bits, width) ^ sign) - sign);
}

// What a field's stored bits mean in a slot that is stored as it is.
static inline int64_t tdb_number_in_field(const TdbOperandInfo *slot, uint64_t stored_mask,
                                          uint64_t bits) {
  unsigned width = stored_mask ? 64 - (unsigned)__builtin_clzll(stored_mask) : 0;
  if (slot->bits && slot->bits < width) width = slot->bits;
  bool is_signed = slot->is_signed || (!slot->bits && !slot->test);
  return is_signed && width ? tdb_sign_extended(bits, width) : (int64_t)bits;
}

// The instructions that the bytes may start with, up to a TDB_NO_OPCODE.
static inline const TdbOpcode *tdb_candidates(const TdbDecoderTree *tree, unsigned space,
                                              const uint8_t *bytes, size_t size) {
  uint64_t window = 0;
  for (unsigned i = 0; i < sizeof window && i < size; i++) window |= (uint64_t)bytes[i] << 8 * i;
  const TdbDecoderNode *node =
      &tree->nodes[space < tree->space_count ? tree->spaces[space].root : 0];
  while (node->width)
    node = &tree->nodes[tree->branches[node->first +
                                       tdb_low_bits(window >> node->low_bit, node->width)]];
  return &tree->candidates[node->first];
}

typedef struct TdbUnpacker {
  const TdbEncodingTables *tables;
  const TdbEncoding *encoding;
  const TdbExpr *expressions;
  TdbFeatures features;
  const uint8_t *bytes;
  size_t size;
} TdbUnpacker;

// Start from zeros.
typedef struct TdbUnpacked {
  int64_t fields[TDB_MAX_FIELDS];
  uint64_t known[TDB_MAX_FIELDS]; // the bits that have been read
  uint32_t present;               // a bit for each piece
  unsigned size;
} TdbUnpacked;

// Bound operand n is `numbers[n]`, and stands for a register if that bit of `registers` is set.
static inline int64_t tdb_evaluate_over(const TdbUnpacker *unpacker, TdbExprId id,
                                        const int64_t *numbers, uint32_t registers) {
  TdbNumberScope scope = tdb_number_scope(unpacker->expressions, numbers);
  scope.scope.features = unpacker->features;
  scope.immediates = ~registers;
  return tdb_evaluate_argument(&scope.scope, id);
}

static inline const TdbCodePiece *tdb_piece_at(const TdbUnpacker *unpacker, unsigned number) {
  const TdbEncodingTables *tables = unpacker->tables;
  return &tables->pieces[tables->piece_lists[unpacker->encoding->first_piece + number]];
}

// A bit that is stored twice must be the same both times.
static inline bool tdb_take_slice(TdbUnpacked *state, TdbBitSlice slice, uint64_t word) {
  uint64_t bits = tdb_to_field(slice, word), mask = tdb_to_field(slice, UINT64_MAX);
  uint64_t field = (uint64_t)state->fields[slice.field];
  if ((field ^ bits) & mask & state->known[slice.field]) return false;
  state->fields[slice.field] = (int64_t)(field | bits);
  state->known[slice.field] |= mask;
  return true;
}

static inline bool tdb_take_piece(const TdbUnpacker *unpacker, unsigned number,
                                  TdbUnpacked *state) {
  const TdbEncodingTables *tables = unpacker->tables;
  const TdbCodePiece *piece = tdb_piece_at(unpacker, number);
  if (piece->is_shared && state->present >> (number - 1) & 1) state->size -= piece->size;
  if (piece->size > unpacker->size - state->size) return false;
  uint64_t word = tdb_load_word(tables, unpacker->bytes + state->size, piece->size) ^ piece->bits;
  if (word & piece->fixed) return false;
  for (unsigned i = 0; i < piece->slice_count; i++)
    if (!tdb_take_slice(state, tables->slices[piece->first_slice + i], word)) return false;
  state->present |= 1U << number;
  state->size += piece->size;
  return !piece->mark.width || tdb_take_slice(state, piece->mark, 1);
}

static inline bool tdb_guesses_were_right(const TdbUnpacker *unpacker, const TdbUnpacked *state) {
  for (unsigned i = 0; i < unpacker->encoding->piece_count; i++) {
    const TdbCodePiece *piece = tdb_piece_at(unpacker, i);
    if (piece->presence == TDB_PRESENT_IF_FITS &&
        !tdb_evaluate_over(unpacker, piece->guard, state->fields, 0) != !(state->present >> i & 1))
      return false;
  }
  return true;
}

// Reads the encoding's pieces from that one on. False if the bytes do not fit them.
static inline bool tdb_unpack(const TdbUnpacker *unpacker, unsigned first, TdbUnpacked *state) {
  for (unsigned i = first; i < unpacker->encoding->piece_count; i++) {
    const TdbCodePiece *piece = tdb_piece_at(unpacker, i);
    if (piece->presence == TDB_PRESENT_IF_FITS) {
      TdbUnpacked with_piece = *state;
      if (!tdb_take_piece(unpacker, i, &with_piece) || !tdb_unpack(unpacker, i + 1, &with_piece))
        continue;
      *state = with_piece;
      return true;
    }
    if (piece->presence == TDB_PRESENT_IF_GUARD &&
        !tdb_evaluate_over(unpacker, piece->guard, state->fields, 0))
      continue;
    if (!tdb_take_piece(unpacker, i, state)) return false;
  }
  return tdb_guesses_were_right(unpacker, state);
}

#endif

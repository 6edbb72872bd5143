// The bits of an Inst, as fixed ones and slices of fields.
#include "support/bits.h"
#include "tdgen/model/encodings/reader.h"

void add_field_bit(const Model *model, CodePiece *piece, TdbBitSlice bit) {
  TdbBitSlice *last = piece->slices.count ? &LAST(piece->slices) : NULL;
  if (last && last->field == bit.field && last->field_bit + last->width == bit.field_bit &&
      last->piece_bit + last->width == bit.piece_bit)
    last->width++;
  else
    PUSH(model->arena, piece->slices, bit);
}

CodePiece read_piece_bits(const Model *model, const Value *inst, uint32_t first_bit,
                          FieldFinder *fields) {
  uint32_t left = bits_width(inst) - first_bit, width = left < PIECE_BITS ? left : PIECE_BITS;
  CodePiece piece = {.size = (uint8_t)whole_bytes(width), .first_bit = first_bit};
  piece.unset = low_ones(8U * piece.size) & ~low_ones(width);
  const Value *variable = NULL;
  uint8_t field = 0;
  for (uint32_t i = 0; i < width; i++) {
    Bit bit = bits_at(inst, first_bit + i);
    uint64_t mask = (uint64_t)1 << i;
    if (bit.state == BIT_ZERO || bit.state == BIT_ONE) {
      piece.fixed |= mask;
      if (bit.state == BIT_ONE) piece.bits |= mask;
    } else if (bit.state == BIT_UNSET || !value_variable_name(bit.source) ||
               bit.source_bit >= PIECE_BITS) {
      piece.unset |= mask;
    } else {
      if (bit.source != variable) field = fields->find(fields, value_variable_name(bit.source));
      variable = bit.source;
      uint8_t field_bit = bit.source_bit == WHOLE_SOURCE ? 0 : (uint8_t)bit.source_bit;
      add_field_bit(model, &piece, (TdbBitSlice){field, field_bit, (uint8_t)i, 1});
    }
  }
  return piece;
}

unsigned shortest_size(const Encoding *encoding) {
  unsigned size = 0;
  FOR_EACH (const CodePiece, piece, encoding->pieces)
    if (piece->presence == TDB_PRESENT_ALWAYS &&
        !(piece->is_shared && piece[-1].presence == TDB_PRESENT_ALWAYS))
      size += piece->size;
  return size;
}

unsigned fixed_bit_count(const Encoding *encoding) {
  unsigned count = 0;
  FOR_EACH (const CodePiece, piece, encoding->pieces)
    if (piece->presence == TDB_PRESENT_ALWAYS) count += count_ones(piece->fixed);
  return count;
}

void put_piece_shape(Buffer *key, const CodePiece *piece) {
  const uint64_t numbers[] = {piece->size,  piece->fixed,     piece->presence,
                              piece->guard, piece->is_shared, piece->slices.count};
  put_text(key, TEXT_OF_OBJECT(numbers));
  put_text(key, TEXT_OF_OBJECT(piece->mark));
  FOR_EACH (const TdbBitSlice, slice, piece->slices) put_text(key, TEXT_OF_OBJECT(*slice));
}

// Openings

enum { OPENING_BYTES = 8, MOST_OPTIONAL_IN_OPENING = 4 };

static uint64_t in_stream_order(const Model *model, uint64_t word, unsigned size) {
  return model->encodings->is_big_endian ? __builtin_bswap64(word) >> (64 - 8 * size) : word;
}

typedef struct OpeningWalk {
  Opening opening;
  unsigned piece, size, optional_count;
} OpeningWalk;

static bool is_negation_of(const Model *model, TdbExprId negation, TdbExprId test) {
  TdbExpr expr = expr_at(model, negation);
  return expr.op == TDB_EXPR_EQ && expr.a == test && expr.b == EXPR_FALSE;
}

// Whether the piece is there exactly where the one before it is not.
static bool is_alternative(const Model *model, const Encoding *encoding, const CodePiece *piece) {
  return piece > encoding->pieces.items && (is_negation_of(model, piece->guard, piece[-1].guard) ||
                                            is_negation_of(model, piece[-1].guard, piece->guard));
}

static void walk_openings(const Model *model, const Encoding *encoding, OpeningWalk walk,
                          OpeningArray *openings) {
  while (walk.piece < encoding->pieces.count && walk.size < OPENING_BYTES) {
    const CodePiece *piece = &encoding->pieces.items[walk.piece++];
    if (piece->presence == TDB_PRESENT_IF_GUARD || piece->is_shared) break;
    if (is_alternative(model, encoding, piece)) {
      if (walk.opening.present >> (walk.piece - 2) & 1) continue;
    } else if (piece->presence == TDB_PRESENT_IF_FITS) {
      if (walk.optional_count++ == MOST_OPTIONAL_IN_OPENING) break;
      walk_openings(model, encoding, walk, openings);
    }
    walk.opening.present |= 1U << (walk.piece - 1);
    if (!piece->size) continue;
    walk.opening.bits |= in_stream_order(model, piece->bits & piece->fixed, piece->size)
                         << 8 * walk.size;
    walk.opening.fixed |= in_stream_order(model, piece->fixed, piece->size) << 8 * walk.size;
    walk.size += piece->size;
  }
  PUSH(model->arena, *openings, walk.opening);
}

void add_openings(const Model *model, const Encoding *encoding, OpeningArray *openings) {
  OpeningWalk walk = {.opening.opcode = encoding->instruction->opcode};
  if (encoding->pieces.count) walk_openings(model, encoding, walk, openings);
}

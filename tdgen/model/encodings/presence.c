// What the guards of pieces come to: how the decoder finds each, and which can be there together.
// Take three pieces over a field $a of 16 bits:
//
//   piece           guard                     presence
//   0100 a{11-8}    (bit_field $a, 8, 4)      tried both ways, since it reads its own bits
//   a{7-0}                                    always
//   a{15-12} 0000   (seteq (and $a, 7), 4)    by its guard, since those bits have been read
#include "support/bits.h"
#include "tdgen/model/encodings/reader.h"

typedef struct FieldBits {
  uint64_t of[TDB_MAX_FIELDS];
} FieldBits;

// Adds the fields' bits on which the `wanted` bits of the expression depend.
static void add_bits_read(const Model *model, TdbExprId id, uint64_t wanted, FieldBits *read) {
  TdbExpr expr = expr_at(model, id);
  unsigned arity = expr_arity(expr.op);
  int64_t first = 0, second = 0;
  bool has_first = arity == 2 && expr_is_constant(model, expr.a, &first);
  bool has_second = arity == 2 && expr_is_constant(model, expr.b, &second);
  if (expr.op == TDB_EXPR_OPERAND) {
    read->of[expr.a] |= wanted;
  } else if (expr.op == TDB_EXPR_AND && (has_first || has_second)) {
    add_bits_read(model, has_first ? expr.b : expr.a, wanted & (uint64_t)(first | second), read);
  } else if (expr.op == TDB_EXPR_SRL && has_second) {
    add_bits_read(model, expr.a, (uint64_t)apply_operator(TDB_EXPR_SHL, (int64_t)wanted, second),
                  read);
  } else {
    const TdbExprId operands[] = {expr.a, expr.b, expr.c};
    for (unsigned i = 0; i < arity; i++) add_bits_read(model, operands[i], UINT64_MAX, read);
  }
}

static FieldBits bits_read_by(const Model *model, const CodePiece *piece) {
  FieldBits read = {0};
  add_bits_read(model, piece->guard, UINT64_MAX, &read);
  return read;
}

static void add_slice(FieldBits *bits, TdbBitSlice slice) {
  bits->of[slice.field] |= low_ones(slice.width) << slice.field_bit;
}

static bool share_a_bit(const FieldBits *a, const FieldBits *b) {
  for (unsigned i = 0; i < TDB_MAX_FIELDS; i++)
    if (a->of[i] & b->of[i]) return true;
  return false;
}

static unsigned count_bits(const FieldBits *bits) {
  unsigned count = 0;
  for (unsigned i = 0; i < TDB_MAX_FIELDS; i++) count += count_ones(bits->of[i]);
  return count;
}

static void find_mark(const Model *model, const Encoding *encoding, CodePiece *piece) {
  FieldBits read = bits_read_by(model, piece);
  if (count_bits(&read) != 1) return;
  for (uint32_t i = 0; i < encoding->fields.count; i++)
    if (read.of[i] & ~encoding->fields.items[i].stored)
      piece->mark = (TdbBitSlice){(uint8_t)i, (uint8_t)(bit_length(read.of[i]) - 1), 0, 1};
}

void settle_presence(const Model *model, Encoding *encoding) {
  FOR_EACH (CodePiece, piece, encoding->pieces)
    if (piece->guard != EXPR_TRUE) find_mark(model, encoding, piece);

  FieldBits unread = {0};
  for (uint32_t i = encoding->pieces.count; i--;) {
    CodePiece *piece = &encoding->pieces.items[i];
    FOR_EACH (const TdbBitSlice, slice, piece->slices) add_slice(&unread, *slice);
    add_slice(&unread, piece->mark);
    if (piece->guard == EXPR_TRUE) continue;
    FieldBits read = bits_read_by(model, piece);
    piece->presence = share_a_bit(&read, &unread) ? TDB_PRESENT_IF_FITS : TDB_PRESENT_IF_GUARD;
  }
  for (uint32_t i = 0; i < encoding->fields.count; i++)
    encoding->fields.items[i].stored |= unread.of[i];
}

// The longest size

// Guards read few bits, as a rule. Pieces whose guards read more are taken to be there.
enum { MOST_BITS_TRIED = 10 };

// Spreads the bits of `choice` over those that are set in `read`.
static void spread_choice(const FieldBits *read, unsigned field_count, uint32_t choice,
                          int64_t *fields) {
  for (unsigned i = 0; i < field_count; i++) {
    fields[i] = 0;
    for (uint64_t rest = read->of[i]; rest; rest &= rest - 1, choice >>= 1)
      if (choice & 1) fields[i] |= (int64_t)(rest & -rest);
  }
}

// Of the pieces in `group`, which has a bit for each, and whose guards read `read`.
static unsigned longest_of_group(const Model *model, const Encoding *encoding, uint32_t group,
                                 const FieldBits *read) {
  unsigned bit_count = count_bits(read), longest = 0;
  bool tries = bit_count <= MOST_BITS_TRIED && count_ones(group) > 1;
  int64_t fields[TDB_MAX_FIELDS];
  NumberScope scope = number_scope(model->expressions.nodes.items, fields);
  for (uint32_t choice = 0; choice < (tries ? 1U << bit_count : 1); choice++) {
    spread_choice(read, encoding->fields.count, choice, fields);
    unsigned size = 0;
    for (uint32_t i = 0; i < encoding->pieces.count; i++) {
      const CodePiece *piece = &encoding->pieces.items[i];
      if (group >> i & 1 && (!tries || evaluate_expression(&scope.scope, piece->guard)))
        size += piece->size;
    }
    if (size > longest) longest = size;
  }
  return longest;
}

// Pieces can exclude each other only if their guards read the same bits, so each such group is
// tried by itself.
static unsigned longest_of_optional(const Model *model, const Encoding *encoding, uint32_t left) {
  unsigned size = 0;
  while (left) {
    FieldBits read = {0};
    uint32_t group = 0;
    for (uint32_t i = 0; i < encoding->pieces.count; i++) {
      if (!(left >> i & 1)) continue;
      FieldBits own = bits_read_by(model, &encoding->pieces.items[i]);
      if (group && !share_a_bit(&own, &read)) continue;
      add_bits_read(model, encoding->pieces.items[i].guard, UINT64_MAX, &read);
      group |= 1U << i;
    }
    size += longest_of_group(model, encoding, group, &read);
    left &= ~group;
  }
  return size;
}

// Instructions of one format have the same optional pieces, which are tried only for the first.
unsigned longest_size(const Model *model, const Encoding *encoding) {
  unsigned size = 0;
  uint32_t optional = 0;
  Buffer key = {.arena = model->arena};
  for (uint32_t i = 0; i < encoding->pieces.count; i++) {
    const CodePiece *piece = &encoding->pieces.items[i];
    const uint16_t facts[] = {piece->guard, piece->size};
    if (piece->is_shared) continue;
    if (piece->guard == EXPR_TRUE || (i + 1 < encoding->pieces.count && piece[1].is_shared)) {
      size += piece->size;
    } else {
      optional |= 1U << i;
      put_text(&key, TEXT_OF_OBJECT(facts));
    }
  }
  if (!optional) return size;
  uint32_t *known =
      name_map_slot(model->arena, &model->encodings->optional_sizes, buffer_text(&key));
  if (!*known) *known = 1 + longest_of_optional(model, encoding, optional);
  return size + *known - 1;
}

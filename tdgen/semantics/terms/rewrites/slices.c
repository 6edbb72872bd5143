// Slices sink toward the variables, and concatenations rise and join what was cut apart:
//
//   low 32 of (add (zext a), b)      is   (add a, (low 32 of b))
//   (concat x[63:8], x[7:0])         is   x
#include "tdgen/semantics/terms/rewrites/rewrites.h"

static const Term *slice_of_concat(Terms *terms, const Term *a, unsigned offset, unsigned bits) {
  // Straight to the piece, since a vector has many.
  while (is_concat(a->inputs[0]) && offset >= size_of(a->inputs[1])) {
    offset -= size_of(a->inputs[1]);
    a = a->inputs[0];
  }
  const Term *high = a->inputs[0], *low = a->inputs[1];
  if (offset >= size_of(low)) return slice_term(terms, high, offset - size_of(low), bits);
  if (offset + bits <= size_of(low)) return slice_term(terms, low, offset, bits);
  high = low_bits(terms, high, offset + bits - size_of(low));
  return concat_term(terms, high, bits_from(terms, low, offset));
}

// For an operation in which no bit depends on those above it.
static const Term *slice_of_narrower(Terms *terms, const Term *a, unsigned offset, unsigned bits) {
  if (offset + bits == size_of(a)) return NULL;
  const Term *narrower =
      narrow_term(terms, a->computation.primitive, a->inputs[0], a->inputs[1], offset + bits);
  return bits_from(terms, narrower, offset);
}

const Term *rewrite_slice(Terms *terms, const Term *a, unsigned offset, unsigned bits) {
  if (bits == size_of(a)) return a;
  if (offset >= unsigned_size(a)) return number_term(terms, 0, bits);
  const Term *const *inputs = a->inputs;
  switch (a->computation.primitive) {
  case PRIMITIVE_SLICE: return slice_term(terms, inputs[0], a->computation.offset + offset, bits);
  case PRIMITIVE_CONCAT: return slice_of_concat(terms, a, offset, bits);
  case PRIMITIVE_SEXT: return sext_term(terms, inputs[0], bits);
  case PRIMITIVE_SELECT: {
    const Term *then = slice_term(terms, inputs[1], offset, bits);
    return select_term(terms, inputs[0], then, slice_term(terms, inputs[2], offset, bits));
  }
  case PRIMITIVE_AND:
  case PRIMITIVE_XOR: {
    const Term *first = slice_term(terms, inputs[0], offset, bits);
    return binary_term(terms, a->computation.primitive, first,
                       slice_term(terms, inputs[1], offset, bits));
  }
  case PRIMITIVE_ADD:
  case PRIMITIVE_MUL: return slice_of_narrower(terms, a, offset, bits);
  case PRIMITIVE_SHL:
    if (unsigned_size(inputs[1]) > offset + bits) return NULL;
    return slice_of_narrower(terms, a, offset, bits);
  default: return NULL;
  }
}

// The bit of which all its bits are copies, or null.
static const Term *copied_bit(const Term *a) {
  if (is_primitive(a, PRIMITIVE_SEXT)) return a->inputs[0];
  return size_of(a) == 1 ? a : NULL;
}

// Only where the inputs join too, since a bitwise operation on a concatenation is cut apart.
static const Term *joined_bitwise(Terms *terms, const Term *high, const Term *low) {
  for (unsigned i = 0; i < 2; i++) {
    const Term *first = concat_term(terms, high->inputs[0], low->inputs[i]);
    if (is_concat(first)) continue;
    const Term *second = concat_term(terms, high->inputs[1], low->inputs[1 - i]);
    if (!is_concat(second)) return binary_term(terms, high->computation.primitive, first, second);
  }
  return NULL;
}

// The two as one piece, or null.
static const Term *joined(Terms *terms, const Term *high, const Term *low) {
  unsigned bits = size_of(high) + size_of(low);
  Primitive primitive = high->computation.primitive;
  if (is_constant(high) && is_constant(low)) return concat_term(terms, high, low);
  if (copied_bit(high) && copied_bit(high) == copied_bit(low))
    return sext_term(terms, copied_bit(high), bits);
  if (primitive == PRIMITIVE_SLICE && high->computation.offset >= size_of(low)) {
    unsigned offset = high->computation.offset - size_of(low);
    if (low == slice_term(terms, high->inputs[0], offset, size_of(low)))
      return slice_term(terms, high->inputs[0], offset, bits);
  }
  if (!is_primitive(low, primitive)) return NULL;
  if (primitive == PRIMITIVE_AND || primitive == PRIMITIVE_XOR)
    return joined_bitwise(terms, high, low);
  if (primitive != PRIMITIVE_SELECT || high->inputs[0] != low->inputs[0]) return NULL;
  const Term *then = concat_term(terms, high->inputs[1], low->inputs[1]);
  return select_term(terms, high->inputs[0], then,
                     concat_term(terms, high->inputs[2], low->inputs[2]));
}

const Term *rewrite_concat(Terms *terms, const Term *high, const Term *low) {
  const Term *piece = joined(terms, is_concat(high) ? high->inputs[1] : high, low);
  if (piece) return is_concat(high) ? concat_term(terms, high->inputs[0], piece) : piece;
  if (!is_concat(low)) return NULL;
  return concat_term(terms, concat_term(terms, high, low->inputs[0]), low->inputs[1]);
}

const Term *rewrite_sext(Terms *terms, const Term *a, unsigned bits) {
  if (bits == size_of(a)) return a;
  if (size_of(a) == 1) return NULL;
  return concat_term(terms, sext_term(terms, sign_of(terms, a), bits - size_of(a)), a);
}

unsigned signed_size(Terms *terms, const Term *a) {
  const Term *top = top_piece(a), *bit = copied_bit(top);
  unsigned below = size_of(a) - size_of(top);
  if (a->leading_zeros) return size_of(a) - a->leading_zeros + 1;
  if (is_constant(top)) return size_of(a) - not_term(terms, top)->leading_zeros + 1;
  if (!bit) return size_of(a);
  return below && bit == slice_term(terms, a, below - 1, 1) ? below : below + 1;
}

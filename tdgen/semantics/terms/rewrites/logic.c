// Bitwise operations and selects.
//
// An operation on a concatenation or a constant goes piece by piece, so `x & 0x0f0` is
// (concat 0, x[7:4], 0), and the `or` of fields that do not overlap is their concatenation.
#include "tdgen/semantics/terms/rewrites/rewrites.h"

// A constant's pieces are its runs of equal bits.
static unsigned lowest_piece_size(const Term *a) {
  unsigned bits = size_of(a);
  if (!is_constant(a)) return is_concat(a) ? size_of(a->inputs[1]) : bits;
  Wide changes = wide_bit(a->value, 0) ? wide_not(a->value, bits) : a->value;
  return wide_is_zero(changes) ? bits : wide_trailing_zeros(changes);
}

static bool are_opposite(const Term *a, const Term *b) {
  return (is_not(a) && a->inputs[0] == b) || (is_not(b) && b->inputs[0] == a);
}

static bool has_operand(const Chain *chain, const Term *term) {
  for (unsigned i = 0; i < chain->count; i++)
    if (chain->items[i] == term) return true;
  return false;
}

static bool has_opposite(const Chain *chain, const Term *term) {
  for (unsigned i = 0; i < chain->count; i++)
    if (are_opposite(chain->items[i], term)) return true;
  return false;
}

// What one operand of a conjunction comes to where the others hold: beside x, `~(x & y)` is `~y`,
// and `~(~x & y)` is true.
static const Term *given_the_others(Terms *terms, const Chain *all, const Term *operand) {
  Chain denied;
  start_chain(&denied, PRIMITIVE_AND);
  if (!is_not(operand) || !is_primitive(operand->inputs[0], PRIMITIVE_AND) ||
      !extend_chain(&denied, operand->inputs[0]))
    return operand;
  unsigned count = denied.count;
  for (unsigned i = count; i--;) {
    if (has_opposite(all, denied.items[i])) return number_term(terms, -1, size_of(operand));
    if (has_operand(all, denied.items[i])) remove_from_chain(&denied, i);
  }
  if (denied.count == count) return operand;
  return denied.count ? not_term(terms, chain_term(terms, &denied))
                      : number_term(terms, 0, size_of(operand));
}

static const Term *conjunction(Terms *terms, Chain *chain, unsigned bits) {
  for (unsigned i = chain->count; --i;)
    if (chain->items[i] == chain->items[i - 1]) remove_from_chain(chain, i);
  for (unsigned i = 0; i < chain->count; i++) {
    const Term *operand = chain->items[i];
    if (is_not(operand) && has_operand(chain, operand->inputs[0]))
      return number_term(terms, 0, bits);
    const Term *simpler = given_the_others(terms, chain, operand);
    if (simpler == operand) continue;
    remove_from_chain(chain, i);
    return and_term(terms, chain_term(terms, chain), simpler);
  }
  return chain_term(terms, chain);
}

static const Term *parity(Terms *terms, Chain *chain, unsigned bits) {
  for (unsigned i = 0; i + 1 < chain->count;) {
    if (chain->items[i] != chain->items[i + 1]) {
      i++;
      continue;
    }
    remove_from_chain(chain, i);
    remove_from_chain(chain, i);
  }
  return chain->count ? chain_term(terms, chain) : number_term(terms, 0, bits);
}

const Term *rewrite_bitwise(Terms *terms, Primitive primitive, const Term *a, const Term *b) {
  if (is_false(b)) return primitive == PRIMITIVE_AND ? b : a;
  if (is_all_ones(b) && primitive != PRIMITIVE_XOR) return primitive == PRIMITIVE_AND ? a : b;

  unsigned bits = size_of(a), cut = lowest_piece_size(b);
  if (lowest_piece_size(a) < cut) cut = lowest_piece_size(a);
  if (cut < bits) {
    const Term *high = bits_from(terms, a, cut);
    high = binary_term(terms, primitive, high, bits_from(terms, b, cut));
    return concat_term(terms, high, narrow_term(terms, primitive, a, b, cut));
  }
  if (is_primitive(a, PRIMITIVE_SEXT) && (is_primitive(b, PRIMITIVE_SEXT) || is_constant(b)))
    return sext_term(terms, narrow_term(terms, primitive, a, b, 1), bits);
  if (primitive == PRIMITIVE_OR) {
    const Term *not_a = not_term(terms, a);
    return not_term(terms, and_term(terms, not_a, not_term(terms, b)));
  }

  Chain chain;
  start_chain(&chain, primitive);
  if (!extend_chain(&chain, a) || !extend_chain(&chain, b)) return NULL;
  return primitive == PRIMITIVE_AND ? conjunction(terms, &chain, bits)
                                    : parity(terms, &chain, bits);
}

// 0, 1 or -1.
static bool is_extended_truth(const Term *a) {
  return is_all_ones(a) || (is_constant(a) && unsigned_size(a) == 1);
}

static bool selects_on(const Term *a, const Term *truth) {
  return is_primitive(a, PRIMITIVE_SELECT) && a->inputs[0] == truth;
}

// A minimum or a maximum has one form, whichever of its inputs was written first.
static bool is_extreme_out_of_order(const Term *truth, const Term *then, const Term *otherwise) {
  if (!is_primitive(truth, PRIMITIVE_ULT) && !is_primitive(truth, PRIMITIVE_SLT)) return false;
  const Term *a = truth->inputs[0], *b = truth->inputs[1];
  return comes_before(b, a) && ((then == a && otherwise == b) || (then == b && otherwise == a));
}

const Term *rewrite_select(Terms *terms, const Term *truth, const Term *then,
                           const Term *otherwise) {
  if (is_true(truth) || then == otherwise) return then;
  if (is_false(truth)) return otherwise;
  if (is_not(truth)) return select_term(terms, truth->inputs[0], otherwise, then);
  if (selects_on(then, truth)) return select_term(terms, truth, then->inputs[1], otherwise);
  if (selects_on(otherwise, truth)) return select_term(terms, truth, then, otherwise->inputs[2]);
  if (is_extreme_out_of_order(truth, then, otherwise))
    return select_term(
        terms, binary_term(terms, truth->computation.primitive, truth->inputs[1], truth->inputs[0]),
        otherwise, then);

  if (size_of(then) > 1 && !(is_extended_truth(then) && is_extended_truth(otherwise))) return NULL;
  const Term *mask = sext_term(terms, truth, size_of(then)), *chosen = and_term(terms, mask, then);
  return or_term(terms, chosen, and_term(terms, not_term(terms, mask), otherwise));
}

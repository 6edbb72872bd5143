// C extends bytes before it computes with them, and then a register holds a quarter as many. This
// does the work on narrow lanes, and extends its result. For bytes a and b:
//
//   abs (sub (zext a), (zext b))    is    zext (sub (umax a, b), (umin a, b))
//
// It must be seen before the legalizer has made shuffles of the extensions.
#include "passes/generic/legalizer/vectors/plans.h"

// The numbers whose low bits a lane may hold.
typedef struct Range {
  int64_t least, most;
} Range;

enum { RANGE_DEPTH = 6 };
static const int64_t MOST_KNOWN = INT64_C(1) << 32;
static const Range ANY_NUMBER = {INT64_MIN, INT64_MAX};

static Range range_for(TdbOpcode extension, unsigned bits) {
  int64_t half = INT64_C(1) << (bits - 1);
  return extension == TDB_G_SEXT ? (Range){-half, half - 1} : (Range){0, half - 1 + half};
}

static bool is_within(Range inner, Range outer) {
  return inner.least >= outer.least && inner.most <= outer.most;
}

static Range including(Range range, int64_t number) {
  return (Range){number < range.least ? number : range.least,
                 number > range.most ? number : range.most};
}

static Range combine_ranges(TdbOpcode opcode, Range a, Range b) {
  Range known = {-MOST_KNOWN, MOST_KNOWN};
  if (!is_within(a, known) || !is_within(b, known)) return ANY_NUMBER;
  if (opcode == TDB_G_ADD) return (Range){a.least + b.least, a.most + b.most};
  if (opcode == TDB_G_SUB) return (Range){a.least - b.most, a.most - b.least};
  Range products = {INT64_MAX, INT64_MIN};
  for (unsigned corner = 0; corner < 4; corner++) {
    int64_t product;
    if (__builtin_mul_overflow(corner & 1 ? a.least : a.most, corner & 2 ? b.least : b.most,
                               &product))
      return ANY_NUMBER;
    products = including(products, product);
  }
  return products;
}

static bool is_extension(const Instr *def) {
  return def && (def->opcode == TDB_G_ZEXT || def->opcode == TDB_G_SEXT);
}

static bool is_ring_operation(TdbOpcode opcode) {
  return opcode == TDB_G_ADD || opcode == TDB_G_SUB || opcode == TDB_G_MUL;
}

static Range range_of(const Rewriter *rewriter, Register vector, unsigned depth) {
  const Instr *def = def_of(rewriter->function, vector);
  if (!def || !depth) return ANY_NUMBER;
  if (def->opcode == TDB_G_CONSTANT) return (Range){def->operands[1].value, def->operands[1].value};
  if (is_ring_operation(def->opcode))
    return combine_ranges(def->opcode, range_of(rewriter, def->operands[1].reg, depth - 1),
                          range_of(rewriter, def->operands[2].reg, depth - 1));
  if (is_extension(def)) {
    if (bits_of(rewriter, def->operands[1].reg) > 32) return ANY_NUMBER;
    Range all = range_for(def->opcode, bits_of(rewriter, def->operands[1].reg));
    Range inner = range_of(rewriter, def->operands[1].reg, depth - 1);
    return is_within(inner, all) ? inner : all;
  }
  if (def->opcode != TDB_G_BUILD_VECTOR) return ANY_NUMBER;
  Range lanes = {INT64_MAX, INT64_MIN};
  for (uint32_t i = 1; i < def->operand_count; i++) {
    int64_t number;
    if (!constant_in(rewriter, def->operands[i].reg, &number)) return ANY_NUMBER;
    lanes = including(lanes, number);
  }
  return lanes;
}

static bool is_only(const Rewriter *rewriter, Register vector, int64_t number) {
  return is_within(range_of(rewriter, vector, 1), (Range){number, number});
}

// Whether it costs nothing to have the vector with lanes of that width.
static bool can_narrow(const Rewriter *rewriter, Register vector, unsigned bits) {
  const Instr *def = def_of(rewriter->function, vector);
  if (is_extension(def)) return bits_of(rewriter, def->operands[1].reg) <= bits;
  return def && (def->opcode == TDB_G_CONSTANT || def->opcode == TDB_G_BUILD_VECTOR) &&
         range_of(rewriter, vector, 1).most != ANY_NUMBER.most;
}

// The same, and that extension of it would give the vector back.
static bool is_extended(const Rewriter *rewriter, Register vector, TdbOpcode extension,
                        unsigned bits) {
  return can_narrow(rewriter, vector, bits) &&
         is_within(range_of(rewriter, vector, RANGE_DEPTH), range_for(extension, bits));
}

static bool are_extended(const Rewriter *rewriter, const Instr *instr, TdbOpcode extension,
                         unsigned bits) {
  for (uint32_t i = 1; i < instr->operand_count; i++)
    if (!is_extended(rewriter, instr->operands[i].reg, extension, bits)) return false;
  return true;
}

static Register narrowed(Rewriter *rewriter, Register vector, unsigned bits) {
  const Instr *def = def_of(rewriter->function, vector);
  if (def->opcode == TDB_G_CONSTANT) return emit_resize(rewriter, TDB_G_TRUNC, bits, vector);
  if (def->opcode != TDB_G_BUILD_VECTOR)
    return emit_resize(rewriter, def->opcode, bits, def->operands[1].reg);
  unsigned count = def->operand_count - 1;
  Register *lanes = new_lanes(rewriter, count);
  for (unsigned i = 0; i < count; i++)
    lanes[i] = emit_extract(rewriter, bits, def->operands[1 + i].reg, 0);
  return emit_from_list(rewriter, TDB_G_BUILD_VECTOR, vector_of(count, bits), lanes, count);
}

static unsigned cost_of(Rewriter *rewriter, TdbOpcode opcode, Type type) {
  return plan_for(rewriter, binary_operation(opcode, type, has_property(opcode, OPERATION_SHIFTS)))
      .cost;
}

// Idioms. Each gives narrow lanes, which are never negative.

static Register distance(Rewriter *rewriter, const Instr *abs, unsigned bits) {
  const Instr *difference = def_if(rewriter, abs->operands[1].reg, TDB_G_SUB);
  if (!difference) return NO_REGISTER;
  bool is_signed = !are_extended(rewriter, difference, TDB_G_ZEXT, bits);
  if (is_signed && !are_extended(rewriter, difference, TDB_G_SEXT, bits)) return NO_REGISTER;
  Register a = narrowed(rewriter, difference->operands[1].reg, bits);
  Register b = narrowed(rewriter, difference->operands[2].reg, bits);
  Register greater = emit_binary(rewriter, is_signed ? TDB_G_SMAX : TDB_G_UMAX, a, b);
  return emit_binary(rewriter, TDB_G_SUB, greater,
                     emit_binary(rewriter, is_signed ? TDB_G_SMIN : TDB_G_UMIN, a, b));
}

typedef struct Sum {
  Register terms[4];
  unsigned count, ones;
} Sum;

static void add_terms(Rewriter *rewriter, Sum *sum, Register vector, unsigned depth) {
  const Instr *add = depth ? def_if(rewriter, vector, TDB_G_ADD) : NULL;
  if (add)
    for (unsigned i = 1; i <= 2; i++) add_terms(rewriter, sum, add->operands[i].reg, depth - 1);
  else if (is_only(rewriter, vector, 1))
    sum->ones++;
  else
    sum->terms[sum->count++] = vector;
}

// (a + b) >> 1 or (a + b + 1) >> 1, without the carry.
static Register average(Rewriter *rewriter, const Instr *shift, unsigned bits) {
  Sum sum = {0};
  add_terms(rewriter, &sum, shift->operands[1].reg, 2);
  if (!is_only(rewriter, shift->operands[2].reg, 1) || sum.count != 2 || sum.ones > 1 ||
      !is_extended(rewriter, sum.terms[0], TDB_G_ZEXT, bits) ||
      !is_extended(rewriter, sum.terms[1], TDB_G_ZEXT, bits))
    return NO_REGISTER;
  Register a = narrowed(rewriter, sum.terms[0], bits), b = narrowed(rewriter, sum.terms[1], bits);
  Register half =
      emit_with_constant(rewriter, TDB_G_LSHR, emit_binary(rewriter, TDB_G_XOR, a, b), 1);
  return emit_binary(rewriter, sum.ones ? TDB_G_SUB : TDB_G_ADD,
                     emit_binary(rewriter, sum.ones ? TDB_G_OR : TDB_G_AND, a, b), half);
}

static Register saturated_sum(Rewriter *rewriter, const Instr *minimum, unsigned bits) {
  const Instr *sum = def_if(rewriter, minimum->operands[1].reg, TDB_G_ADD);
  if (!sum || !is_only(rewriter, minimum->operands[2].reg, range_for(TDB_G_ZEXT, bits).most) ||
      !are_extended(rewriter, sum, TDB_G_ZEXT, bits))
    return NO_REGISTER;
  Register a = narrowed(rewriter, sum->operands[1].reg, bits);
  return emit_binary(rewriter, TDB_G_UADDSAT, a, narrowed(rewriter, sum->operands[2].reg, bits));
}

static Register idiom(Rewriter *rewriter, const Instr *instr, unsigned bits) {
  switch (instr->opcode) {
  case TDB_G_ABS: return distance(rewriter, instr, bits);
  case TDB_G_LSHR: return average(rewriter, instr, bits);
  case TDB_G_UMIN: return saturated_sum(rewriter, instr, bits);
  default: return NO_REGISTER;
  }
}

// One operation

// The same on lanes that are extended so, where that gives the same number.
static TdbOpcode narrow_opcode(TdbOpcode opcode, TdbOpcode extension) {
  bool is_signed = extension == TDB_G_SEXT;
  switch (opcode) {
  case TDB_G_SMIN: return is_signed ? opcode : TDB_G_UMIN;
  case TDB_G_SMAX: return is_signed ? opcode : TDB_G_UMAX;
  case TDB_G_ASHR: return is_signed ? opcode : TDB_G_LSHR;
  default: return opcode;
  }
}

static bool keeps_value(const Rewriter *rewriter, const Instr *instr, TdbOpcode extension,
                        unsigned bits) {
  const Operand *operands = instr->operands;
  switch (instr->opcode) {
  case TDB_G_ADD:
  case TDB_G_SUB:
  case TDB_G_MUL:
    return can_narrow(rewriter, operands[1].reg, bits) &&
           can_narrow(rewriter, operands[2].reg, bits) &&
           is_within(range_of(rewriter, operands[0].reg, RANGE_DEPTH), range_for(extension, bits));
  case TDB_G_LSHR:
  case TDB_G_ASHR:
    return (instr->opcode == TDB_G_ASHR || extension == TDB_G_ZEXT) &&
           is_within(range_of(rewriter, operands[2].reg, 1), (Range){0, bits - 1}) &&
           are_extended(rewriter, instr, extension, bits);
  case TDB_G_ABS: return extension == TDB_G_SEXT && are_extended(rewriter, instr, extension, bits);
  case TDB_G_SMIN:
  case TDB_G_SMAX:
  case TDB_G_UMIN:
  case TDB_G_UMAX: return are_extended(rewriter, instr, extension, bits);
  default: return false;
  }
}

static Register compute_narrow(Rewriter *rewriter, const Instr *instr, Type wide, Type narrow) {
  const TdbOpcode extensions[] = {TDB_G_ZEXT, TDB_G_SEXT};
  for (size_t i = 0; i < COUNT_OF(extensions); i++) {
    TdbOpcode opcode = narrow_opcode(instr->opcode, extensions[i]);
    if (!keeps_value(rewriter, instr, extensions[i], narrow.bits) ||
        cost_of(rewriter, opcode, narrow) >= cost_of(rewriter, instr->opcode, wide))
      continue;
    Register first = narrowed(rewriter, instr->operands[1].reg, narrow.bits);
    if (opcode == TDB_G_ABS)
      return emit_resize(rewriter, TDB_G_ZEXT, wide.bits,
                         EMIT(rewriter, opcode, narrow.bits, use_operand(first)));
    Register second = narrowed(rewriter, instr->operands[2].reg, narrow.bits);
    return emit_resize(rewriter, extensions[i], wide.bits,
                       emit_binary(rewriter, opcode, first, second));
  }
  return NO_REGISTER;
}

// Products that need the wide lanes

static Register join_halves(Rewriter *rewriter, Type wide, const Register *halves) {
  Type narrow = vector_of(2U * wide.lanes, wide.bits / 2U);
  Register *lanes = new_lanes(rewriter, narrow.lanes);
  for (unsigned i = 0; i < narrow.lanes; i++)
    lanes[i] =
        EMIT_AS_IS(rewriter, TDB_G_EXTRACT_VECTOR_ELT, scalar(narrow.bits),
                   use_operand(halves[i % 2]), use_operand(emit_constant(rewriter, 32, i / 2)));
  Register both = emit_from_list(rewriter, TDB_G_BUILD_VECTOR, narrow, lanes, narrow.lanes);
  return EMIT_AS_IS(rewriter, TDB_G_BITCAST, wide, use_operand(both));
}

// Where those are dear to multiply, each is the narrow product beside its upper half.
static Register multiply_in_halves(Rewriter *rewriter, const Instr *product, Type wide,
                                   Type narrow) {
  const TdbOpcode ways[][2] = {{TDB_G_SEXT, TDB_G_SMULH}, {TDB_G_ZEXT, TDB_G_UMULH}};
  for (size_t i = 0; i < COUNT_OF(ways); i++) {
    if (!are_extended(rewriter, product, ways[i][0], narrow.bits) ||
        cost_of(rewriter, TDB_G_MUL, narrow) + cost_of(rewriter, ways[i][1], narrow) >=
            cost_of(rewriter, TDB_G_MUL, wide))
      continue;
    Register left = narrowed(rewriter, product->operands[1].reg, narrow.bits);
    Register right = narrowed(rewriter, product->operands[2].reg, narrow.bits);
    Register halves[] = {emit_binary(rewriter, TDB_G_MUL, left, right), NO_REGISTER};
    halves[1] = emit_binary(rewriter, ways[i][1], left, right);
    return join_halves(rewriter, wide, halves);
  }
  return NO_REGISTER;
}

// The extension that one step leaves is undone or continued by the next.
static Register resize_once(Rewriter *rewriter, const Instr *instr, unsigned bits) {
  const Instr *inner = def_of(rewriter->function, instr->operands[1].reg);
  if (!is_extension(inner) || (instr->opcode == TDB_G_ZEXT && inner->opcode == TDB_G_SEXT))
    return NO_REGISTER;
  return emit_resize(rewriter, inner->opcode, bits, inner->operands[1].reg);
}

Register narrow_lanes(Rewriter *rewriter, const Instr *instr) {
  Type wide = type_at(rewriter, instr->operands[0].reg);
  if (instr->opcode == TDB_G_TRUNC || is_extension(instr))
    return resize_once(rewriter, instr, wide.bits);
  if (!has_parts(rewriter, wide)) return NO_REGISTER;
  for (unsigned bits = 8; bits < wide.bits; bits *= 2) {
    Type narrow = vector_of(wide.lanes, bits);
    if (!has_parts(rewriter, narrow)) continue;
    Register value = idiom(rewriter, instr, bits);
    if (value) return emit_resize(rewriter, TDB_G_ZEXT, wide.bits, value);
    value = compute_narrow(rewriter, instr, wide, narrow);
    if (!value && instr->opcode == TDB_G_MUL && 2 * bits == wide.bits)
      value = multiply_in_halves(rewriter, instr, wide, narrow);
    if (value) return value;
  }
  return NO_REGISTER;
}

// Making a part from a list of lanes: constants, scalars, and lanes of other parts.
//
// What no shuffle and no insertion gives is made in halves, each in the lowest lanes of a register.
// Four scalars, where only interleavings of the lower halves exist:
//
//   a . . .   b . . .     c . . .   d . . .      each is a copy
//        a b . .               c d . .           interleaved as lanes
//                   a b c d                      interleaved as pairs of lanes
#include "passes/generic/legalizer/vectors/shuffles.h"

typedef enum LaneKind { LANE_UNDEFINED, LANE_NUMBER, LANE_OF_PART, LANE_SCALAR } LaneKind;

typedef struct Placing {
  Rewriter *rewriter;
  Type type;
  const Register *lanes;
  LaneKind kinds[MAX_VECTOR_BYTES];
  unsigned counts[LANE_SCALAR + 1];
  unsigned extent; // the lanes from here on are undefined
  unsigned widest_source;
  bool repeats_scalar;
} Placing;

static Placing survey(Rewriter *rewriter, Type type, const Register *lanes) {
  Placing placing = {.rewriter = rewriter, .type = type, .lanes = lanes};
  for (unsigned i = 0, lane; i < type.lanes; i++) {
    int64_t number;
    Register source = lanes[i] ? source_of_lane(rewriter, lanes[i], &lane) : NO_REGISTER;
    LaneKind kind = !lanes[i]                                ? LANE_UNDEFINED
                    : is_number(rewriter, lanes[i], &number) ? LANE_NUMBER
                    : source                                 ? LANE_OF_PART
                                                             : LANE_SCALAR;
    placing.kinds[i] = kind;
    placing.counts[kind]++;
    if (lanes[i]) placing.extent = i + 1;
    if (source && total_bits(type_at(rewriter, source)) > placing.widest_source)
      placing.widest_source = total_bits(type_at(rewriter, source));
    for (unsigned j = 0; j < i && kind == LANE_SCALAR; j++)
      placing.repeats_scalar |= lanes[j] == lanes[i];
  }
  return placing;
}

// `count` of its lanes from `first` on, as the lowest of a part of that type.
static Register place_some(const Placing *placing, Type type, unsigned first, unsigned count) {
  Register lanes[MAX_VECTOR_BYTES] = {0};
  memcpy(lanes, placing->lanes + first, count * sizeof *lanes);
  return place_lanes(placing->rewriter, type, lanes);
}

// Constants

// Whether the numbers repeat every 64 bits or fewer. If so, gives those bits.
static bool find_period(const Placing *placing, unsigned period, uint64_t *bits) {
  unsigned each = placing->type.bits;
  uint64_t known = *bits = 0;
  for (unsigned i = 0; i < placing->type.lanes; i++) {
    int64_t number;
    if (placing->kinds[i] != LANE_NUMBER ||
        !is_number(placing->rewriter, placing->lanes[i], &number))
      continue;
    uint64_t field = low_ones(each) << i * each % period;
    uint64_t own = (uint64_t)number << i * each % period & field;
    if (known & field && (*bits & field) != own) return false;
    known |= field;
    *bits |= own;
  }
  return true;
}

// Of the lanes that are numbers. The others are undefined.
static Register place_numbers(const Placing *placing) {
  Rewriter *rewriter = placing->rewriter;
  Type type = placing->type;
  unsigned size = total_bits(type);
  for (unsigned period = type.bits; period <= 64 && period <= size; period *= 2) {
    uint64_t bits;
    if (!find_period(placing, period, &bits)) continue;
    Register constant = EMIT_AS_IS(rewriter, TDB_G_CONSTANT, vector_of(size / period, period),
                                   immediate_operand(sign_extend(bits, period)));
    return emit_cast(rewriter, constant, type);
  }
  uint64_t words[MAX_VECTOR_BYTES / sizeof(uint64_t)] = {0};
  for (unsigned i = 0; i < type.lanes; i++) {
    int64_t number;
    if (placing->kinds[i] == LANE_NUMBER && is_number(rewriter, placing->lanes[i], &number))
      words[i * type.bits / 64] |= zero_extend((uint64_t)number, type.bits) << i * type.bits % 64;
  }
  Module *module = rewriter->function->module;
  Register address = EMIT(rewriter, TDB_G_CONSTANT_POOL, pointer_bits(module, 0),
                          symbol_operand(pool_words(module, words, size / 8)));
  MemoryAccess memory = {.alignment_log2 = (uint8_t)ceiling_log2(size / 8), .is_invariant = true};
  return load_vector(rewriter, type, address, memory);
}

// Shuffles

static bool has_halves(const Rewriter *rewriter, Type whole) {
  return exact_rule(rewriter, TDB_G_HIGH_LANES, with_lanes(whole, whole.lanes / 2U), whole);
}

// A part of the wanted type that has the lane, and where it is in that.
static Register source_for(const Placing *placing, unsigned index, unsigned *lane) {
  Rewriter *rewriter = placing->rewriter;
  Register value = placing->lanes[index];
  *lane = placing->kinds[index] == LANE_NUMBER ? index : 0;
  if (placing->kinds[index] == LANE_NUMBER) return place_numbers(placing);
  if (placing->kinds[index] == LANE_OF_PART) value = source_of_lane(rewriter, value, lane);
  if (*lane >= placing->type.lanes) {
    value = EMIT_AS_IS(rewriter, TDB_G_HIGH_LANES, placing->type, use_operand(value));
    *lane -= placing->type.lanes;
  }
  return emit_cast(rewriter, value, placing->type);
}

static bool can_copy_scalar(const Rewriter *rewriter, unsigned bits) {
  return vector_unit(rewriter->function)->moves_scalars &&
         bits <= rewriter->legality->widest_integer;
}

// False if the lanes come from more than two.
static bool find_sources(const Placing *placing, Register *sources, ByteMoves *order) {
  Rewriter *rewriter = placing->rewriter;
  Type type = placing->type;
  uint64_t bits;
  bool numbers_are_zeros = find_period(placing, type.bits, &bits) && !bits;
  if (placing->counts[LANE_SCALAR] && !can_copy_scalar(rewriter, type.bits)) return false;
  Register numbers = NO_REGISTER;
  *order = any_order();
  for (unsigned i = 0, lane; i < type.lanes; i++) {
    if (!placing->lanes[i]) continue;
    bool is_constant = placing->kinds[i] == LANE_NUMBER;
    if (is_constant && numbers_are_zeros) {
      memset(&order->from[i * type.bits / 8], ZERO_BYTE, type.bits / 8U);
      continue;
    }
    lane = i;
    Register source = is_constant && numbers ? numbers : source_for(placing, i, &lane);
    if (is_constant) numbers = source;
    unsigned side = sources[0] && sources[0] != source;
    if (sources[side] && sources[side] != source) return false;
    sources[side] = source;
    order_lane(order, type, i, side * type.lanes + lane);
  }
  return true;
}

static bool is_from(const ByteMoves *order, unsigned byte, unsigned size, unsigned side) {
  return order->from[byte] >= 0 && (unsigned)order->from[byte] / size == side;
}

// What one source gives, with zeros for all else that is wanted.
static Register look_up(Rewriter *rewriter, Register source, const ByteMoves *order,
                        unsigned side) {
  Type bytes = vector_of(total_bits(type_at(rewriter, source)) / 8, 8);
  Register numbers[MAX_VECTOR_BYTES] = {0};
  for (unsigned i = 0; i < bytes.lanes; i++)
    if (order->from[i] != ANY_BYTE)
      numbers[i] = emit_constant(
          rewriter, 8, is_from(order, i, bytes.lanes, side) ? order->from[i] % bytes.lanes : -1);
  Register table = emit_cast(rewriter, source, bytes);
  return EMIT_AS_IS(rewriter, TDB_G_LOOK_UP_LANES, bytes, use_operand(table),
                    use_operand(place_lanes(rewriter, bytes, numbers)));
}

// The same by a shuffle and a mask. NO_REGISTER if there is no such shuffle.
static Register shuffle_and_mask(Rewriter *rewriter, Register source, const ByteMoves *order,
                                 unsigned side) {
  Type type = type_at(rewriter, source), bytes = vector_of(total_bits(type) / 8, 8);
  ByteMoves own = any_order();
  Register kept[MAX_VECTOR_BYTES] = {0};
  for (unsigned i = 0; i < bytes.lanes; i++) {
    bool is_own = is_from(order, i, bytes.lanes, side);
    if (is_own) own.from[i] = (int8_t)(order->from[i] % bytes.lanes);
    if (order->from[i] != ANY_BYTE) kept[i] = emit_constant(rewriter, 8, is_own ? -1 : 0);
  }
  const Shuffle *shuffle = find_shuffle(rewriter, type, &own);
  if (!shuffle || !exact_rule(rewriter, TDB_G_AND, bytes, bytes)) return NO_REGISTER;
  Register moved = emit_cast(rewriter, emit_shuffle(rewriter, shuffle, type, &source), bytes);
  return EMIT_AS_IS(rewriter, TDB_G_AND, bytes, use_operand(moved),
                    use_operand(place_lanes(rewriter, bytes, kept)));
}

typedef Register Picker(Rewriter *rewriter, Register source, const ByteMoves *order, unsigned side);

static Register pick_from_each(const Placing *placing, Picker *pick, const Register *sources,
                               const ByteMoves *order) {
  Rewriter *rewriter = placing->rewriter;
  Register picked = pick(rewriter, sources[0], order, 0);
  if (picked && sources[1]) {
    Type bytes = type_at(rewriter, picked);
    Register other =
        exact_rule(rewriter, TDB_G_OR, bytes, bytes) ? pick(rewriter, sources[1], order, 1) : 0;
    if (!other) return NO_REGISTER;
    picked = EMIT_AS_IS(rewriter, TDB_G_OR, bytes, use_operand(picked), use_operand(other));
  }
  return picked ? emit_cast(rewriter, picked, placing->type) : NO_REGISTER;
}

static Register place_by_shuffle(const Placing *placing) {
  Rewriter *rewriter = placing->rewriter;
  Register sources[2] = {0};
  ByteMoves order;
  if (!find_sources(placing, sources, &order)) return NO_REGISTER;
  const Shuffle *shuffle = find_shuffle(rewriter, placing->type, &order);
  Type bytes = vector_of(total_bits(placing->type) / 8, 8);
  // Each needs a constant too, though a loop need not load that.
  unsigned looking_up = sources[1] ? 4 : 2;
  Register placed = NO_REGISTER;
  if (shuffle_cost(shuffle) > looking_up && exact_rule(rewriter, TDB_G_LOOK_UP_LANES, bytes, bytes))
    placed = pick_from_each(placing, look_up, sources, &order);
  if (!placed && shuffle) placed = emit_shuffle(rewriter, shuffle, placing->type, sources);
  return placed ? placed : pick_from_each(placing, shuffle_and_mask, sources, &order);
}

// Scalars

static bool can_insert(Rewriter *rewriter, Type type, unsigned lane) {
  Operand operands[] = {{0}, {0}, {0}, use_operand(emit_constant(rewriter, 32, lane))};
  Instr insertion = {
      .opcode = TDB_G_INSERT_VECTOR_ELT, .operands = operands, .operand_count = COUNT_OF(operands)};
  const TdbVectorRule *rule = rule_taking(rewriter, &insertion, type, type);
  return rule && type.bits <= rewriter->legality->widest_integer;
}

// Inserts the lanes of kinds from `least` on into a part that has the others.
static Register place_by_insertion(const Placing *placing, LaneKind least) {
  Rewriter *rewriter = placing->rewriter;
  Type type = placing->type;
  Register rest[MAX_VECTOR_BYTES] = {0};
  bool has_rest = false;
  for (unsigned i = 0; i < type.lanes; i++) {
    if (placing->kinds[i] >= least && !can_insert(rewriter, type, i)) return NO_REGISTER;
    if (placing->kinds[i] < least) rest[i] = placing->lanes[i];
    has_rest |= rest[i] != NO_REGISTER;
  }
  if (!has_rest && placing->extent > 1 && can_copy_scalar(rewriter, type.bits))
    rest[0] = placing->lanes[0];
  Register part = place_lanes(rewriter, type, rest);
  for (unsigned i = 0; i < type.lanes; i++)
    if (placing->lanes[i] && !rest[i])
      part =
          EMIT_AS_IS(rewriter, TDB_G_INSERT_VECTOR_ELT, type, use_operand(part),
                     use_operand(placing->lanes[i]), use_operand(emit_constant(rewriter, 32, i)));
  return part;
}

static Register place_splat(const Placing *placing) {
  Rewriter *rewriter = placing->rewriter;
  Register value = placing->lanes[placing->extent - 1];
  for (unsigned i = 0; i < placing->extent; i++)
    if (placing->lanes[i] && placing->lanes[i] != value) return NO_REGISTER;
  if (placing->type.bits > rewriter->legality->widest_integer ||
      !exact_rule(rewriter, TDB_G_SPLAT_VECTOR, placing->type, (Type){0}))
    return NO_REGISTER;
  return EMIT_AS_IS(rewriter, TDB_G_SPLAT_VECTOR, placing->type, use_operand(value));
}

// Halves

static Register place_by_concatenation(const Placing *placing) {
  Rewriter *rewriter = placing->rewriter;
  Type type = placing->type, half = with_lanes(type, type.lanes / 2U);
  if (!is_part(rewriter, half) ||
      (placing->widest_source > total_bits(half) && !has_halves(rewriter, type)))
    return NO_REGISTER;
  if (placing->extent <= half.lanes)
    return emit_cast(rewriter, place_some(placing, half, 0, half.lanes), type);
  if (!exact_rule(rewriter, TDB_G_CONCAT_VECTORS, type, half)) return NO_REGISTER;
  Register low = place_some(placing, half, 0, half.lanes);
  return EMIT_AS_IS(rewriter, TDB_G_CONCAT_VECTORS, type, use_operand(low),
                    use_operand(place_some(placing, half, half.lanes, half.lanes)));
}

// Whether each half is a shorter part as it is.
static bool joins_two_parts(const Placing *placing) {
  unsigned half = placing->type.lanes / 2U;
  Register sources[2] = {0};
  for (unsigned i = 0, lane; i < placing->type.lanes; i++) {
    if (placing->kinds[i] != LANE_OF_PART) return false;
    Register source = source_of_lane(placing->rewriter, placing->lanes[i], &lane);
    if (lane != i % half || (lane && source != sources[i / half])) return false;
    sources[i / half] = source;
  }
  return placing->widest_source < total_bits(placing->type);
}

static Register place_in_halves(const Placing *placing) {
  Rewriter *rewriter = placing->rewriter;
  Type type = placing->type;
  if (placing->extent == 1)
    return can_copy_scalar(rewriter, type.bits) ? emit_cast(rewriter, placing->lanes[0], type)
                                                : NO_REGISTER;
  unsigned half = 1U << (ceiling_log2(placing->extent) - 1);
  ByteMoves order = any_order();
  for (unsigned i = 0; i < placing->extent; i++)
    if (placing->lanes[i]) order_lane(&order, type, i, i < half ? i : type.lanes + i - half);
  const Shuffle *join = find_shuffle(rewriter, type, &order);
  if (!join) return NO_REGISTER;
  Register halves[] = {place_some(placing, type, 0, half), NO_REGISTER};
  halves[1] = place_some(placing, type, half, half);
  return emit_shuffle(rewriter, join, type, halves);
}

// Where the only register is that of the scalars, which can be shifted together.
static Register place_as_scalar(const Placing *placing) {
  Rewriter *rewriter = placing->rewriter;
  Type type = placing->type;
  if (!can_copy_scalar(rewriter, total_bits(type))) return NO_REGISTER;
  Register lanes[MAX_VECTOR_BYTES];
  for (unsigned i = 0; i < type.lanes; i++)
    lanes[i] = placing->lanes[i] ? placing->lanes[i] : emit_constant(rewriter, type.bits, 0);
  return emit_cast(rewriter, concatenate(rewriter, lanes, type.lanes), type);
}

Register place_lanes(Rewriter *rewriter, Type type, const Register *lanes) {
  enum { FEW_LANES = 4 };
  Placing placing = survey(rewriter, type, lanes);
  unsigned scalars = placing.counts[LANE_SCALAR], moved = placing.counts[LANE_OF_PART];
  if (!scalars && !moved) return place_numbers(&placing);
  Type widest = with_lanes(type, placing.widest_source / type.bits);
  if (widest.lanes > type.lanes &&
      !(widest.lanes == 2 * type.lanes && has_halves(rewriter, widest)))
    return emit_cast(rewriter, place_some(&placing, widest, 0, type.lanes), type);

  Register part = scalars > 1 ? place_splat(&placing) : NO_REGISTER;
  if (!part && joins_two_parts(&placing)) part = place_by_concatenation(&placing);
  if (!part && scalars && !placing.repeats_scalar && placing.extent > 1)
    part = place_by_insertion(&placing, LANE_SCALAR);
  if (!part) part = place_by_shuffle(&placing);
  if (!part && scalars + moved <= FEW_LANES && placing.extent > 1)
    part = place_by_insertion(&placing, LANE_OF_PART);
  if (!part) part = place_by_concatenation(&placing);
  if (!part) part = place_in_halves(&placing);
  if (!part) part = place_by_insertion(&placing, LANE_OF_PART);
  if (!part) part = place_as_scalar(&placing);
  return part ? part : build_on_stack(rewriter, type, lanes);
}

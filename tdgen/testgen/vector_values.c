// IR converts all of a vector's lanes, has no masks, and moves lanes only by shufflevector:
//
//   (v8i16 (zext v16i8:$a))           zext of (shuffle of $a: 0, 1, ..., 7)
//   (v4i32 (setgt v4i32:$a, $b))      sext of (icmp sgt, which gives <4 x i1>)
#include "tdgen/testgen/vector_values.h"

#include "tdgen/patterns/lane_orders.h"

bool involves_vector(const TestValue *value) {
  for (uint32_t i = 0; i < value->operand_count; i++)
    if (is_vector_type(value->operands[i]->type)) return true;
  return is_vector_type(value->type);
}

// Types and values

// The description need not have it.
static const ValueType *type_with(Arena *arena, TdbTypeKind kind, unsigned lane_bits,
                                  unsigned lanes) {
  const char *lane = format_string(arena, "%c%u", kind == TDB_KIND_FLOAT ? 'f' : 'i', lane_bits);
  ValueType type = {.name = lanes ? format_string(arena, "v%u%s", lanes, lane) : lane,
                    .bits = lane_bits * (lanes ? lanes : 1),
                    .lanes = (uint16_t)lanes,
                    .kind = kind};
  return arena_copy(arena, &type, sizeof type);
}

static const ValueType *with_lane_count(Arena *arena, const ValueType *type, unsigned lanes) {
  return type_with(arena, type->kind, lane_bits_of(type), lanes);
}

static TestValue *new_value(Arena *arena, TdbOpcode opcode, const ValueType *type, TestValue *a,
                            TestValue *b) {
  TestValue *value = NEW(arena, TestValue);
  *value = (TestValue){opcode, type, .operands = {a, b}, .operand_count = !!a + !!b};
  return value;
}

static TestValue *poison(Arena *arena, const ValueType *type) {
  return new_value(arena, TDB_G_IMPLICIT_DEF, type, NULL, NULL);
}

static TestValue *zero(Arena *arena, const ValueType *type) {
  return new_value(arena, TDB_G_CONSTANT, type, NULL, NULL);
}

static TestValue *first_index(Arena *arena) {
  return zero(arena, type_with(arena, TDB_KIND_INTEGER, 32, 0));
}

static TestValue *cast(Arena *arena, TestValue *value, const ValueType *type) {
  return value->type->lanes == type->lanes && value->type->kind == type->kind
             ? value
             : new_value(arena, TDB_G_BITCAST, type, value, NULL);
}

static TestValue *as_integers(Arena *arena, TestValue *value) {
  const ValueType *type = value->type;
  return cast(arena, value, type_with(arena, TDB_KIND_INTEGER, lane_bits_of(type), type->lanes));
}

// Shuffles

// Its lanes are still to be named. `b` may be null.
static TestValue *new_shuffle(Arena *arena, TestValue *a, TestValue *b, unsigned count) {
  TestValue *shuffle = new_value(arena, TDB_G_SHUFFLE_LANES, with_lane_count(arena, a->type, count),
                                 a, b ? b : poison(arena, a->type));
  shuffle->lanes = NEW_ARRAY(arena, int, count);
  return shuffle;
}

// The scalar whose bits are all that is defined of the vector; or null.
static TestValue *scalar_below(const TestValue *vector) {
  if (vector->opcode == TDB_G_BITCAST) vector = vector->operands[0];
  return vector->opcode == TDB_G_INSERT_VECTOR_ELT &&
                 vector->operands[0]->opcode == TDB_G_IMPLICIT_DEF
             ? vector->operands[1]
             : NULL;
}

static TestValue *lanes_from(Arena *arena, TestValue *a, TestValue *b, unsigned first,
                             unsigned count) {
  if (!first && count == a->type->lanes) return a;
  TestValue *scalar = !first && !b ? scalar_below(a) : NULL;
  if (scalar && scalar->type->bits == count * lane_bits_of(a->type) && count > 1)
    return cast(arena, scalar, with_lane_count(arena, a->type, count));
  TestValue *shuffle = new_shuffle(arena, a, b, count);
  for (unsigned i = 0; i < count; i++)
    shuffle->lanes[i] = b || first + i < a->type->lanes ? (int)(first + i) : POISON_LANE;
  return shuffle;
}

// Zeros come from a second shuffle, unless the first has an input to spare.
static TestValue *reordered(const Model *model, const TestValue *value, const LaneOrder *order) {
  Arena *arena = model->arena;
  int count = value->type->lanes;
  TestValue *zeros = zero(arena, value->type), *second = value->operands[1];
  TestValue *moved = new_shuffle(arena, value->operands[0], second, count);
  TestValue *cleared = new_shuffle(arena, second ? moved : value->operands[0], zeros, count);
  unsigned x = (unsigned)(value->number - first_number_of(order));
  if (first_missing_lane(model, order, count, x) < value->type->lanes) return NULL;
  bool has_zeros = false, moves_any = false;
  unsigned inputs_read = 0;
  for (int i = 0; i < count; i++) {
    int64_t lane = lane_named_by(model, order, count, x, i);
    has_zeros |= lane < 0;
    moves_any |= lane != i;
    if (lane >= 0) inputs_read |= 1U << lane / count;
    moved->lanes[i] = lane < 0 ? POISON_LANE : (int)lane;
    cleared->lanes[i] = lane < 0 ? count + i : second ? i : (int)lane;
  }
  // A copy, a constant or an order of one input would serve.
  if (!moves_any || count_ones(inputs_read) < value->operand_count) return NULL;
  moved->number = cleared->number = value->number;
  return has_zeros ? cleared : moved;
}

// The engine looks lanes up where no LaneOrder serves, so these follow no simple formula.
static TestValue *scrambled(Arena *arena, TestValue *vector) {
  unsigned count = vector->type->lanes;
  TestValue *shuffle = new_shuffle(arena, vector, zero(arena, vector->type), count);
  for (unsigned i = 0; i < count; i++)
    shuffle->lanes[i] = (int)(i == 1 ? count : (count - 1 + 3 * i + i * i / 3) % count);
  return shuffle;
}

static TestValue *in_first_lane(Arena *arena, TestValue *scalar, unsigned count) {
  const ValueType *type = with_lane_count(arena, scalar->type, count);
  TestValue *vector = new_value(arena, TDB_G_INSERT_VECTOR_ELT, type, poison(arena, type), scalar);
  vector->operands[vector->operand_count++] = first_index(arena);
  return vector;
}

static TestValue *low_bits_of(Arena *arena, TestValue *input, const ValueType *type) {
  unsigned from = input->type->bits, lane_bits = lane_bits_of(type);
  if (!input->type->lanes)
    return type->bits % from ? NULL
                             : cast(arena, in_first_lane(arena, input, type->bits / from), type);
  if (from % lane_bits) return NULL;
  input = cast(arena, input, with_lane_count(arena, type, from / lane_bits));
  return type->lanes ? lanes_from(arena, input, NULL, 0, type->lanes)
                     : new_value(arena, TDB_G_EXTRACT_VECTOR_ELT, type, input, first_index(arena));
}

// Masks

static const ValueType *truths_for(Arena *arena, const ValueType *type) {
  return type_with(arena, TDB_KIND_INTEGER, 1, type->lanes);
}

static TestValue *signs_of(Arena *arena, TestValue *vector) {
  if (vector->opcode == TDB_G_SEXT && lane_bits_of(vector->operands[0]->type) == 1)
    return vector->operands[0];
  vector = as_integers(arena, vector);
  TestValue *signs = new_value(arena, TDB_G_ICMP, truths_for(arena, vector->type), vector,
                               zero(arena, vector->type));
  signs->number = TDB_SETLT;
  return signs;
}

static TestValue *gathered_signs(Arena *arena, TestValue *vector, const ValueType *type) {
  const ValueType *bits = type_with(arena, TDB_KIND_INTEGER, vector->type->lanes, 0);
  TestValue *signs = cast(arena, signs_of(arena, vector), bits);
  return bits->bits == type->bits ? signs : new_value(arena, TDB_G_ZEXT, type, signs, NULL);
}

// The others

static TestValue *converted(Arena *arena, TestValue *value) {
  TestValue *input = value->operands[0];
  unsigned count =
      value->type->lanes < input->type->lanes ? value->type->lanes : input->type->lanes;
  TestValue *lowest = new_value(arena, value->opcode, with_lane_count(arena, value->type, count),
                                lanes_from(arena, input, NULL, 0, count), NULL);
  return lanes_from(arena, lowest, NULL, 0, value->type->lanes);
}

static TestValue *on_integers(Arena *arena, const TestValue *value) {
  TestValue *a = as_integers(arena, value->operands[0]),
            *b = as_integers(arena, value->operands[1]);
  return cast(arena, new_value(arena, value->opcode, a->type, a, b), value->type);
}

static TestValue *rewritten(const Model *model, TestValue *value, const LaneOrder *order) {
  Arena *arena = model->arena;
  const ValueType *type = value->type;
  TestValue *a = value->operands[0], *b = value->operands[1];
  if (order) return reordered(model, value, order);
  switch (value->opcode) {
  case TDB_G_AND:
  case TDB_G_OR:
  case TDB_G_XOR: return on_integers(arena, value);
  case TDB_G_ICMP:
  case TDB_G_FCMP:
    value->type = truths_for(arena, type);
    return new_value(arena, TDB_G_SEXT, type, value, NULL);
  case TDB_G_VSELECT:
    value->opcode = TDB_G_SELECT;
    value->operands[0] = signs_of(arena, a);
    return value;
  case TDB_G_LANE_SIGNS: return gathered_signs(arena, a, type);
  case TDB_G_SPLAT_VECTOR:
    return new_shuffle(arena, in_first_lane(arena, a, type->lanes), NULL, type->lanes);
  case TDB_G_LOW_BITS: return low_bits_of(arena, a, type);
  case TDB_G_HIGH_LANES: return lanes_from(arena, a, NULL, type->lanes, type->lanes);
  case TDB_G_CONCAT_VECTORS: return lanes_from(arena, a, b, 0, type->lanes);
  case TDB_G_LOOK_UP_LANES: return scrambled(arena, a);
  case TDB_G_BITCAST:
  case TDB_G_EXTRACT_VECTOR_ELT:
  case TDB_G_INSERT_VECTOR_ELT: return value;
  default: break;
  }
  if (operation_table[value->opcode].update) return value;
  if (!has_ir_form(value->opcode)) return NULL;
  bool converts = key_shape(value->opcode) == KEY_CONVERSION || value->opcode == TDB_G_TRUNC;
  return converts ? converted(arena, value) : value;
}

static bool fits_a_test(const ValueType *type) {
  return !is_vector_type(type) || (type->bits <= MAX_TEST_VECTOR_BITS && lane_bits_of(type) >= 8);
}

TestValue *in_terms_of_ir(const Model *model, TestValue *value, const LaneOrder *order) {
  bool fits = fits_a_test(value->type);
  for (uint32_t i = 0; i < value->operand_count; i++) fits &= fits_a_test(value->operands[i]->type);
  if (!fits) return NULL;
  TestValue *result = value->overload ? value : rewritten(model, value, order);
  if (result && !is_vector_type(result->type))
    result->is_in_float_register = value->is_in_float_register;
  return result;
}

// Lanes that are defined

static uint32_t defined_after_cast(const TestValue *value) {
  const ValueType *from = value->operands[0]->type;
  uint32_t missing = all_lanes_of(from) & ~defined_lanes(value->operands[0]), lanes = 0;
  unsigned bits = lane_bits_of(value->type);
  for (unsigned i = 0; i < lane_count_of(value->type); i++) {
    unsigned first = i * bits / lane_bits_of(from),
             last = ((i + 1) * bits - 1) / lane_bits_of(from);
    lanes |= (uint32_t)!(missing >> first & low_ones(last - first + 1)) << i;
  }
  return lanes;
}

static uint32_t defined_after_shuffle(const TestValue *value) {
  uint64_t inputs = defined_lanes(value->operands[0]) | (uint64_t)defined_lanes(value->operands[1])
                                                            << value->operands[0]->type->lanes;
  uint32_t lanes = 0;
  for (unsigned i = 0; i < value->type->lanes; i++)
    if (value->lanes[i] != POISON_LANE) lanes |= (uint32_t)(inputs >> value->lanes[i] & 1) << i;
  return lanes;
}

// 0 unless it is a constant that names one.
static uint32_t named_lane(const TestValue *value) {
  const TestValue *index = value->operands[value->operand_count - 1];
  return index->opcode == TDB_G_CONSTANT &&
                 (uint64_t)index->number < value->operands[0]->type->lanes
             ? 1U << index->number
             : 0;
}

static bool keeps_lanes_apart(const TestValue *value) {
  return is_vector_type(value->type) && !value->overload &&
         !has_property(value->opcode, OPERATION_DIVIDES) &&
         key_shape(value->opcode) != KEY_ACCESS && value->opcode != TDB_G_INSERT_VECTOR_ELT;
}

uint32_t defined_lanes(const TestValue *value) {
  TestValue *const *in = value->operands;
  if (value->opcode == TDB_G_IMPLICIT_DEF) return 0;
  if (value->opcode == TDB_G_BITCAST) return defined_after_cast(value);
  if (value->opcode == TDB_G_SHUFFLE_LANES) return defined_after_shuffle(value);
  if (value->opcode == TDB_G_EXTRACT_VECTOR_ELT && named_lane(value))
    return (defined_lanes(in[0]) & named_lane(value)) != 0;
  if (value->opcode == TDB_G_INSERT_VECTOR_ELT && named_lane(value))
    return defined_lanes(in[1]) ? defined_lanes(in[0]) | named_lane(value) : 0;
  uint32_t lanes = value->type ? all_lanes_of(value->type) : 1;
  for (uint32_t i = 0; i < value->operand_count; i++) {
    uint32_t own = defined_lanes(in[i]);
    if (keeps_lanes_apart(value))
      lanes &= own;
    else if (own != all_lanes_of(in[i]->type))
      return 0;
  }
  return lanes;
}

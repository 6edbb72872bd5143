// A rule for a LaneOrder is a *family* of byte orders, one for each value of its $x. For each byte
// of the result and each byte of the inputs, the family has the set of the members that move the
// one to the other. With four bytes, and a family that rotates them by $x:
//
//   wanted     2       any     0       any
//   members    {2}     all     {2}     all      so $x is 2
//
// Where no member of any family serves, each in turn is tried as the last instruction. That says
// what its inputs must be, and each of those is looked for in the same way, once.
#include "passes/generic/legalizer/vectors/shuffles.h"

#include "mir/recipe.h"

enum { NO_WAY = 1 << 16, SET_WORDS = TDB_LANE_ORDER_CHOICES / WORD_BITS };

typedef struct Member {
  ByteMoves order;
  uint8_t choice;
} Member;

typedef struct Family {
  const TdbVectorRule *rule;
  Type type;
  unsigned size, input_count, words; // `size` in bytes, and `words` in each set
  ARRAY(Member) members;
  // By byte of the result. Then by byte of the inputs; one for a zero; one for all of each input.
  BitWord *sets;
} Family;

typedef enum Source { FIRST_SOURCE, SECOND_SOURCE, ZEROS } Source;

// Without a family, it is its first input as it is.
typedef struct Step {
  const Family *family;
  const Member *member;
  Source inputs[2];
  unsigned cost;
} Step;

struct Shuffle {
  Step last, before[2]; // if `has_steps_before`, those give the inputs of the last
  bool has_steps_before;
  unsigned cost;
};

typedef struct Shuffles {
  ARRAY(Family) families;
  NameMap rows; // from a type and an order, plus 1
  ARRAY(const Shuffle *) found;
} Shuffles;

ByteMoves any_order(void) {
  ByteMoves order;
  memset(order.from, ANY_BYTE, sizeof order.from);
  return order;
}

void order_lane(ByteMoves *order, Type type, unsigned lane, unsigned from) {
  unsigned each = type.bits / 8U;
  for (unsigned i = 0; i < each; i++) order->from[lane * each + i] = (int8_t)(from * each + i);
}

// Families

static BitWord *set_of(const Family *family, unsigned byte, unsigned column) {
  return &family->sets[(size_t)(byte * (2 * family->size + 3) + column) * family->words];
}
static unsigned zero_column(const Family *family) { return 2 * family->size; }
static unsigned input_column(const Family *family, unsigned input) {
  return 2 * family->size + 1 + input;
}

static bool read_member(const Function *function, const Family *family, Member *member) {
  const TdbVectorRule *rule = family->rule;
  Operand operands[MAX_SIGNATURE_OPERANDS] = {0};
  operands[1 + family->input_count] =
      immediate_operand(rule->order * TDB_LANE_ORDER_CHOICES + member->choice);
  if (!evaluate(function, rule->guard, &(Bindings){.operands = operands})) return false;
  unsigned lanes = family->type.lanes, each = family->type.bits / 8U;
  operands[TDB_LANE_ORDER_COUNT] = immediate_operand(lanes);
  operands[TDB_LANE_ORDER_CHOICE] = immediate_operand(member->choice);
  for (unsigned lane = 0; lane < lanes; lane++) {
    operands[TDB_LANE_ORDER_LANE] = immediate_operand(lane);
    int64_t from = evaluate(function, function->target->legality->vectors.orders[rule->order].lane,
                            &(Bindings){.operands = operands});
    if (from < -1 || from >= (int64_t)lanes * family->input_count) return false;
    if (from < 0)
      memset(&member->order.from[(size_t)lane * each], ZERO_BYTE, each);
    else
      order_lane(&member->order, family->type, lane, (unsigned)from);
  }
  return true;
}

static Family read_family(const Rewriter *rewriter, const TdbVectorRule *rule) {
  Arena *arena = rewriter->function->module->arena;
  Family family = {rule, rule_result(rewriter, rule),
                   .input_count = rule->opcode == TDB_G_SHUFFLE_LANES ? 2 : 1};
  family.size = total_bits(family.type) / 8;
  bool has_choice = rewriter->legality->vectors.orders[rule->order].has_choice;
  for (unsigned choice = 0; choice < (has_choice ? TDB_LANE_ORDER_CHOICES : 1); choice++) {
    Member member = {.choice = (uint8_t)choice};
    if (read_member(rewriter->function, &family, &member)) PUSH(arena, family.members, member);
  }
  family.words = (unsigned)bitset_words(family.members.count);
  family.sets =
      NEW_ARRAY(arena, BitWord, (size_t)family.size * (2 * family.size + 3) * family.words);
  for (uint32_t i = 0; i < family.members.count; i++)
    for (unsigned byte = 0; byte < family.size; byte++) {
      int8_t from = family.members.items[i].order.from[byte];
      bitset_add(set_of(&family, byte, from < 0 ? zero_column(&family) : (unsigned)from), i);
      if (from >= 0)
        bitset_add(set_of(&family, byte, input_column(&family, (unsigned)from / family.size)), i);
    }
  return family;
}

static Shuffles *shuffles_of(const Rewriter *rewriter) {
  VectorUnit *unit = vector_unit(rewriter->function);
  if (unit->shuffles) return unit->shuffles;
  Arena *arena = rewriter->function->module->arena;
  unit->shuffles = NEW(arena, Shuffles);
  const TdbOpcode opcodes[] = {TDB_G_PERMUTE_LANES, TDB_G_SHUFFLE_LANES};
  for (size_t i = 0; i < COUNT_OF(opcodes); i++)
    FOR_EACH (const TdbVectorRule, rule, unit->rules[opcodes[i]]) {
      if (rule->constants || rule->splats) continue;
      Family family = read_family(rewriter, rule);
      if (family.members.count) PUSH(arena, unit->shuffles->families, family);
    }
  return unit->shuffles;
}

// One step

typedef struct Search {
  const Shuffles *shuffles;
  Type type;
  unsigned size;
} Search;

static const Member *find_member(const Family *family, const ByteMoves *wanted,
                                 const Source *inputs) {
  BitWord left[SET_WORDS];
  memset(left, UINT8_MAX, sizeof left);
  for (unsigned byte = 0; byte < family->size; byte++) {
    int8_t from = wanted->from[byte];
    if (from == ANY_BYTE) continue;
    Source source = from < 0 ? ZEROS : (unsigned)from / family->size;
    BitWord any = 0;
    for (unsigned word = 0; word < family->words; word++) {
      BitWord serving = from < 0 ? set_of(family, byte, zero_column(family))[word] : 0;
      for (unsigned input = 0; input < family->input_count; input++) {
        if (inputs[input] != source) continue;
        serving |= set_of(family, byte,
                          from < 0 ? input_column(family, input)
                                   : input * family->size + (unsigned)from % family->size)[word];
      }
      any |= left[word] &= serving;
    }
    if (!any) return NULL;
  }
  unsigned word = 0;
  while (!left[word]) word++;
  return &family->members.items[word * WORD_BITS + (unsigned)__builtin_ctzll(left[word])];
}

// A bit for each Source.
static unsigned sources_in(const Search *search, const ByteMoves *wanted, bool *is_in_place) {
  unsigned sources = 0;
  *is_in_place = true;
  for (unsigned byte = 0; byte < search->size; byte++) {
    int8_t from = wanted->from[byte];
    if (from == ANY_BYTE) continue;
    sources |= 1U << (from < 0 ? ZEROS : (unsigned)from / search->size);
    *is_in_place &= from < 0 || (unsigned)from % search->size == byte;
  }
  return sources;
}

// Larger patterns can fold a shuffle only where no cast lies between.
static bool is_better(const Search *search, const Family *family, const Step *best) {
  return family->rule->cost < best->cost ||
         (family->rule->cost == best->cost && same_type(family->type, search->type) &&
          !(best->family && same_type(best->family->type, search->type)));
}

static Step find_step(const Search *search, const ByteMoves *wanted, unsigned limit) {
  bool is_in_place;
  unsigned sources = sources_in(search, wanted, &is_in_place);
  Source first = sources ? (Source)__builtin_ctz(sources) : ZEROS;
  unsigned rest = sources & (sources - 1);
  if (is_in_place && !rest) return (Step){.inputs = {first}};
  Source second = rest ? (Source)__builtin_ctz(rest) : first;
  const Source arrangements[][2] = {{first, second}, {second, first}, {first, first}};
  Step best = {.cost = limit};
  FOR_EACH (const Family, family, search->shuffles->families) {
    if (family->size != search->size || family->rule->cost >= limit) continue;
    size_t count = family->input_count == 1 || !rest ? 1 : second == ZEROS ? 3 : 2;
    for (size_t i = 0; i < count && is_better(search, family, &best); i++) {
      const Member *member = find_member(family, wanted, arrangements[i]);
      if (member)
        best = (Step){family, member, {arrangements[i][0], arrangements[i][1]}, family->rule->cost};
    }
  }
  return best.family ? best : (Step){.cost = NO_WAY};
}

// Two steps

// What its inputs must be for the member to give what is wanted. False if none will do.
static bool trace_back(const Search *search, const Member *member, const ByteMoves *wanted,
                       ByteMoves *inputs) {
  inputs[0] = inputs[1] = any_order();
  for (unsigned byte = 0; byte < search->size; byte++) {
    int8_t from = member->order.from[byte], value = wanted->from[byte];
    if (value == ANY_BYTE || (from < 0 && value == ZERO_BYTE)) continue;
    if (from < 0) return false;
    int8_t *place = &inputs[(unsigned)from / search->size].from[(unsigned)from % search->size];
    if (*place != ANY_BYTE && *place != value) return false;
    *place = value;
  }
  return true;
}

static void try_as_last(const Search *search, const Family *family, const ByteMoves *wanted,
                        Shuffle *best) {
  FOR_EACH (const Member, member, family->members) {
    if (family->rule->cost + 1U >= best->cost) return;
    ByteMoves inputs[2];
    if (!trace_back(search, member, wanted, inputs)) continue;
    Shuffle found = {{family, member, {0}, 0}, .has_steps_before = true, family->rule->cost};
    for (unsigned i = 0; i < family->input_count && found.cost < best->cost; i++) {
      found.before[i] = find_step(search, &inputs[i], best->cost - found.cost);
      found.cost += found.before[i].cost;
    }
    if (found.cost < best->cost) *best = found;
  }
}

static Shuffle search_for(const Search *search, const ByteMoves *wanted) {
  Shuffle best = {.last = find_step(search, wanted, NO_WAY)};
  best.cost = best.last.cost;
  FOR_EACH (const Family, family, search->shuffles->families)
    if (family->size == search->size) try_as_last(search, family, wanted, &best);
  return best;
}

const Shuffle *find_shuffle(Rewriter *rewriter, Type type, const ByteMoves *wanted) {
  Arena *arena = rewriter->function->module->arena;
  Shuffles *shuffles = shuffles_of(rewriter);
  const struct {
    Type type;
    ByteMoves order;
  } key = {type, *wanted};
  uint32_t row = name_map_find(&shuffles->rows, TEXT_OF_OBJECT(key));
  if (row) return shuffles->found.items[row - 1];
  Shuffle best = search_for(&(Search){shuffles, type, total_bits(type) / 8}, wanted);
  const Shuffle *kept = best.cost < NO_WAY ? arena_copy(arena, &best, sizeof best) : NULL;
  PUSH(arena, shuffles->found, kept);
  *name_map_slot(arena, &shuffles->rows, copy_text(arena, TEXT_OF_OBJECT(key))) =
      shuffles->found.count;
  return kept;
}

unsigned shuffle_cost(const Shuffle *shuffle) { return shuffle ? shuffle->cost : NO_WAY; }

// Emitting

static Register emit_member(Rewriter *rewriter, const Step *step, const Register *values) {
  const Family *family = step->family;
  Operand inputs[3];
  for (unsigned i = 0; i < family->input_count; i++)
    inputs[i] = use_operand(emit_cast(rewriter, values[i], family->type));
  inputs[family->input_count] =
      immediate_operand(family->rule->order * TDB_LANE_ORDER_CHOICES + step->member->choice);
  return emit_as_is(rewriter, family->rule->opcode, family->type, inputs, family->input_count + 1,
                    (MemoryAccess){0});
}

static Register emit_step(Rewriter *rewriter, const Step *step, Type type,
                          const Register *sources) {
  Register values[2] = {0};
  for (unsigned i = 0; i < (step->family ? step->family->input_count : 1); i++)
    values[i] = step->inputs[i] == ZEROS
                    ? EMIT_AS_IS(rewriter, TDB_G_CONSTANT, type, immediate_operand(0))
                    : sources[step->inputs[i]];
  return step->family ? emit_member(rewriter, step, values) : values[0];
}

Register emit_shuffle(Rewriter *rewriter, const Shuffle *shuffle, Type type,
                      const Register *sources) {
  if (!shuffle->has_steps_before)
    return emit_cast(rewriter, emit_step(rewriter, &shuffle->last, type, sources), type);
  Register values[2] = {0};
  for (unsigned i = 0; i < shuffle->last.family->input_count; i++)
    values[i] = emit_step(rewriter, &shuffle->before[i], type, sources);
  return emit_cast(rewriter, emit_member(rewriter, &shuffle->last, values), type);
}

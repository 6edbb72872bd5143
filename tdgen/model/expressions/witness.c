// This is a search by trial, and no solver. A step with the guard (setult $n, 300) gives $n to an
// operand that takes 0 to 255. The check asks for a case of "the guard holds, and $n does not fit".
// The one variable, $n, is tried with small numbers, and those around powers of two and constants:
//
//   0, -1, 1, ... -9, 9, -15, 15, -16, 16, -17, 17, ... -255, 255, -256, 256     found: $n is 256
//
// Faults in ranges lie at such edges. A case that lies elsewhere, as that of
// (seteq (mul $n, 3), 3000) does, is missed. So a witness is sure, and the lack of one is no proof.
// Several variables are tried in every combination, or at random if those are too many.
#include "tdgen/model/expressions/witness.h"

#include "support/expression.h"
#include <inttypes.h>
#include <stdlib.h>

#include "tdgen/model/model.h"

// With more cases than this, as many are drawn at random, the same ones on every run.
enum { MAX_CASES = 20000, FEW_CASES = 16, SMALL_NUMBERS = 8 };
enum { LONG_CLAIM = 200 }; // operations

typedef ARRAY(int64_t) Numbers;

// An operand, a fact or one feature.
typedef struct Variable {
  TdbExpr leaf;
  int64_t value;
} Variable;

struct Witness {
  ExprScope scope;
  ARRAY(Variable) variables;
};

static int64_t value_of(const ExprScope *scope, TdbExprOp op, int64_t fact, unsigned operand) {
  FOR_EACH (const Variable, variable, ((const Witness *)scope)->variables)
    if (variable->leaf.op == op && variable->leaf.value == fact && variable->leaf.a == operand)
      return variable->value;
  return 0;
}

static int64_t operand_value(const ExprScope *scope, unsigned index) {
  return value_of(scope, TDB_EXPR_OPERAND, 0, index);
}

static int64_t fact_value(const ExprScope *scope, TdbFact fact, unsigned operand) {
  return value_of(scope, TDB_EXPR_FACT, fact, operand);
}

static Variable *add_variable(const Model *model, Witness *witness, TdbExpr leaf) {
  FOR_EACH (Variable, known, witness->variables)
    if (known->leaf.op == leaf.op && known->leaf.value == leaf.value && known->leaf.a == leaf.a)
      return known;
  PUSH(model->arena, witness->variables, (Variable){.leaf = leaf});
  return &LAST(witness->variables);
}

static void collect_leaves(const Model *model, TdbExprId id, Witness *witness, Numbers *constants) {
  TdbExpr expr = expr_at(model, id);
  if (expr.op == TDB_EXPR_CONSTANT) PUSH(model->arena, *constants, expr.value);
  if (expr.op == TDB_EXPR_OPERAND || expr.op == TDB_EXPR_FACT) add_variable(model, witness, expr);
  if (expr.op == TDB_EXPR_FEATURES) {
    for (uint64_t rest = (uint64_t)expr.value; rest; rest &= rest - 1)
      add_variable(model, witness, (TdbExpr){expr.op, expr.a, .value = (int64_t)(rest & -rest)});
  }
  const TdbExprId operands[] = {expr.a, expr.b, expr.c};
  for (unsigned i = 0; i < expr_arity(expr.op); i++)
    collect_leaves(model, operands[i], witness, constants);
}

static uint64_t magnitude(int64_t number) {
  return number < 0 ? -(uint64_t)number : (uint64_t)number;
}

static int nearest_zero_first(const void *a, const void *b) {
  uint64_t left = magnitude(*(const int64_t *)a), right = magnitude(*(const int64_t *)b);
  return (left > right) - (left < right);
}

// Adds, with either sign, those of the centre and its two neighbours that lie beyond the last
// number.
static void add_neighbourhood(const Model *model, Numbers *numbers, uint64_t centre) {
  for (uint64_t size = centre ? centre - 1 : 1; size <= centre + 1; size++) {
    if (size <= magnitude(LAST(*numbers)) || size > (uint64_t)INT64_MIN) continue;
    PUSH(model->arena, *numbers, (int64_t)-size);
    if (size <= INT64_MAX) PUSH(model->arena, *numbers, (int64_t)size);
  }
}

// Small numbers, and those around the powers of two and the constants. They are in order of
// magnitude, so that the first case found is the easiest to read.
static void add_telling_numbers(const Model *model, Numbers *numbers, Numbers constants) {
  PUSH(model->arena, *numbers, 0);
  qsort(constants.items, constants.count, sizeof *constants.items, nearest_zero_first);
  uint32_t next = 0;
  for (uint64_t edge = 1; edge; edge = edge < SMALL_NUMBERS ? edge + 1 : edge * 2) {
    for (; next < constants.count && magnitude(constants.items[next]) < edge; next++)
      add_neighbourhood(model, numbers, magnitude(constants.items[next]));
    add_neighbourhood(model, numbers, edge);
  }
}

// 0 for a variable that can be any number.
static unsigned finite_count(const Variable *variable) {
  if (variable->leaf.op == TDB_EXPR_FEATURES) return 2;
  return variable->leaf.op == TDB_EXPR_FACT ? fact_value_count((TdbFact)variable->leaf.value) : 0;
}

static bool is_possible(const Witness *witness) {
  FOR_EACH (const Variable, variable, witness->variables) {
    if (variable->leaf.op != TDB_EXPR_FACT) continue;
    int64_t value = variable->value;
    switch ((TdbFact)variable->leaf.value) {
    case TDB_FACT_MEMORY_ALIGNMENT:
    case TDB_FACT_SYMBOL_ALIGNMENT:
      if (value < 1 || value & (value - 1)) return false;
      break;
    case TDB_FACT_IS_SYMBOL:
      if (value && fact_value(&witness->scope, TDB_FACT_IS_IMMEDIATE, variable->leaf.a))
        return false;
      break;
    default:
      if (value < 0) return false;
    }
  }
  return true;
}

static uint64_t next_random(uint64_t *state) {
  *state = *state * 6364136223846793005U + 1442695040888963407U;
  return *state >> 33;
}

// Case `number` of all there are or, given a state, one at random.
static void set_case(const Model *model, Witness *witness, Numbers numbers, uint64_t number,
                     uint64_t *random, TdbFeatures always_on) {
  TdbFeatures features = always_on;
  FOR_EACH (Variable, variable, witness->variables) {
    unsigned finite = finite_count(variable), count = finite ? finite : numbers.count;
    // Half of the random draws stay near zero, where most ranges lie.
    if (random && !finite && next_random(random) % 2) count = 4 * SMALL_NUMBERS;
    uint64_t choice = (random ? next_random(random) : number) % count;
    number /= count;
    variable->value = finite ? (int64_t)choice : numbers.items[choice];
    if (variable->leaf.op == TDB_EXPR_FEATURES && choice)
      features |= tdb_tested_features(&variable->leaf);
  }
  witness->scope.features = features ? with_implied_features(model, features) : 0;
}

static Witness *kept(const Model *model, const Witness *found) {
  Witness *witness = arena_copy(model->arena, found, sizeof *found);
  witness->variables.items =
      arena_copy(model->arena, found->variables.items, found->variables.count * sizeof(Variable));
  witness->variables.capacity = witness->variables.count;
  return witness;
}

typedef ARRAY(TdbExprId) Claims;

static bool all_hold(const Witness *witness, Claims claims) {
  FOR_EACH (const TdbExprId, claim, claims)
    if (!evaluate_expression(&witness->scope, *claim)) return false;
  return true;
}

// By its shape, since a forgotten expression's id goes to another.
static void put_shape(const Model *model, TdbExprId id, Buffer *key) {
  TdbExpr expr = expr_at(model, id);
  put_char(key, (char)expr.op);
  if (!expr_arity(expr.op)) {
    put_text(key, TEXT_OF_OBJECT(expr.a));
    put_text(key, TEXT_OF_OBJECT(expr.value));
  }
  const TdbExprId operands[] = {expr.a, expr.b, expr.c};
  for (unsigned i = 0; i < expr_arity(expr.op); i++) put_shape(model, operands[i], key);
}

static const Witness *search(const Model *model, Claims claims, TdbFeatures always_on) {
  // Checks search very often, so a search that finds nothing usually leaves nothing in the arena.
  Variable variable_room[16];
  int64_t constant_room[128], number_room[1024];
  Witness *witness = &(Witness){.scope = {.operand = operand_value, .fact = fact_value},
                                .variables = {variable_room, 0, COUNT_OF(variable_room)}};
  Numbers constants = {constant_room, 0, COUNT_OF(constant_room)};
  Numbers numbers = {number_room, 0, COUNT_OF(number_room)};
  FOR_EACH (const TdbExprId, claim, claims) collect_leaves(model, *claim, witness, &constants);

  uint64_t case_count = 1;
  FOR_EACH (const Variable, variable, witness->variables) {
    if (!finite_count(variable) && !numbers.count) add_telling_numbers(model, &numbers, constants);
    if (case_count <= MAX_CASES)
      case_count *= finite_count(variable) ? finite_count(variable) : numbers.count;
  }
  // Hundreds of patterns give one kind of number to one kind of operand.
  char key_room[4096];
  Buffer key = {.arena = model->arena, .bytes = key_room, .capacity = sizeof key_room};
  NameMap *fruitless = case_count > FEW_CASES ? model->expressions.fruitless : NULL;
  if (fruitless) {
    put_text(&key, TEXT_OF_OBJECT(always_on));
    FOR_EACH (const TdbExprId, claim, claims) put_shape(model, *claim, &key);
    if (name_map_find(fruitless, buffer_text(&key))) return NULL;
  }
  uint64_t state = 1;
  uint64_t *random = case_count > MAX_CASES ? &state : NULL;
  for (uint64_t number = 0; number < case_count && number < MAX_CASES; number++) {
    set_case(model, witness, numbers, number, random, always_on);
    witness->scope.expressions = model->expressions.nodes.items;
    if (is_possible(witness) && all_hold(witness, claims)) return kept(model, witness);
  }
  if (fruitless)
    *name_map_slot(model->arena, fruitless, copy_text(model->arena, buffer_text(&key))) = 1;
  return NULL;
}

// Whether it left any out.
static bool list_but_long_denials(const Model *model, TdbExprId claim, Claims *parts) {
  TdbExpr expr = expr_at(model, claim);
  bool is_long = model->expressions.tree_sizes.items[claim] > LONG_CLAIM;
  if (is_long && expr.op == TDB_EXPR_EQ && expr.b == EXPR_FALSE &&
      expr_at(model, expr.a).op == TDB_EXPR_EITHER)
    return true;
  if (is_long && expr.op == TDB_EXPR_BOTH) {
    bool has_left_out = list_but_long_denials(model, expr.a, parts);
    return list_but_long_denials(model, expr.b, parts) || has_left_out;
  }
  PUSH(model->arena, *parts, claim);
  return false;
}

static bool is_part_of(const Model *model, TdbExprId part, TdbExprId claim) {
  if (part == claim) return true;
  TdbExpr inner = expr_at(model, part), outer = expr_at(model, claim);
  if (inner.op == TDB_EXPR_BOTH)
    return is_part_of(model, inner.a, claim) && is_part_of(model, inner.b, claim);
  return outer.op == TDB_EXPR_BOTH &&
         (is_part_of(model, part, outer.a) || is_part_of(model, part, outer.b));
}

// As in "$n fits, and $n is $m, and $n does not fit", which is how most claims of a fault read.
static bool denies_a_part(const Model *model, TdbExprId part, TdbExprId claim) {
  TdbExpr expr = expr_at(model, part);
  if (expr.op == TDB_EXPR_BOTH)
    return denies_a_part(model, expr.a, claim) || denies_a_part(model, expr.b, claim);
  return expr.op == TDB_EXPR_EQ && expr.b == EXPR_FALSE && is_part_of(model, expr.a, claim);
}

// A rule applies where none of the earlier ones does, and those may be thousands. Most claims about
// it fail without their help.
const Witness *find_witness(const Model *model, TdbExprId claim, TdbFeatures always_on) {
  if (claim == EXPR_FALSE) return NULL;
  if (model->expressions.tree_sizes.items[claim] <= LONG_CLAIM &&
      denies_a_part(model, claim, claim))
    return NULL;
  TdbExprId room[16];
  Claims parts = {room, 0, COUNT_OF(room)};
  if (list_but_long_denials(model, claim, &parts) && !search(model, parts, always_on)) return NULL;
  return search(model, (Claims){&claim, 1, 1}, always_on);
}

const Witness *with_operand(const Model *model, const Witness *witness, unsigned operand,
                            int64_t value) {
  Witness *changed = kept(model, witness);
  TdbExpr leaf = {.op = TDB_EXPR_OPERAND, .a = (TdbExprId)operand};
  add_variable(model, changed, leaf)->value = value;
  return changed;
}

const ExprScope *scope_of_witness(const Model *model, const Witness *witness) {
  Witness *current = arena_copy(model->arena, witness, sizeof *witness);
  current->scope.expressions = model->expressions.nodes.items;
  return &current->scope;
}

int64_t evaluate_in_witness(const Model *model, const Witness *witness, TdbExprId id) {
  Witness current = *witness;
  current.scope.expressions = model->expressions.nodes.items;
  return evaluate_expression(&current.scope, id);
}

static void put_variable(Buffer *out, const Model *model, const Scope *scope,
                         const Witness *witness, const Variable *variable) {
  TdbExpr leaf = variable->leaf;
  if (leaf.op == TDB_EXPR_FEATURES) {
    int row = leaf.a * TDB_FEATURES_PER_WORD + __builtin_ctzll((uint64_t)leaf.value);
    const Feature *feature = &model->features.items[row];
    put_format(out, "%s is %s", record_name(feature->record),
               witness->scope.features & feature->bit ? "on" : "off");
    return;
  }
  const char *operand = bound_operand_name(model, scope, leaf.a);
  if (leaf.op == TDB_EXPR_OPERAND)
    put_string(out, operand);
  else if (is_about_operand((TdbFact)leaf.value))
    put_format(out, "(%s %s)", fact_name((TdbFact)leaf.value), operand);
  else
    put_string(out, fact_name((TdbFact)leaf.value));
  put_format(out, " is %" PRId64, variable->value);
}

const char *describe_witness(const Model *model, const Scope *scope, const Witness *witness) {
  Buffer out = {.arena = model->arena};
  for (uint32_t i = 0; i < witness->variables.count; i++) {
    if (i) put_string(&out, i + 1 == witness->variables.count ? " and " : ", ");
    put_variable(&out, model, scope, witness, &witness->variables.items[i]);
  }
  return buffer_string(&out);
}

const char *when_clause(const Model *model, const Scope *scope, const Witness *witness) {
  const char *inputs = describe_witness(model, scope, witness);
  return *inputs ? format_string(model->arena, " when %s", inputs) : "";
}

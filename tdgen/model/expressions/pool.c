// Makes, shares and folds expressions.
#include "support/expression.h"
#include "tdgen/model/model.h"

TdbExpr expr_at(const Model *model, TdbExprId id) { return model->expressions.nodes.items[id]; }

unsigned expr_arity(TdbExprOp op) {
  if (op < TDB_EXPR_ADD) return 0;
  if (op == TDB_EXPR_CTPOP || op == TDB_EXPR_CTLZ || op == TDB_EXPR_CTTZ) return 1;
  return op == TDB_EXPR_SELECT ? 3 : 2;
}

bool expr_is_constant(const Model *model, TdbExprId id, int64_t *value) {
  TdbExpr expr = expr_at(model, id);
  if (expr.op == TDB_EXPR_CONSTANT) *value = expr.value;
  return expr.op == TDB_EXPR_CONSTANT;
}

static uint32_t tree_size(const ExpressionPool *pool, TdbExpr expr) {
  const TdbExprId operands[] = {expr.a, expr.b, expr.c};
  uint64_t size = 1;
  for (unsigned i = 0; i < expr_arity(expr.op); i++) size += pool->tree_sizes.items[operands[i]];
  return size < UINT32_MAX ? (uint32_t)size : UINT32_MAX;
}

static ExprInputs inputs_of(const ExpressionPool *pool, TdbExpr expr) {
  ExprInputs inputs = {0};
  bool is_fact = expr.op == TDB_EXPR_FACT;
  if (is_fact) inputs.facts = 1U << expr.value;
  uint64_t operand = (uint64_t)1 << (expr.a < LAST_OPERAND_BIT ? expr.a : LAST_OPERAND_BIT);
  if (expr.op == TDB_EXPR_OPERAND) inputs.values = operand;
  if (expr.op == TDB_EXPR_OPERAND || (is_fact && is_about_operand((TdbFact)expr.value)))
    inputs.operands = operand;
  if (expr.op == TDB_EXPR_FEATURES) inputs.features = tdb_tested_features(&expr);
  const TdbExprId operands[] = {expr.a, expr.b, expr.c};
  for (unsigned i = 0; i < expr_arity(expr.op); i++) {
    ExprInputs inner = pool->inputs.items[operands[i]];
    inputs.operands |= inner.operands;
    inputs.values |= inner.values;
    inputs.facts |= inner.facts;
    inputs.features |= inner.features;
  }
  return inputs;
}

static bool same_expr(TdbExpr x, TdbExpr y) {
  return x.op == y.op && x.a == y.a && x.b == y.b && x.c == y.c && x.value == y.value;
}

static TdbExprId intern(Model *model, TdbExpr expr) {
  ExpressionPool *pool = &model->expressions;
  const uint64_t words[] = {(uint64_t)expr.op << 48 | (uint64_t)expr.a << 32 |
                                (uint64_t)expr.b << 16 | expr.c,
                            (uint64_t)expr.value};
  Text key = {(const char *)words, sizeof words};
  uint32_t known = name_map_find(&pool->ids, key);
  if (known && known <= pool->nodes.count && same_expr(pool->nodes.items[known - 1], expr))
    return (TdbExprId)(known - 1);

  if (pool->is_full) return EXPR_TRUE;
  pool->is_full = !fits_table(model, pool->nodes.count + 1, UINT16_MAX, "expressions", NULL);
  if (pool->is_full) return EXPR_TRUE;
  PUSH(model->arena, pool->tree_sizes, tree_size(pool, expr));
  ExprInputs inputs = inputs_of(pool, expr);
  PUSH(model->arena, pool->inputs, inputs);
  PUSH(model->arena, pool->nodes, expr);
  if (!known) key.bytes = arena_copy(model->arena, words, sizeof words);
  *name_map_slot(model->arena, &pool->ids, key) = pool->nodes.count;
  return (TdbExprId)(pool->nodes.count - 1);
}

void start_expressions(Model *model) {
  model->expressions.fruitless = NEW(model->arena, NameMap);
  constant_expr(model, 1);
  constant_expr(model, 0);
}

uint32_t expression_count(const Model *model) { return model->expressions.nodes.count; }

void forget_expressions(Model *model, uint32_t count) {
  ExpressionPool *pool = &model->expressions;
  pool->nodes.count = pool->tree_sizes.count = pool->inputs.count = count;
}

TdbExprId constant_expr(Model *model, int64_t value) {
  return intern(model, (TdbExpr){.op = TDB_EXPR_CONSTANT, .value = value});
}

TdbExprId operand_expr(Model *model, unsigned index) {
  return intern(model, (TdbExpr){.op = TDB_EXPR_OPERAND, .a = (TdbExprId)index});
}

TdbExprId fact_expr(Model *model, TdbFact fact, unsigned operand) {
  TdbExprId about = is_about_operand(fact) ? (TdbExprId)operand : 0;
  return intern(model, (TdbExpr){.op = TDB_EXPR_FACT, .a = about, .value = fact});
}

static TdbExprId feature_word_expr(Model *model, TdbFeatures features, TdbExprId word) {
  int64_t bits = (int64_t)(features >> word * TDB_FEATURES_PER_WORD);
  if (!bits) return EXPR_TRUE;
  return intern(model, (TdbExpr){.op = TDB_EXPR_FEATURES, .a = word, .value = bits});
}

TdbExprId features_expr(Model *model, TdbFeatures features) {
  TdbExprId low = feature_word_expr(model, features, 0);
  return both_expr(model, low, feature_word_expr(model, features, 1));
}

TdbExprId present_expr(Model *model, TdbExprId id) {
  return id ? id : intern(model, (TdbExpr){.op = TDB_EXPR_ADD, .a = EXPR_TRUE, .b = EXPR_FALSE});
}

static bool is_zero_or_one(const Model *model, TdbExprId id) {
  TdbExpr expr = expr_at(model, id);
  if (expr.op == TDB_EXPR_FACT) return fact_value_count((TdbFact)expr.value) == 2;
  return id == EXPR_TRUE || id == EXPR_FALSE || gives_truth(expr.op);
}

static TdbExprId truth_of(Model *model, TdbExprId id) {
  int64_t value;
  if (expr_is_constant(model, id, &value)) return value ? EXPR_TRUE : EXPR_FALSE;
  if (is_zero_or_one(model, id)) return id;
  return intern(model, (TdbExpr){.op = TDB_EXPR_NE, .a = id, .b = EXPR_FALSE});
}

static TdbExprId logical_expr(Model *model, TdbExprOp op, TdbExprId left, TdbExprId right) {
  bool decider = op == TDB_EXPR_EITHER;
  TdbExprId decided = decider ? EXPR_TRUE : EXPR_FALSE;
  int64_t value;
  if (expr_is_constant(model, left, &value))
    return !!value == decider ? decided : truth_of(model, right);
  if (expr_is_constant(model, right, &value))
    return !!value == decider ? decided : truth_of(model, left);
  if (left == right) return truth_of(model, left);

  TdbExpr a = expr_at(model, left), b = expr_at(model, right);
  if (op == TDB_EXPR_BOTH && a.op == TDB_EXPR_FEATURES && b.op == TDB_EXPR_FEATURES && a.a == b.a)
    return feature_word_expr(model, tdb_tested_features(&a) | tdb_tested_features(&b), a.a);
  return intern(model, (TdbExpr){.op = op, .a = left, .b = right});
}

static bool leaves_left_unchanged(TdbExprOp op, int64_t right) {
  switch (op) {
  case TDB_EXPR_ADD:
  case TDB_EXPR_SUB:
  case TDB_EXPR_OR:
  case TDB_EXPR_XOR:
  case TDB_EXPR_SHL:
  case TDB_EXPR_SRL:
  case TDB_EXPR_SRA:
  case TDB_EXPR_ROTR: return right == 0;
  case TDB_EXPR_MUL:
  case TDB_EXPR_SDIV:
  case TDB_EXPR_UDIV: return right == 1;
  case TDB_EXPR_AND: return right == -1;
  default: return false;
  }
}

TdbExprId operator_expr(Model *model, TdbExprOp op, TdbExprId left, TdbExprId right) {
  if (op == TDB_EXPR_BOTH || op == TDB_EXPR_EITHER) return logical_expr(model, op, left, right);
  if (expr_arity(op) == 1) right = EXPR_TRUE;
  int64_t a, b;
  if (expr_is_constant(model, right, &b)) {
    if (expr_is_constant(model, left, &a)) return constant_expr(model, apply_operator(op, a, b));
    if (leaves_left_unchanged(op, b)) return left;
    if (op == TDB_EXPR_UREM && b == 1) return EXPR_FALSE;
  }
  return intern(model, (TdbExpr){.op = op, .a = left, .b = right});
}

TdbExprId select_expr(Model *model, TdbExprId test, TdbExprId then, TdbExprId otherwise) {
  int64_t value;
  if (expr_is_constant(model, test, &value)) return value ? then : otherwise;
  if (then == otherwise) return then;
  return intern(model, (TdbExpr){.op = TDB_EXPR_SELECT, .a = test, .b = then, .c = otherwise});
}

TdbExprId both_expr(Model *model, TdbExprId a, TdbExprId b) {
  return logical_expr(model, TDB_EXPR_BOTH, a, b);
}

TdbExprId either_expr(Model *model, TdbExprId a, TdbExprId b) {
  return logical_expr(model, TDB_EXPR_EITHER, a, b);
}

TdbExprId not_expr(Model *model, TdbExprId a) {
  TdbExpr expr = expr_at(model, a);
  if (expr.op == TDB_EXPR_EQ && expr.b == EXPR_FALSE) return truth_of(model, expr.a);
  return operator_expr(model, TDB_EXPR_EQ, a, EXPR_FALSE);
}

TdbExprId among_expr(Model *model, TdbExprId subject, uint32_t values) {
  TdbExprId found = EXPR_FALSE;
  for (; values; values &= values - 1) {
    TdbExprId value = constant_expr(model, __builtin_ctz(values));
    found = either_expr(model, found, operator_expr(model, TDB_EXPR_EQ, subject, value));
  }
  return found;
}

TdbExprId fits_signed_expr(Model *model, TdbExprId number, unsigned bits) {
  if (bits >= 64) return EXPR_TRUE;
  int64_t half = (int64_t)1 << (bits - 1);
  TdbExprId biased = operator_expr(model, TDB_EXPR_ADD, number, constant_expr(model, half));
  return operator_expr(model, TDB_EXPR_ULE, biased, constant_expr(model, half - 1 + half));
}

TdbExprId fact_about_expr(Model *model, TdbFact fact, TdbExprId subject) {
  TdbExpr expr = expr_at(model, subject);
  if (expr.op == TDB_EXPR_OPERAND) return fact_expr(model, fact, expr.a);
  return constant_expr(model, fact == TDB_FACT_IS_IMMEDIATE || fact == TDB_FACT_SYMBOL_ALIGNMENT);
}

// Either the operands' new values, or the one operand that is a register.
typedef struct Replacement {
  const TdbExprId *operands;
  size_t count;
  unsigned register_operand;
  TdbRegister reg;
} Replacement;

static TdbExprId replace_leaf(Model *model, TdbExprId id, const Replacement *replacement) {
  TdbExpr expr = expr_at(model, id);
  bool is_fact = expr.op == TDB_EXPR_FACT && is_about_operand((TdbFact)expr.value);
  if (!is_fact && expr.op != TDB_EXPR_OPERAND) return id;
  if (replacement->reg && expr.a == replacement->register_operand)
    return is_fact ? EXPR_FALSE : constant_expr(model, replacement->reg);
  if (expr.a >= replacement->count) return id;
  TdbExprId value = replacement->operands[expr.a];
  return is_fact ? fact_about_expr(model, (TdbFact)expr.value, value) : value;
}

static bool is_touched(const Model *model, TdbExprId id, const Replacement *replacement) {
  ExprInputs inputs = expr_inputs(model, id);
  return replacement->reg ? expr_reads_operand(inputs, replacement->register_operand)
                          : inputs.operands && replacement->count;
}

static TdbExprId replace(Model *model, TdbExprId id, const Replacement *replacement) {
  if (!is_touched(model, id, replacement)) return id;
  TdbExpr expr = expr_at(model, id);
  if (!expr_arity(expr.op)) return replace_leaf(model, id, replacement);
  TdbExprId a = replace(model, expr.a, replacement);
  TdbExprId b = replace(model, expr.b, replacement);
  if (expr.op != TDB_EXPR_SELECT) return operator_expr(model, expr.op, a, b);
  return select_expr(model, a, b, replace(model, expr.c, replacement));
}

TdbExprId substitute_operands(Model *model, TdbExprId id, const TdbExprId *operands, size_t count) {
  return replace(model, id, &(Replacement){.operands = operands, .count = count});
}

TdbExprId assuming_register(Model *model, TdbExprId id, unsigned operand, TdbRegister reg) {
  return replace(model, id, &(Replacement){.register_operand = operand, .reg = reg});
}

ExprInputs expr_inputs(const Model *model, TdbExprId id) {
  return model->expressions.inputs.items[id];
}

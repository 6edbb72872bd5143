// The evaluator of table expressions. The engine, tdgen's checks and tdbackend/decoding.h share it,
// so they agree.
#ifndef TDBACKEND_TABLES_EVALUATE_H
#define TDBACKEND_TABLES_EVALUATE_H

#include "tdbackend/tables/expressions.h"

// Supplies the leaves. A user makes it the first member of a struct that holds what it needs.
typedef struct TdbExprScope TdbExprScope;
struct TdbExprScope {
  const TdbExpr *expressions;
  TdbFeatures features;
  int64_t (*operand)(const TdbExprScope *scope, unsigned index);
  int64_t (*fact)(const TdbExprScope *scope, TdbFact fact, unsigned operand);
};

enum { TDB_FEATURES_PER_WORD = 64 };

// Those that a TDB_EXPR_FEATURES asks for.
static inline TdbFeatures tdb_tested_features(const TdbExpr *test) {
  return (TdbFeatures)(uint64_t)test->value << (test->a ? TDB_FEATURES_PER_WORD : 0);
}

// For the operators from TDB_EXPR_ADD to TDB_EXPR_EITHER. A unary one ignores `right`.
static inline int64_t tdb_apply_operator(TdbExprOp op, int64_t left, int64_t right) {
  uint64_t a = (uint64_t)left, b = (uint64_t)right;
  switch (op) {
  case TDB_EXPR_ADD: return (int64_t)(a + b);
  case TDB_EXPR_SUB: return (int64_t)(a - b);
  case TDB_EXPR_MUL: return (int64_t)(a * b);
  case TDB_EXPR_SDIV: return right == -1 ? (int64_t)-a : right ? left / right : 0;
  case TDB_EXPR_UDIV: return b ? (int64_t)(a / b) : 0;
  case TDB_EXPR_UREM: return b ? (int64_t)(a % b) : 0;
  case TDB_EXPR_AND: return left & right;
  case TDB_EXPR_OR: return left | right;
  case TDB_EXPR_XOR: return left ^ right;
  case TDB_EXPR_SHL: return b < 64 ? (int64_t)(a << b) : 0;
  case TDB_EXPR_SRL: return b < 64 ? (int64_t)(a >> b) : 0;
  case TDB_EXPR_SRA: return left >> (b < 64 ? b : 63);
  case TDB_EXPR_ROTR: return (int64_t)(a >> b % 64 | a << -b % 64);
  case TDB_EXPR_CTPOP: return __builtin_popcountll(a);
  case TDB_EXPR_CTLZ: return a ? __builtin_clzll(a) : 64;
  case TDB_EXPR_CTTZ: return a ? __builtin_ctzll(a) : 64;
  case TDB_EXPR_EQ: return left == right;
  case TDB_EXPR_NE: return left != right;
  case TDB_EXPR_LT: return left < right;
  case TDB_EXPR_LE: return left <= right;
  case TDB_EXPR_ULT: return a < b;
  case TDB_EXPR_ULE: return a <= b;
  case TDB_EXPR_BOTH: return left && right;
  case TDB_EXPR_EITHER: return left || right;
  default: return 0;
  }
}

static inline int64_t tdb_evaluate(const TdbExprScope *scope, TdbExprId id);

// Half of all nodes are leaves, which are not worth a call.
static inline int64_t tdb_evaluate_argument(const TdbExprScope *scope, TdbExprId id) {
  const TdbExpr *expr = &scope->expressions[id];
  if (expr->op == TDB_EXPR_CONSTANT) return expr->value;
  if (expr->op == TDB_EXPR_OPERAND) return scope->operand(scope, expr->a);
  return tdb_evaluate(scope, id);
}

static inline int64_t tdb_evaluate(const TdbExprScope *scope, TdbExprId id) {
  const TdbExpr *expr = &scope->expressions[id];
  while (expr->op == TDB_EXPR_SELECT)
    expr = &scope->expressions[tdb_evaluate_argument(scope, expr->a) ? expr->b : expr->c];
  switch (expr->op) {
  case TDB_EXPR_CONSTANT: return expr->value;
  case TDB_EXPR_OPERAND: return scope->operand(scope, expr->a);
  case TDB_EXPR_FACT: return scope->fact(scope, (TdbFact)expr->value, expr->a);
  case TDB_EXPR_FEATURES: return !(tdb_tested_features(expr) & ~scope->features);
  case TDB_EXPR_BOTH:
    return tdb_evaluate_argument(scope, expr->a) && tdb_evaluate_argument(scope, expr->b);
  case TDB_EXPR_EITHER:
    return tdb_evaluate_argument(scope, expr->a) || tdb_evaluate_argument(scope, expr->b);
  default: break;
  }
  int64_t first = tdb_evaluate_argument(scope, expr->a),
          second = tdb_evaluate_argument(scope, expr->b);
  return expr->op == TDB_EXPR_EQ ? first == second : tdb_apply_operator(expr->op, first, second);
}

// A scope whose operands are plain numbers. Of the facts it knows which of them stand for
// immediates and for symbols, by a bit for each, and the others are 0.
typedef struct TdbNumberScope {
  TdbExprScope scope;
  const int64_t *numbers;
  uint32_t immediates, symbols;
} TdbNumberScope;

static inline int64_t tdb_number_at(const TdbExprScope *scope, unsigned index) {
  return ((const TdbNumberScope *)scope)->numbers[index];
}

static inline int64_t tdb_fact_about_number(const TdbExprScope *scope, TdbFact fact,
                                            unsigned index) {
  const TdbNumberScope *own = (const TdbNumberScope *)scope;
  uint32_t holders = fact == TDB_FACT_IS_IMMEDIATE ? own->immediates
                     : fact == TDB_FACT_IS_SYMBOL  ? own->symbols
                                                   : 0;
  return index < 32 && holders >> index & 1;
}

static inline TdbNumberScope tdb_number_scope(const TdbExpr *expressions, const int64_t *numbers) {
  TdbNumberScope scope = {
      {expressions, 0, tdb_number_at, tdb_fact_about_number}, numbers, UINT32_MAX, 0};
  return scope;
}

#endif

#include "support/expression.h"

int64_t apply_operator(TdbExprOp op, int64_t left, int64_t right) {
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

// Half of all nodes are leaves, which are not worth a call.
static inline int64_t value_of(const ExprScope *scope, TdbExprId id) {
  const TdbExpr *expr = &scope->expressions[id];
  if (expr->op == TDB_EXPR_CONSTANT) return expr->value;
  if (expr->op == TDB_EXPR_OPERAND) return scope->operand(scope, expr->a);
  return evaluate_expression(scope, id);
}

int64_t evaluate_expression(const ExprScope *scope, TdbExprId id) {
  const TdbExpr *expr = &scope->expressions[id];
  while (expr->op == TDB_EXPR_SELECT)
    expr = &scope->expressions[value_of(scope, expr->a) ? expr->b : expr->c];
  switch (expr->op) {
  case TDB_EXPR_CONSTANT: return expr->value;
  case TDB_EXPR_OPERAND: return scope->operand(scope, expr->a);
  case TDB_EXPR_FACT: return scope->fact(scope, (TdbFact)expr->value, expr->a);
  case TDB_EXPR_FEATURES: return !(tested_features(expr) & ~scope->features);
  case TDB_EXPR_BOTH: return value_of(scope, expr->a) && value_of(scope, expr->b);
  case TDB_EXPR_EITHER: return value_of(scope, expr->a) || value_of(scope, expr->b);
  default: break;
  }
  int64_t first = value_of(scope, expr->a), second = value_of(scope, expr->b);
  return expr->op == TDB_EXPR_EQ ? first == second : apply_operator(expr->op, first, second);
}

static int64_t number_at(const ExprScope *scope, unsigned index) {
  return ((const NumberScope *)scope)->numbers[index];
}

static int64_t fact_about_number(const ExprScope *scope, TdbFact fact, unsigned index) {
  const NumberScope *own = (const NumberScope *)scope;
  uint32_t holders = fact == TDB_FACT_IS_IMMEDIATE ? own->immediates
                     : fact == TDB_FACT_IS_SYMBOL  ? own->symbols
                                                   : 0;
  return index < 32 && holders >> index & 1;
}

NumberScope number_scope(const TdbExpr *expressions, const int64_t *numbers) {
  return (NumberScope){
      {.expressions = expressions, .operand = number_at, .fact = fact_about_number},
      numbers,
      .immediates = UINT32_MAX};
}

// The evaluator of table expressions. The engine and tdgen's checks share it, so they agree.
#ifndef SUPPORT_EXPRESSION_H
#define SUPPORT_EXPRESSION_H

#include <stdbool.h>

#include "tdbackend/tables/expressions.h"

// Supplies the leaves. A user makes it the first member of a struct that holds what it needs.
typedef struct ExprScope ExprScope;
struct ExprScope {
  const TdbExpr *expressions;
  TdbFeatures features;
  int64_t (*operand)(const ExprScope *scope, unsigned index);
  int64_t (*fact)(const ExprScope *scope, TdbFact fact, unsigned operand);
};

static inline bool is_about_operand(TdbFact fact) { return fact >= TDB_FIRST_OPERAND_FACT; }

enum { FEATURES_PER_WORD = 64 };

// Those that a TDB_EXPR_FEATURES asks for.
static inline TdbFeatures tested_features(const TdbExpr *test) {
  return (TdbFeatures)(uint64_t)test->value << (test->a ? FEATURES_PER_WORD : 0);
}

// A scope whose operands are plain numbers. Of the facts it knows which of them stand for
// immediates and for symbols, by a bit for each, and the others are 0.
typedef struct NumberScope {
  ExprScope scope;
  const int64_t *numbers;
  uint32_t immediates, symbols;
} NumberScope;

NumberScope number_scope(const TdbExpr *expressions, const int64_t *numbers);

// For the operators from TDB_EXPR_ADD to TDB_EXPR_EITHER. A unary one ignores `right`.
int64_t apply_operator(TdbExprOp op, int64_t left, int64_t right);
int64_t evaluate_expression(const ExprScope *scope, TdbExprId id);

#endif

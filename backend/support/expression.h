// The evaluator of tdbackend/tables/evaluate.h, compiled once for all its callers.
#ifndef SUPPORT_EXPRESSION_H
#define SUPPORT_EXPRESSION_H

#include <stdbool.h>

#include "tdbackend/tables/evaluate.h"

typedef TdbExprScope ExprScope;
typedef TdbNumberScope NumberScope;

static inline bool is_about_operand(TdbFact fact) { return fact >= TDB_FIRST_OPERAND_FACT; }

static inline NumberScope number_scope(const TdbExpr *expressions, const int64_t *numbers) {
  return tdb_number_scope(expressions, numbers);
}

int64_t apply_operator(TdbExprOp op, int64_t left, int64_t right);
int64_t evaluate_expression(const ExprScope *scope, TdbExprId id);

#endif

#include "support/expression.h"

int64_t apply_operator(TdbExprOp op, int64_t left, int64_t right) {
  return tdb_apply_operator(op, left, right);
}

int64_t evaluate_expression(const ExprScope *scope, TdbExprId id) {
  return tdb_evaluate(scope, id);
}

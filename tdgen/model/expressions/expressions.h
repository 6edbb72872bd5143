// The compiler of the description's integer expressions.
//
// Expressions are shared: two are the same exactly if their ids are. Constants are folded.
#ifndef TDGEN_MODEL_EXPRESSIONS_EXPRESSIONS_H
#define TDGEN_MODEL_EXPRESSIONS_EXPRESSIONS_H

#include "support/expression.h"
#include "support/name_map.h"
#include "tdgen/model/expressions/scope.h"

enum { EXPR_TRUE = 0, EXPR_FALSE = 1 }; // the constants 1 and 0

// In ExprInputs, this operand stands for all later ones too.
enum { LAST_OPERAND_BIT = 63 };

typedef struct ExprInputs {
  uint64_t operands;    // bit n: it reads bound operand n or a fact about it
  uint64_t values;      // the same, without the facts
  uint32_t facts;       // a bit for each TdbFact
  TdbFeatures features; // those that it tests
} ExprInputs;

typedef struct ExpressionPool {
  ARRAY(TdbExpr) nodes;  // each after its operands
  IndexArray tree_sizes; // how many nodes evaluating each can visit
  ARRAY(ExprInputs) inputs;
  NameMap ids; // may hold forgotten ones
  bool is_full;
  NameMap *fruitless; // the claims for which find_witness has found no case
} ExpressionPool;

void start_expressions(Model *model);

// For work whose expressions must not reach the tables: forgets those made since the count was
// taken.
uint32_t expression_count(const Model *model);
void forget_expressions(Model *model, uint32_t count);

// From the description. A fault is reported at the scope's owner, and gives EXPR_TRUE.

TdbExprId compile_expression(Model *model, const Scope *scope, const Value *value);
// An argument of a dag, which may be a bare $name.
TdbExprId compile_argument(Model *model, const Scope *scope, const Value *dag, uint32_t index);
// EXPR_TRUE for `?` and for null.
TdbExprId compile_guard(Model *model, const Scope *scope, const Value *value);
// All of the list in the field `Predicates` of `record`.
TdbExprId compile_predicates(Model *model, const Scope *scope, const Record *record);
// A Formula, SDNodeXForm, Predicate or ImmLeaf, with `x` for its one parameter.
TdbExprId compile_application(Model *model, const Record *owner, const Record *function,
                              TdbExprId x);

// Piece by piece

// Expressions are numbered as they are made, and C compilers evaluate arguments in different
// orders. So no two arguments of one call may make any.
TdbExprId constant_expr(Model *model, int64_t value);
TdbExprId operand_expr(Model *model, unsigned index);
TdbExprId fact_expr(Model *model, TdbFact fact, unsigned operand);
// About an operand, or about a computed number, of which every such fact is known.
TdbExprId fact_about_expr(Model *model, TdbFact fact, TdbExprId subject);
TdbExprId features_expr(Model *model, TdbFeatures features);
static inline bool gives_truth(TdbExprOp op) {
  return op == TDB_EXPR_FEATURES || (op >= TDB_EXPR_EQ && op <= TDB_EXPR_EITHER);
}

// For the operators from TDB_EXPR_ADD to TDB_EXPR_EITHER. A unary one ignores `right`.
TdbExprId operator_expr(Model *model, TdbExprOp op, TdbExprId left, TdbExprId right);
TdbExprId select_expr(Model *model, TdbExprId test, TdbExprId then, TdbExprId otherwise);
TdbExprId both_expr(Model *model, TdbExprId a, TdbExprId b);
TdbExprId either_expr(Model *model, TdbExprId a, TdbExprId b);
TdbExprId not_expr(Model *model, TdbExprId a);
// Whether it is one of the numbers below 32 whose bits are set in `values`.
TdbExprId among_expr(Model *model, TdbExprId subject, uint32_t values);
// Whether it is a number of that many bits, sign-extended, as the engine keeps constants.
TdbExprId fits_signed_expr(Model *model, TdbExprId number, unsigned bits);
// The same value under an id other than 0, for the fields in which 0 means none.
TdbExprId present_expr(Model *model, TdbExprId id);
// The same with `operands[n]` for bound operand n. Operands from `count` on stay.
TdbExprId substitute_operands(Model *model, TdbExprId id, const TdbExprId *operands, size_t count);
// The same where the bound operand is that physical register.
TdbExprId assuming_register(Model *model, TdbExprId id, unsigned operand, TdbRegister reg);

// Looking at one. To evaluate it, give evaluate_expression `model->expressions.nodes.items`.

TdbExpr expr_at(const Model *model, TdbExprId id);
// How many of `a`, `b` and `c` are expressions.
unsigned expr_arity(TdbExprOp op);
bool expr_is_constant(const Model *model, TdbExprId id, int64_t *value);

enum { FACT_COUNT = TDB_FACT_SIGNIFICANT_BITS + 1 };

ExprInputs expr_inputs(const Model *model, TdbExprId id);

static inline bool expr_reads_operand(ExprInputs inputs, unsigned index) {
  return inputs.operands >> (index < LAST_OPERAND_BIT ? index : LAST_OPERAND_BIT) & 1;
}

// The def's name, and how many values the fact has: 0 if they are not finite.
const char *fact_name(TdbFact fact);
unsigned fact_value_count(TdbFact fact);
// The def that spells an operator from TDB_EXPR_ADD on.
const char *operator_name(TdbExprOp op);

// In the description's notation: "(setult $x, 4096)". The scope names the operands; without one,
// or where it has no name, they are $0, $1 and so on.
const char *expr_to_string(const Model *model, const Scope *scope, TdbExprId id);

#endif

// The search for a case in which an expression holds. Checks ask for the case that would be a
// fault, such as `premise && !conclusion`, so that what they report can really happen.
#ifndef TDGEN_MODEL_EXPRESSIONS_WITNESS_H
#define TDGEN_MODEL_EXPRESSIONS_WITNESS_H

#include "tdgen/model/expressions/expressions.h"

typedef struct Witness Witness;

// Tries the features, closed under implication, and the values of finite facts. For operands and
// other facts it tries edge values and the neighbours of the expression's constants, so it may miss
// a case. The features in `always_on` are on in every case. Null if it finds none.
const Witness *find_witness(const Model *model, TdbExprId claim, TdbFeatures always_on);

// Inputs that the claim does not read count as 0.
const Witness *with_operand(const Model *model, const Witness *witness, unsigned operand,
                            int64_t value);
// It lasts until the next expression is made.
const ExprScope *scope_of_witness(const Model *model, const Witness *witness);

int64_t evaluate_in_witness(const Model *model, const Witness *witness, TdbExprId id);

// "$imm is 4096, code_model is 1 and FeatureLSE is off"; "" if the claim is a constant.
const char *describe_witness(const Model *model, const Scope *scope, const Witness *witness);
// The same after " when ", or "".
const char *when_clause(const Model *model, const Scope *scope, const Witness *witness);

#endif

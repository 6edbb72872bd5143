#include "tdgen/syntax/operators.h"

const BangOperator BANG_OPERATORS[BANGS_END] = {
#define OPERATOR(constant, spelling, fewest, most) [BANG_##constant] = {spelling, fewest, most},
#include "tdgen/syntax/operators.def"
#undef OPERATOR
};

// Integer operations on constants, which are sign-extended from their size or to it.
#ifndef PASSES_GENERIC_REWRITE_FOLD_H
#define PASSES_GENERIC_REWRITE_FOLD_H

#include "tdbackend/tables/instructions.h"

// False if the result is undefined, or is wider than 64 bits and may not fit. Only the low `bits`
// of the result count.
bool fold_unary(TdbOpcode opcode, unsigned bits, int64_t value, int64_t *result);
bool fold_binary(TdbOpcode opcode, unsigned bits, int64_t left, int64_t right, int64_t *result);

bool fold_compare(TdbCondition condition, int64_t left, int64_t right);

#endif

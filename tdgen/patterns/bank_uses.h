// What the patterns and the copies say of the banks.
#ifndef TDGEN_PATTERNS_BANK_USES_H
#define TDGEN_PATTERNS_BANK_USES_H

#include "tdgen/patterns/patterns.h"

// The banks in which the patterns for an operation take each operand. Its first_row is 0.
TdbRoot banks_of_operation(const Model *model, TdbOpcode opcode);

// That of the cheapest Copy or copy_to_bank pattern; TDB_NO_COPY if there is neither.
uint8_t bank_copy_cost(const Model *model, TdbBank to, TdbBank from);

#endif

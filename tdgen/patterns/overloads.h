// What the patterns say of each overload of an intrinsic.
#ifndef TDGEN_PATTERNS_OVERLOADS_H
#define TDGEN_PATTERNS_OVERLOADS_H

#include "tdgen/model/model.h"
#include "tdgen/patterns/patterns.h"

// After the patterns are sorted.
void list_overload_patterns(Model *model);

// Those that have it at their root, the best first.
static inline PatternList patterns_of_overload(const Model *model, const Overload *overload) {
  return model->patterns->by_overload[overload->id];
}

// Whether the features admit one of them.
TdbExprId overload_availability(Model *model, const Overload *overload);
// In which they take that operand, counting the results first. 0 for an immediate.
TdbBankSet banks_of_overload_operand(const Model *model, const Overload *overload, unsigned index);

#endif

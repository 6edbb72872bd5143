// What a call of an intrinsic does on the wanted side of a rule.
#ifndef TDGEN_SEMANTICS_RULES_INTRINSICS_H
#define TDGEN_SEMANTICS_RULES_INTRINSICS_H

#include "tdgen/patterns/patterns.h"
#include "tdgen/semantics/meanings/intrinsics.h"
#include "tdgen/semantics/rules/side.h"

// Whether the pattern says what the intrinsic at its root means.
bool defines_intrinsic(const Model *model, const Pattern *pattern);
// Fills in the results, unless the case is over.
void run_intrinsic(Side *wanted, IntrinsicCall *call);

#endif

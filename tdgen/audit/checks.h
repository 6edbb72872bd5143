// The checks that LLVM's descriptions give enough facts for.
#ifndef TDGEN_AUDIT_CHECKS_H
#define TDGEN_AUDIT_CHECKS_H

#include "tdgen/check/check.h"

// Runs them, with findings as warnings, and then names the checks that could not run.
void run_audit(Model *model);

CheckFunction audit_expansion_class;
CheckFunction audit_expansion_effects;
CheckFunction audit_pattern_shadowed;
CheckFunction audit_convention_gap;

// The checks of encodings need this first.
Reader prepare_encoding_checks;
CheckFunction audit_encoding_size;
CheckFunction audit_encoding_unset;
CheckFunction audit_encoding_operand;
CheckFunction audit_decode_conflict;

#endif

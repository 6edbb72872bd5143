// LLVM's dialect of Target.td, which only this folder knows. It keeps C++ where tdgen's has
// expressions, so the model gets only its registers, instructions, expansions and bits.
#ifndef TDGEN_AUDIT_DIALECT_H
#define TDGEN_AUDIT_DIALECT_H

#include "tdgen/model/dialect.h"

extern const Dialect AUDITED_DIALECT;

// Whether the Target is written in it.
bool is_audited(const Record *target);

#endif

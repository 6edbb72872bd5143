// What can be told of the calling conventions in one of LLVM's descriptions without their C++.
#ifndef TDGEN_AUDIT_CONVENTIONS_H
#define TDGEN_AUDIT_CONVENTIONS_H

#include "tdgen/model/value_types.h"

// Types that an action gives registers to, and that no later action places, in a convention that
// passes other arguments on the stack.
typedef struct LlvmConventionGap {
  const Record *convention; // the one in which the action stands
  const Record *entry;      // where the assignment starts
  ValueList registers;
  ARRAY(const ValueType *) types;
} LlvmConventionGap;

typedef ARRAY(LlvmConventionGap) LlvmConventionGaps;

// A test of the subtarget may go either way, and custom code is taken to place what it is given, so
// a gap is one on every subtarget.
LlvmConventionGaps find_llvm_convention_gaps(const Model *model);

#endif

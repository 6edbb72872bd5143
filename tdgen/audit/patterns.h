// What can be told of the patterns in one of LLVM's descriptions without their C++.
#ifndef TDGEN_AUDIT_PATTERNS_H
#define TDGEN_AUDIT_PATTERNS_H

#include "tdgen/model/fields.h"

// Patterns that say again what an earlier one says, up to the names of operands and the order of
// predicates. One entry stands for all that one line repeats, as a defm does.
typedef struct RepeatedPatterns {
  const Record *repeat;     // the first of them
  Location at, original_at; // the outermost lines in which it and the original differ
  const Value *source;
  uint32_t count;
} RepeatedPatterns;

typedef ARRAY(RepeatedPatterns) RepeatedPatternsArray;

RepeatedPatternsArray find_repeated_llvm_patterns(const Model *model);

#endif

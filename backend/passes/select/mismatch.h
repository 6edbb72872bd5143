// Says, in the description's words, why patterns do not match.
#ifndef PASSES_SELECT_MISMATCH_H
#define PASSES_SELECT_MISMATCH_H

#include "mir/legality.h"
#include "passes/select/matcher.h"

// The attempt that came furthest.
typedef struct Mismatch {
  const TdbPattern *pattern; // null if there was none to try
  const char *reason;        // null if it matches
  unsigned progress;
} Mismatch;

// Tries the patterns for the root that concern `record`, or all of them if that is null.
Mismatch find_mismatch(const Matcher *matcher, const char *record);

// The first that concerns `record` and has the operation as its root, or null.
const TdbPattern *pattern_for_lowered(const TdbTarget *target, const LoweredOperation *lowered,
                                      const char *record);

// Whether the record is the pattern's own, or an instruction that the pattern's recipe emits.
bool pattern_names(const TdbTarget *target, const TdbPattern *pattern, const char *record);

// "ADDWri (Integer.td:30)", or "Pat with SUBWri (Integer.td:41)".
const char *describe_pattern(const Function *function, const TdbPattern *pattern);

#endif

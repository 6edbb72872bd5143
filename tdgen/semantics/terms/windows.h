// Gives one form to truths that differ only in which bits of which variables they read.
#ifndef TDGEN_SEMANTICS_TERMS_WINDOWS_H
#define TDGEN_SEMANTICS_TERMS_WINDOWS_H

#include "tdgen/semantics/terms/assignments.h"

// Adjacent bits of a variable that a truth reads, and the variable that stands for them.
typedef struct Window {
  const Term *variable, *stand_in;
  unsigned offset, end;
} Window;

typedef ARRAY(Window) Windows;

// A truth over stand-ins alone, which can hold exactly if this one can. Fills in `windows`.
const Term *over_windows(Terms *terms, Arena *arena, const Term *truth, Windows *windows);
// From values of the stand-ins, those of the variables. Bits outside every window are zeros.
const Assignment *assignment_behind(Terms *terms, Arena *arena, Windows windows,
                                    const Assignment *values);

#endif

// Whether two memory accesses can touch the same bytes.
#ifndef MIR_OVERLAP_H
#define MIR_OVERLAP_H

#include "mir/function.h"

// False only for a G_LOAD or a G_STORE on each side, at different offsets from one address or in
// different locals, and where one of the two reads what never changes.
bool may_overlap(const Function *function, const Instr *a, const Instr *b);

#endif

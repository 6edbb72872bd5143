// The rules that machine IR keeps between passes. docs/mir.md lists them.
#ifndef MIR_VERIFIER_VERIFIER_H
#define MIR_VERIFIER_VERIFIER_H

#include "mir/function.h"

// Fails the compilation at the first broken rule. `after` names the pass that has just run, or is
// null for a function as its author wrote it.
void verify_function(Function *function, const char *after);
// The rules that one instruction can break alone.
void verify_instr(Function *function, const Instr *instr);

#endif

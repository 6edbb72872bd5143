// -d: the files that a run read, as a rule for make and ninja.
#ifndef TDGEN_EMIT_DEPENDENCIES_H
#define TDGEN_EMIT_DEPENDENCIES_H

#include "tdgen/syntax/sources.h"

// The rule names each included file once, in order of name. As with llvm-tblgen, the top file is
// left to the rule that runs the command.
void put_dependency_rule(Buffer *buffer, const char *target, const Sources *sources);

#endif

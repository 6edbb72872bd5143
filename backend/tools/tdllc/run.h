// tdllc -jit: running a program in this process.
#ifndef TOOLS_TDLLC_RUN_H
#define TOOLS_TDLLC_RUN_H

#include "mir/module.h"

// Calls the object's `main` with the module's source name and then `arguments`, which end with
// null, and gives its status. The program stays loaded, and its destructors run when the process
// exits. One that cannot start fails the module's compilation.
int run_program(Module *module, Text object, char *const *arguments);

#endif

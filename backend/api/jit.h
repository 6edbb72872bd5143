// Adding a module in steps, for tdllc, which looks for `main` before any code runs.
#ifndef API_JIT_H
#define API_JIT_H

#include "loader/resident.h"
#include "tdbackend/jit.h"

// As tdb_add_object, but no constructor runs. Errors call the object by `name`.
TdbModule *load_module(TdbJit *jit, const char *name, Text object);
void construct_module(TdbModule *module, MainArguments arguments);
// Runs its destructors, and leaves it loaded.
void destruct_module(TdbModule *module);

// Fails the compilation unless the target's code can run in this process.
void require_running_target(Module *module, const TdbTarget *target);

#endif

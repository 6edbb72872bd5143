// Running code in this process.
//
//   TdbJit *jit = tdb_new_jit(tdb_running_target(tdb_targets), NULL, NULL);
//   TdbOptions options = tdb_jit_options(jit);
//   if (!tdb_add_result(jit, tdb_compile_ir(&options, text, size)))
//     fputs(tdb_jit_error(jit), stderr);
//   int (*square)(int) = (int (*)(int))tdb_jit_function(jit, "square");
//   ...
//   tdb_free_jit(jit);
//
// One JIT belongs to one thread at a time, and any thread may run its code. Its memory is never
// writable and executable at once.
#ifndef TDBACKEND_JIT_H
#define TDBACKEND_JIT_H

#include "tdbackend/compile.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct TdbJit TdbJit;
typedef struct TdbModule TdbModule;

// Cast it to the function's own type before the call.
typedef void TdbFunction(void);

// The address of a function or a variable that no module defines, or null. dlsym is such a
// function, with a library's handle as its context.
typedef void *TdbResolver(void *context, const char *name);

// The one of `targets`, a list that ends with null, whose ObjectFormat fits this process's own ELF
// header. Null if there is none, or no memory to find it.
const TdbTarget *tdb_running_target(const TdbTarget *const *targets);

// `resolve` may be null. Gives null without memory, which every function here accepts. A target
// that is null or another machine's is reported when a module is added.
TdbJit *tdb_new_jit(const TdbTarget *target, TdbResolver *resolve, void *context);
// Frees its modules too, the newest first.
void tdb_free_jit(TdbJit *jit);

// For tdb_compile_ir, tdb_new_builder and their kin: an object whose code reaches any address.
TdbOptions tdb_jit_options(const TdbJit *jit);

// Loads a relocatable ELF object, which is not used after the call, and runs its constructors. A
// name that it lacks or defines only weakly is looked up in the earlier modules, the newest first.
// One that it still lacks goes to the resolver. Null on failure, which leaves the JIT as it was.
TdbModule *tdb_add_object(TdbJit *jit, const char *object, size_t size);
// The same for a compilation's output. Its error becomes the JIT's. It releases the result.
TdbModule *tdb_add_result(TdbJit *jit, TdbResult result);

// Runs its destructors, and frees its memory. False, and nothing is done, while another module uses
// one of its symbols. A null module is freed already.
bool tdb_free_module(TdbJit *jit, TdbModule *module);

// The newest definition of a global name, or null. A thread-local is the calling thread's.
TdbFunction *tdb_jit_function(TdbJit *jit, const char *name);
void *tdb_jit_variable(TdbJit *jit, const char *name);

// Why the last call that failed did so, in whole lines; or null. It lasts until the next failure.
const char *tdb_jit_error(const TdbJit *jit);

#ifdef __cplusplus
}
#endif

#endif

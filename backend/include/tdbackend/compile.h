// Compiling LLVM IR or MIR text to assembly or to an object file.
//
// The library has no global state, so any number of threads may compile at once. It neither prints
// nor exits: every failure, lack of memory included, comes back in the result.
#ifndef TDBACKEND_COMPILE_H
#define TDBACKEND_COMPILE_H

#include <stddef.h>

#include "tdbackend/tables.h"

#ifdef __cplusplus
extern "C" {
#endif

// The targets that the library was built with, then null.
extern const TdbTarget *const tdb_targets[];

// The one of `targets`, a list that ends with null, that serves the triple, which may be
// whole or its first part alone. Null if there is none.
const TdbTarget *tdb_find_target(const TdbTarget *const *targets, const char *triple);

// Only `target` must be set. The strings are the values of the tdllc options that are named beside
// them, and null leaves the default.
typedef struct TdbOptions {
  const TdbTarget *target;
  const char *cpu;              // -mcpu
  const char *features;         // -mattr
  const char *relocation_model; // -relocation-model
  const char *code_model;       // -code-model
  bool skip_optimizations;      // -O0
  bool verify;                  // -verify-machineinstrs
  const char *run_pass;         // -run-pass
  const char *start_after;      // -start-after
  const char *stop_after;       // -stop-after
  const char *source_name;      // what an error calls the input
  const char *triple;           // -mtriple, of which only the system and the environment count
  const char *abi;              // -target-abi
  const char *frame_pointer;    // -frame-pointer
  bool function_sections;       // -function-sections
  bool data_sections;           // -data-sections
  bool writes_object;           // -filetype=obj
  bool is_for_jit; // what the module does not define may lie at any distance; see jit.h
} TdbOptions;

// Exactly one of `output` and `error` is set. Both end with a zero byte.
typedef struct TdbResult {
  const char *output; // assembly or an ELF file; or MIR if the options stop the passes early
  size_t output_size;
  const char *error; // "name:line:column: error: text", the source line and a caret
} TdbResult;

// The text need not end with a zero byte, and is not used after the call.
TdbResult tdb_compile_ir(const TdbOptions *options, const char *text, size_t size);
TdbResult tdb_compile_mir(const TdbOptions *options, const char *text, size_t size);

// Assembly to an ELF object, whatever `writes_object` says. Of the options, only the target, its
// processor, features and triple, the relocation model and the source's name count. The error lists
// every fault in the text. No file is read, so .include and .incbin are refused.
TdbResult tdb_assemble(const TdbOptions *options, const char *text, size_t size);

// Frees the result's text and zeroes the result.
void tdb_release(TdbResult *result);

#ifdef __cplusplus
}
#endif

#endif

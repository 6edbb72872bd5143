// Any IR text gives an error, or assembly whose every stage passes the verifier.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tdbackend/compile.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void compile(const TdbOptions *options, const char *text, size_t size) {
  TdbResult result = tdb_compile_ir(options, text, size);
  TdbOptions verified = *options;
  verified.verify = true;
  TdbResult second = result.output ? tdb_compile_ir(&verified, text, size) : (TdbResult){0};
  if (second.error) {
    fputs(second.error, stderr);
    abort();
  }
  tdb_release(&second);
  tdb_release(&result);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  for (const TdbTarget *const *target = tdb_targets; *target; target++) {
    TdbOptions options = {.target = *target, .skip_optimizations = size % 4 == 0};
    if (size % 3 == 0) options.relocation_model = "pic";
    compile(&options, (const char *)data, size);
  }
  return 0;
}

// Any MIR text gives output or an error, and whatever the printer writes can be read again.
#include <stdlib.h>
#include <string.h>

#include "tdbackend/compile.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static bool reads_and_prints(const TdbTarget *target, const char *text, size_t size) {
  TdbOptions options = {.target = target, .run_pass = "none"};
  TdbResult first = tdb_compile_mir(&options, text, size);
  bool is_read = first.output;
  if (is_read) {
    TdbResult second = tdb_compile_mir(&options, first.output, first.output_size);
    if (second.error) abort();
    tdb_release(&second);
  }
  tdb_release(&first);
  return is_read;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  // A function is refused by the passes of other stages, so each stage gets a turn.
  static const char *const STARTS[] = {"irtranslator",       "legalizer",     "regbankselect",
                                       "instruction-select", "finalize-isel", "regalloc"};
  const char *text = (const char *)data;
  for (const TdbTarget *const *target = tdb_targets; *target; target++) {
    if (!reads_and_prints(*target, text, size)) continue;
    for (size_t i = 0; i < sizeof STARTS / sizeof *STARTS; i++) {
      TdbOptions options = {.target = *target, .start_after = STARTS[i]};
      TdbResult result = tdb_compile_mir(&options, text, size);
      tdb_release(&result);
    }
  }
  return 0;
}

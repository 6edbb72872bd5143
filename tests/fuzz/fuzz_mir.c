// Any MIR text gives output or an error, and whatever the printer writes can be read again.
#include <stdlib.h>
#include <string.h>

#include "tdbackend/compile.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// The pass that the printed function has last been through, as its keys tell.
static const char *last_pass(const char *printed) {
  static const char *const KEYS_AND_PASSES[][2] = {
      {"\nnoVRegs:", "regalloc"},
      {"\nisSSA:", "finalize-isel"},
      {"\nselected:", "instruction-select"},
      {"\nregBankSelected:", "regbankselect"},
      {"\nlegalized:", "legalizer"},
  };
  for (size_t i = 0; i < sizeof KEYS_AND_PASSES / sizeof *KEYS_AND_PASSES; i++)
    if (strstr(printed, KEYS_AND_PASSES[i][0])) return KEYS_AND_PASSES[i][1];
  return "irtranslator";
}

static void compile_for(const TdbTarget *target, const char *text, size_t size) {
  TdbOptions reading = {.target = target, .run_pass = "none"};
  TdbResult printed = tdb_compile_mir(&reading, text, size);
  if (printed.output) {
    TdbResult again = tdb_compile_mir(&reading, printed.output, printed.output_size);
    if (again.error) abort();
    tdb_release(&again);

    TdbOptions compiling = {.target = target, .start_after = last_pass(printed.output)};
    TdbResult assembly = tdb_compile_mir(&compiling, text, size);
    tdb_release(&assembly);
  }
  tdb_release(&printed);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  for (const TdbTarget *const *target = tdb_targets; *target; target++)
    compile_for(*target, (const char *)data, size);
  return 0;
}

// Any MIR text gives output or an error, and whatever the printer writes can be read again.
#include <stdlib.h>
#include <string.h>

#include "tdbackend/compile.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);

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

// Mutation

typedef struct Span {
  size_t start, size;
} Span;

static Span span_around(const uint8_t *data, size_t size, size_t at, const char *separators) {
  size_t start = at, end = at;
  while (start && !strchr(separators, data[start - 1])) start--;
  while (end < size && !strchr(separators, data[end])) end++;
  return (Span){start, end - start};
}

// Most changes of bytes end in the reader. Putting one of the text's words or lines in the place of
// another that starts alike more often reaches the verifier and the passes.
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed) {
  enum { TRIES = 50, LONGEST = 200 };
  unsigned kind = (unsigned)rand_r(&seed) % 8;
  const char *separators = kind < 2 ? "\n" : kind < 4 ? " ,\n" : " ,:()\n";
  for (unsigned i = 0; size && kind < 7 && i < TRIES; i++) {
    Span to = span_around(data, size, (size_t)rand_r(&seed) % size, separators);
    Span from = span_around(data, size, (size_t)rand_r(&seed) % size, separators);
    if (!to.size || !from.size || from.size > LONGEST) continue;
    if (kind != 2 && data[to.start] != data[from.start]) continue;
    if (kind == 0) from.size = 0;
    if (size - to.size + from.size > capacity) continue;
    uint8_t copy[LONGEST];
    memcpy(copy, data + from.start, from.size);
    memmove(data + to.start + from.size, data + to.start + to.size, size - to.start - to.size);
    memcpy(data + to.start, copy, from.size);
    return size - to.size + from.size;
  }
  return LLVMFuzzerMutate(data, size, capacity);
}

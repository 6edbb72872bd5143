// How a compilation ended, in a form that outlives it.
#include <stdlib.h>

#include "api/compilation.h"

static const char OUT_OF_MEMORY[] = "error: out of memory\n";

Text compilation_error(const Compilation *compilation, int escaped) {
  return escaped == ARENA_EXHAUSTED ? text_of(OUT_OF_MEMORY)
                                    : buffer_text(&compilation->module.error);
}

TdbResult out_of_memory_result(void) { return (TdbResult){.error = OUT_OF_MEMORY}; }

TdbResult compilation_result(const Compilation *compilation, int escaped) {
  Text text = escaped ? compilation_error(compilation, escaped) : buffer_text(&compilation->output);
  char *copy = malloc(text.size + 1);
  if (!copy) return out_of_memory_result();
  if (text.size) memcpy(copy, text.bytes, text.size);
  copy[text.size] = '\0';
  return escaped ? (TdbResult){.error = copy}
                 : (TdbResult){.output = copy, .output_size = text.size};
}

void tdb_release(TdbResult *result) {
  free((void *)result->output);
  if (result->error != OUT_OF_MEMORY) free((void *)result->error);
  *result = (TdbResult){0};
}

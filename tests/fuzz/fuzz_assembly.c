// Any text gives an object or an error, and likewise text. The first byte chooses the target.
#include <stdlib.h>

#include "api/compilation.h"
#include "support/file.h"
#include "tools/tdmc/printing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void assemble(Compilation *compilation, const TdbTarget *target, Text text, bool is_text) {
  Module *module = &compilation->module;
  choose_options(compilation, &(TdbOptions){.target = target});
  char *padded = arena_zalloc(module->arena, text.size + FILE_PADDING);
  memcpy(padded, text.bytes, text.size);
  set_source(module, "input", (Text){padded, text.size}, "assembly");
  CodePrinter printer = new_code_printer((InstrStyle){true, true, true}, &compilation->output);
  // The usual limits would let one input take minutes, and to explain each line is slow.
  AssemblyOptions options = {is_text ? &printer.printer : NULL, .limits = {1 << 16, 1 << 20, 1}};
  assemble_source(module, &options, &compilation->output);
}

static bool succeeds(Compilation *compilation, const TdbTarget *target, Text text, bool is_text) {
  if (setjmp(compilation->escape)) return false;
  assemble(compilation, target, text, is_text);
  return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  size_t count = 1;
  while (tdb_targets[count]) count++;
  for (int is_text = 0; size && is_text < 2; is_text++) {
    Compilation compilation;
    init_compilation(&compilation);
    bool is_done = succeeds(&compilation, tdb_targets[*data % count],
                            (Text){(const char *)data + 1, size - 1}, is_text);
    if (is_done == (compilation.module.error.size != 0)) abort();
    release_compilation(&compilation);
  }
  return 0;
}

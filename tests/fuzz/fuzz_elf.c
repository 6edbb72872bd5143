// Any bytes are listed and linked, or get an error, and neither holds a control character.
#include <stdlib.h>

#include "api/compilation.h"
#include "disassembler/listing.h"
#include "loader/loader.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

typedef void Use(Module *module, Text file, Buffer *out);

static void list(Module *module, Text file, Buffer *out) {
  Encoder encoder = new_encoder(module);
  list_elf_code(&encoder, file, true, out);
}

// Names of an odd length are out of a call's reach, so that stubs are needed.
static bool find_anything(Surroundings *surroundings, Text name, bool is_offered,
                          Definition *definition) {
  (void)surroundings;
  definition->address = name.size % 2 ? UINT64_C(1) << 44 : 0x8000;
  return !is_offered || name.size % 3 == 0;
}

static void load(Module *module, Text file, Buffer *out) {
  (void)out;
  enum { START = 0x10000, PAGE = 256, LARGEST_WRITTEN = 1 << 20 };
  Surroundings surroundings = {.find = find_anything, .thread_block = 1};
  Loader *loader = new_loader(module, &surroundings);
  add_object(loader, "input", read_elf_file(module, file));
  resolve_symbols(loader);
  uint64_t size = lay_out_image(loader, START, PAGE).end_of_bytes - START;
  if (size <= LARGEST_WRITTEN) write_image(loader, arena_zalloc(module->arena, size));
  list_exports(loader);
}

static void require_plain(Text text) {
  for (size_t i = 0; i < text.size; i++)
    if ((text.bytes[i] < ' ' || text.bytes[i] > '~') && text.bytes[i] != '\n' &&
        text.bytes[i] != '\t')
      abort();
}

static void try_to_use(Compilation *compilation, Use *use, Text file) {
  const TdbTarget *target = find_elf_target(tdb_targets, file);
  if (setjmp(compilation->escape)) return;
  start_module(&compilation->module, &compilation->arena, &compilation->function_arena,
               target ? target : tdb_targets[0]);
  use(&compilation->module, file, &compilation->output);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Use *const uses[] = {list, load};
  for (size_t i = 0; i < COUNT_OF(uses); i++) {
    Compilation compilation;
    init_compilation(&compilation);
    try_to_use(&compilation, uses[i], (Text){(const char *)data, size});
    require_plain(buffer_text(&compilation.output));
    require_plain(buffer_text(&compilation.module.error));
    release_compilation(&compilation);
  }
  return 0;
}

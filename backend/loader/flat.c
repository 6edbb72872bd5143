#include "loader/flat.h"

#include <inttypes.h>

#include "loader/loader.h"

enum { LARGEST_FLAT_BINARY = 1 << 28 };

void write_flat_binary(Module *module, Text object, uint64_t address, Buffer *out) {
  Surroundings nothing = {0};
  Loader *loader = new_loader(module, &nothing);
  add_object(loader, module->source_name, read_elf_file(module, object));
  resolve_symbols(loader);
  ImageLayout layout = lay_out_image(loader, address, 1);
  if (layout.first_byte != address)
    fail_module(module,
                "the address 0x%" PRIx64 " is not aligned as the first section asks; 0x%" PRIx64
                " would do",
                address, layout.first_byte);
  uint64_t size = layout.end_of_bytes - address;
  if (size > LARGEST_FLAT_BINARY)
    fail_module(module, "the flat binary would have %" PRIu64 " bytes; the limit is 256 MiB", size);
  uint8_t *bytes = arena_zalloc(module->arena, size);
  write_image(loader, bytes);
  put_bytes(out, (const char *)bytes, size);
}

#include "tdgen/model/data_layout.h"

#include <stdlib.h>

// The size in an entry such as "p3:32:32", or 0 for an entry of another kind.
static unsigned pointer_bits_in(Text entry) {
  Text space = take_until(&entry, ':');
  return text_starts_with(space, "p") && entry.size ? (unsigned)strtoul(entry.bytes, NULL, 10) : 0;
}

unsigned default_pointer_bits(const Model *model) {
  for (Text rest = text_of(model->data_layout); rest.size;) {
    Text entry = take_until(&rest, '-');
    if (text_starts_with(entry, "p:") || text_starts_with(entry, "p0:"))
      return pointer_bits_in(entry);
  }
  return 64;
}

bool is_pointer_size(const Model *model, unsigned bits) {
  for (Text rest = text_of(model->data_layout); rest.size;)
    if (pointer_bits_in(take_until(&rest, '-')) == bits) return true;
  return bits == default_pointer_bits(model);
}

void check_data_layout(Model *model) {
  for (Text rest = text_of(model->data_layout); rest.size;) {
    Text entry = take_until(&rest, '-');
    if (text_is(entry, "E"))
      error_at(model, model->record,
               "the DataLayout is big-endian (\"E\"), and the engine puts the lowest byte first");
    if (text_starts_with(entry, "m:") && !text_is(entry, "m:e") && !text_is(entry, "m:m"))
      error_at(
          model, model->record,
          "the DataLayout has \"%.*s\", and the engine writes names only as ELF does (\"m:e\")",
          TEXT_ARGS(entry));
  }
  unsigned bits = default_pointer_bits(model);
  if (bits != 16 && bits != 32 && bits != 64)
    error_at(model, model->record,
             "the DataLayout gives pointers %u bits, and the engine takes 16, 32 or 64", bits);
}

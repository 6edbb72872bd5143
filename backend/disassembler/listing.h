// The code of an ELF file, for people to read.
#ifndef DISASSEMBLER_LISTING_H
#define DISASSEMBLER_LISTING_H

#include "output/encode/encoder.h"

// Of an object, an executable or a shared library, with the encoder's features. A malformed file,
// or another machine's, fails the module's compilation.
void list_elf_code(Encoder *encoder, Text file, bool uses_aliases, Buffer *out);

#endif

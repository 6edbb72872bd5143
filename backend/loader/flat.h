// An object as the plain bytes that a ROM or a boot loader takes.
#ifndef LOADER_FLAT_H
#define LOADER_FLAT_H

#include "mir/module.h"

// Appends the code, the constants and the data, linked for the first byte to lie at `address`.
// Variables that start as zeros have the addresses after those, and are left out.
void write_flat_binary(Module *module, Text object, uint64_t address, Buffer *out);

#endif

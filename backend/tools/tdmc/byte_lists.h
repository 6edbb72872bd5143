// --disassemble: bytes that are written as numbers, to instructions.
#ifndef TOOLS_TDMC_BYTE_LISTS_H
#define TOOLS_TDMC_BYTE_LISTS_H

#include "tools/tdmc/printing.h"

// Of the module's source. Bytes that are no instruction get a warning, and what is no list of bytes
// fails the compilation. False if a group between brackets was not wholly instructions.
bool disassemble_byte_lists(Encoder *encoder, const CodePrinter *printer);

#endif

// An instruction's bits, drawn as a manual would.
#ifndef TDGEN_EMIT_DOCS_BIT_DIAGRAM_H
#define TDGEN_EMIT_DOCS_BIT_DIAGRAM_H

#include "tdgen/model/encodings/encodings.h"

// Whole lines, each after `indent`. Nothing for an instruction without bits.
void put_bit_diagram(Buffer *out, const Model *model, const Encoding *encoding, const char *indent);

#endif

// A constant of the IR, as events.
#ifndef OUTPUT_PRODUCERS_INITIALIZERS_H
#define OUTPUT_PRODUCERS_INITIALIZERS_H

#include "input/ir/ir.h"
#include "output/streamer.h"

// The later a kind, the more it asks of its section.
typedef enum Contents { CONTENTS_ZERO, CONTENTS_NUMBERS, CONTENTS_ADDRESSES } Contents;

// Undefined bytes count as zeros.
Contents contents_of(const IrValue *value);

// Exactly the size of its type, padding included.
void stream_initializer(Streamer *out, const IrModule *ir, const IrValue *value);

#endif

// A constant of the IR, as events.
#ifndef OUTPUT_PRODUCERS_INITIALIZERS_H
#define OUTPUT_PRODUCERS_INITIALIZERS_H

#include "input/ir/ir.h"
#include "output/producers/variables.h"

// Undefined bytes count as zeros.
Contents contents_of(const IrValue *value);

// Exactly the size of its type, padding included.
void stream_initializer(Streamer *out, const IrModule *ir, const IrValue *value);

#endif

// Everything in a module of IR that is not code, as events.
#ifndef OUTPUT_PRODUCERS_GLOBALS_H
#define OUTPUT_PRODUCERS_GLOBALS_H

#include "input/ir_reader.h"
#include "output/streamer.h"

// Variables, aliases, constructors and the attributes of undefined symbols. Call it after the last
// function.
void stream_globals(Streamer *out, const IrModule *ir);

#endif

// A function that has been through all passes, as events.
#ifndef OUTPUT_PRODUCERS_CODE_H
#define OUTPUT_PRODUCERS_CODE_H

#include "mir/function.h"
#include "output/streamer.h"

// With its jump tables. Fails the compilation if it holds what only the engine understands.
void stream_code(Streamer *out, const Function *function);

#endif

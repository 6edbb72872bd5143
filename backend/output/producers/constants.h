// The constant pool, as events.
#ifndef OUTPUT_PRODUCERS_CONSTANTS_H
#define OUTPUT_PRODUCERS_CONSTANTS_H

#include "output/streamer.h"

// Call it after the last function, since any may add an entry.
void stream_constant_pool(Streamer *out);

#endif

// The sink that writes an ELF relocatable file. All of it reaches the output at `finish`.
#ifndef OUTPUT_OBJECT_SINK_H
#define OUTPUT_OBJECT_SINK_H

#include "output/streamer.h"

bool has_object_format(const TdbTarget *target);

// Fails the compilation if the target has no ObjectFormat. Only the assembler can read
// `target_lines`, so an owner whose producers send them sets that event itself.
OpenSink open_object_sink;

#endif

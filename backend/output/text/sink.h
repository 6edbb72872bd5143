// The sink that writes ELF assembly for the GNU assembler.
#ifndef OUTPUT_TEXT_SINK_H
#define OUTPUT_TEXT_SINK_H

#include "output/streamer.h"

OpenSink open_text_sink;

#endif

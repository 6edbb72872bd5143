// The sink that writes ELF assembly for the GNU assembler.
#ifndef OUTPUT_TEXT_SINK_H
#define OUTPUT_TEXT_SINK_H

#include "output/streamer.h"
#include "tdbackend/tables/assembly.h"

OpenSink open_text_sink;

// As the directive for a section spells them.
enum { SECTION_KIND_COUNT = SECTION_EARLY_CONSTRUCTORS + 1 };
extern const char *const SECTION_KIND_NAMES[SECTION_KIND_COUNT];

// As the event `instruction`, but with an alias's text, whose operands the instruction has.
void print_with_text(Streamer *out, TdbPieceId text, const StreamInstr *instr);

#endif

// Assembly text to the streamer's events.
#ifndef ASSEMBLER_ASSEMBLER_H
#define ASSEMBLER_ASSEMBLER_H

#include "output/encode/encoder.h"

// Writes an instruction, which may be a macro or a pseudo, through a text sink. A user makes it the
// first member of its own struct.
typedef struct InstrPrinter InstrPrinter;
struct InstrPrinter {
  void (*print)(InstrPrinter *printer, Encoder *encoder, Streamer *text_sink,
                const StreamInstr *instr);
};

typedef ARRAY(const char *) StringArray;

typedef struct AssemblyLimits {
  uint64_t added_text;     // bytes, by macros, repetitions and included files
  uint64_t filled_bytes;   // by fills, alignments and binary files
  uint32_t shown_messages; // errors, and as many warnings
} AssemblyLimits;

#define USUAL_ASSEMBLY_LIMITS ((AssemblyLimits){256 << 20, 1 << 30, 1000})

typedef struct AssemblyOptions {
  InstrPrinter *printer;   // the output is text if there is one, and else an object
  StringArray definitions; // each "name=expression"
  StringArray include_folders;
  StringArray *read_paths; // gets those of the files that the source names; if null, none is read
  AssemblyLimits limits;
} AssemblyOptions;

// Appends to `output` what the module's source gives. If that has errors, they are all recorded
// before the compilation fails.
void assemble_source(Module *module, const AssemblyOptions *options, Buffer *output);

// The event `target_lines`, for a sink that does not write text.
void assemble_target_lines(Streamer *out, const TargetLines *lines);

#endif

// Instructions as text, with their bytes in a comment.
#ifndef TOOLS_TDMC_PRINTING_H
#define TOOLS_TDMC_PRINTING_H

#include "tools/tdmc/request.h"

typedef struct CodePrinter {
  InstrPrinter printer; // for the assembler
  InstrStyle style;
  Buffer *text; // what the text sink writes to
  ARRAY(MachineCode) codes;
} CodePrinter;

CodePrinter new_code_printer(InstrStyle style, Buffer *text);

// `codes` are those of the instruction, which has several if it is a macro.
void print_with_codes(const CodePrinter *printer, Encoder *encoder, Streamer *text_sink,
                      const StreamInstr *instr, const MachineCode *codes, uint32_t count);

#endif

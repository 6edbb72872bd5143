// Reads one instruction by the description's texts: the reverse of printing it.
#ifndef ASSEMBLER_MATCHER_H
#define ASSEMBLER_MATCHER_H

#include "output/encode/encoder.h"

// Reads the expressions among the operands. A user makes it the first member of its own struct.
typedef struct ValueReader ValueReader;
struct ValueReader {
  // Takes the longest expression, with any modifier, off the front of `text`, which starts with no
  // blank. Gives a STREAM_NUMBER or a STREAM_ADDRESS. It may be asked about one text several times,
  // and about texts that are no expression. Then it gives false, and may say why in `problem`.
  bool (*read)(ValueReader *reader, Text *text, StreamOperand *value);
  const char *problem, *problem_at; // the matcher clears the first before each call
};

typedef struct Matcher Matcher;

// In the module's arena. The features are the encoder's at each call.
Matcher *new_matcher(Encoder *encoder, ValueReader *values);

typedef struct Match {
  bool is_found;
  StreamInstr instr; // its operands last until the next call; it may be a macro or a pseudo
  Text code; // its bytes, which last as long; empty if it needs a symbol, or is a long macro
} Match;

// `line` is one statement without its labels, its comment and the blanks around it. The instruction
// that it gives can be encoded, unless the description gives it no bits.
Match match_instruction(Matcher *matcher, Text line);

typedef struct Mismatch {
  const char *problem, *at; // the second points into the line
} Mismatch;

// For a line that has no match. It takes many times as long as to find that.
Mismatch explain_mismatch(Matcher *matcher, Text line);

// Whether some instruction's text starts with this word, which may look like a directive.
bool is_mnemonic(const Matcher *matcher, Text word);
// The register with that name, or with it among its OtherAsmNames, in either case and without
// its prefix; or 0. Of several with one name, it is the first.
TdbRegister register_named(const Matcher *matcher, Text name);

#endif

// Bytes to instructions, and instructions to the text that people prefer.
#ifndef DISASSEMBLER_DECODER_H
#define DISASSEMBLER_DECODER_H

#include "output/encode/encoder.h"
#include "tdbackend/decoding.h"

enum { MAX_DECODED_OPERANDS = TDB_MAX_MATCHED_OPERANDS };

typedef struct Decoded {
  TdbOpcode opcode;
  uint8_t size;
  StreamOperand operands[MAX_DECODED_OPERANDS]; // registers and numbers
} Decoded;

// False if the bytes start with no instruction that the encoder's features allow. The tables'
// `unit` says how many bytes to skip then.
bool decode_instruction(Encoder *encoder, Text bytes, Decoded *decoded);

// If one of its operands is a distance: where that leads from an instruction at `address`.
bool find_branch_target(const Encoder *encoder, const Decoded *decoded, uint64_t address,
                        uint64_t *target);

// Through a text sink, as one line that starts with a tab. With `uses_aliases`, a shorter form is
// printed as its long one, and an instruction as its best alias.
void print_preferred(Encoder *encoder, Streamer *text_sink, const StreamInstr *instr,
                     bool uses_aliases);

#endif

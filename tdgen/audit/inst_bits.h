// The two ways in which LLVM's instructions state their bits, as one list.
#ifndef TDGEN_AUDIT_INST_BITS_H
#define TDGEN_AUDIT_INST_BITS_H

#include "tdgen/model/model.h"

typedef struct InstBit {
  BitState state;
  // For BIT_REFERENCE:
  const char *variable;
  uint32_t variable_bit;
  bool has_method; // it names C++ that encodes or decodes the variable
} InstBit;

// From the least significant up.
typedef ARRAY(InstBit) InstBits;

// Replaces `bits` with those of a `bits<n> Inst` or of a `dag Inst`. It may stop at some thousands.
void list_inst_bits(const Model *model, const Value *inst, InstBits *bits);

#endif

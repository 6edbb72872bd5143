// The readers of LLVM's dialect. Each takes the steps of tdgen's own reader that apply, and adds
// what only LLVM's classes say.
#ifndef TDGEN_AUDIT_READERS_H
#define TDGEN_AUDIT_READERS_H

#include "tdgen/model/encodings/encodings.h"

// hardware_modes.c
Reader read_llvm_value_types;
Reader read_llvm_register_classes;

// registers.c
Reader read_llvm_registers;

// instructions.c
Reader read_llvm_operand_types;
Reader read_llvm_instructions;
Reader read_llvm_expansions;
const OperandType *llvm_slot_type(const Model *model, const Record *def);

// encodings.c. Only what needs the bits reads them, and then the features.
void read_llvm_encodings(Model *model, const char *byte_order);

// Whether the def has a field of that name, and names a function of the C++ in it.
static inline bool names_method(const Record *def, const char *field) {
  return value_text(record_field(def, field)).size;
}

// features.c. False if there are more than TdbFeatures has bits. The rest then count as on.
bool read_llvm_features(Model *model);

#endif

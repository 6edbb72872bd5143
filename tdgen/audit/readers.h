// The readers of LLVM's dialect. Each takes the steps of tdgen's own reader that apply, and adds
// what only LLVM's classes say.
#ifndef TDGEN_AUDIT_READERS_H
#define TDGEN_AUDIT_READERS_H

#include "tdgen/model/model.h"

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

#endif

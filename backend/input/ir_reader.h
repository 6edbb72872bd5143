// The reader of LLVM IR text, as the pipeline drives it.
#ifndef INPUT_IR_READER_H
#define INPUT_IR_READER_H

#include "mir/function.h"

typedef struct IrModule IrModule;

// The input's `target triple`, for choosing a target before reading. Empty if it has none.
Text find_ir_triple(Text source);

// The choices that the user has made already. The module's flags decide the others.
typedef struct GivenModels {
  bool code_model, relocation_model;
} GivenModels;

// Reads all but the functions' bodies, and gives each global its symbol.
IrModule *read_ir_module(Module *module, GivenModels given);

// Gives a function that the module defines the features that its attributes ask for, and refuses it
// if one of them cannot be honoured.
void apply_ir_settings(IrModule *ir, Function *function);

// The functions that have a body, in the input's order.
uint32_t ir_definition_count(const IrModule *ir);

const ModuleAssembly *ir_module_assembly(const IrModule *ir);

#endif

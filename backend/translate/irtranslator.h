// From LLVM IR to generic machine IR.
#ifndef TRANSLATE_IRTRANSLATOR_H
#define TRANSLATE_IRTRANSLATOR_H

#include "input/ir_reader.h"
#include "mir/function.h"

// Reads the body of definition `index` and translates it, in the function arena, which the caller
// has reset.
Function *translate_function(IrModule *ir, uint32_t index);

#endif

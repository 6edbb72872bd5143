// How long the code of inline assembly may be.
#ifndef PASSES_LATE_ASM_SIZE_H
#define PASSES_LATE_ASM_SIZE_H

#include "mir/function.h"

// In bytes, for an instruction that has a template. It is too small only for the template's own
// macros, and then the assembler refuses a branch that does not reach.
uint32_t estimate_asm_size(const Function *function, const Instr *instr);

#endif

// What looks like a fault in an expansion, and is by design in LLVM's descriptions.
#ifndef TDGEN_CHECK_LLVM_IDIOMS_H
#define TDGEN_CHECK_LLVM_IDIOMS_H

#include "tdgen/check/recipe_uses.h"

// Whether the class holds a part of the register that is written and encoded as the whole is.
bool stands_for_part_in(const Model *model, TdbRegister reg, const RegisterClass *taken);

// Whether the pseudo is right not to list a register that the step reads or writes.
bool is_left_undeclared_by_llvm(const Model *model, const Instruction *pseudo, const Step *step,
                                RegisterAccess access);

#endif

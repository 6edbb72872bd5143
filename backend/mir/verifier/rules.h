// The verifier's groups of rules. Each may rely on those before it.
#ifndef MIR_VERIFIER_RULES_H
#define MIR_VERIFIER_RULES_H

#include "mir/verifier/verifier.h"

typedef struct Verifier {
  Function *function;
  const char *after;
  const Block *block; // where it is looking
  const Instr *instr; // null between instructions
} Verifier;

PRINTF_LIKE(2) noreturn void refuse_function(const Verifier *verifier, const char *format, ...);
// For messages.
const char *register_text(const Verifier *verifier, Register reg);

// Of the current instruction: inline assembly, another of opcodes.def, or one of the target's.
void verify_inline_asm(const Verifier *verifier);
void verify_shared_operands(const Verifier *verifier);
void verify_intrinsic(const Verifier *verifier);
void verify_target_operands(const Verifier *verifier);
// Of any instruction whose operands have the right kinds.
void verify_parts(const Verifier *verifier);

// Of the whole function.
void verify_blocks(Verifier *verifier);
void verify_virtual_registers(Verifier *verifier);
void verify_physical_registers(Verifier *verifier);

#endif

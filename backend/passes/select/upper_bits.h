// From how few bits the registers of selected code are extended.
#ifndef PASSES_SELECT_UPPER_BITS_H
#define PASSES_SELECT_UPPER_BITS_H

#include "mir/function.h"
#include "tdbackend/tables/extensions.h"

// By TdbExtensionKind. As many bits as the register has, or more, say nothing.
typedef struct ExtendedFrom {
  uint8_t bits[TDB_EXTENSION_KIND_COUNT];
} ExtendedFrom;

// By virtual index. Only the rows of the registers that are `asked` about mean anything.
const ExtendedFrom *find_upper_bits(const Function *function, RegisterArray asked);

// Null unless the operand reads the whole of a virtual register, and that is all of the first
// result of one instruction.
const Instr *whole_definition(const Function *function, const Operand *operand);

static inline const TdbInstrExtensions *extensions_of(const Function *function,
                                                      const Instr *instr) {
  return &function->target->extensions->instrs[instr->opcode - TDB_FIRST_TARGET_OPCODE];
}

#endif

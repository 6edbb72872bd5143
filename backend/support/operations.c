#include "support/operations.h"

#include <string.h>

const TdbInstrInfo common_instrs[TDB_FIRST_TARGET_OPCODE] = {
    {.name = "NO_OPCODE"},
#define OPCODE(mnemonic, results, instr_flags)                                                     \
  {.name = #mnemonic, .result_count = (results), .flags = (instr_flags)},
#include "tdbackend/tables/opcodes.def"
#undef OPCODE
};

const OperandShape *operand_shape(TdbOpcode opcode, uint32_t index) {
  if (opcode >= TDB_FIRST_TARGET_OPCODE) return NULL;
  const OperationSignature *signature = signature_of(opcode);
  uint32_t listed = signature->result_count + signature->input_count;
  uint32_t group = signature->repeated_inputs;
  if (group && index >= listed) index = listed - group + (index - listed) % group;
  return index < MAX_SIGNATURE_OPERANDS && signature->operands[index].role
             ? &signature->operands[index]
             : NULL;
}

TdbOpcode shared_opcode_named(const char *name) {
  for (unsigned opcode = 1; opcode < TDB_FIRST_TARGET_OPCODE; opcode++)
    if (!strcmp(common_instrs[opcode].name, name)) return (TdbOpcode)opcode;
  return TDB_NO_OPCODE;
}

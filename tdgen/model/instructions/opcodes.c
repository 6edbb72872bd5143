// What is known of any opcode, shared or the target's own.
#include "tdgen/model/model.h"

typedef struct SharedOpcode {
  const char *name;
  unsigned result_count;
  TdbInstrFlags flags;
} SharedOpcode;

static const SharedOpcode SHARED_OPCODES[] = {
    {"NO_OPCODE", 0, 0},
#define OPCODE(name, results, flags) {#name, results, flags},
#include "tdbackend/tables/opcodes.def"
#undef OPCODE
};

const Instruction *instruction_at(const Model *model, TdbOpcode opcode) {
  if (opcode < TDB_FIRST_TARGET_OPCODE) return NULL;
  return &model->instructions.items[opcode - TDB_FIRST_TARGET_OPCODE];
}

TdbOpcode shared_opcode_named(const char *name) {
  for (size_t opcode = 1; opcode < COUNT_OF(SHARED_OPCODES); opcode++)
    if (!strcmp(SHARED_OPCODES[opcode].name, name)) return (TdbOpcode)opcode;
  return TDB_NO_OPCODE;
}

const char *opcode_name(const Model *model, TdbOpcode opcode) {
  const Instruction *instruction = instruction_at(model, opcode);
  return instruction ? instruction->name : SHARED_OPCODES[opcode].name;
}

TdbInstrFlags opcode_flags(const Model *model, TdbOpcode opcode) {
  const Instruction *instruction = instruction_at(model, opcode);
  return instruction ? instruction->flags : SHARED_OPCODES[opcode].flags;
}

unsigned opcode_result_count(const Model *model, TdbOpcode opcode) {
  const Instruction *instruction = instruction_at(model, opcode);
  return instruction ? instruction->result_count : SHARED_OPCODES[opcode].result_count;
}

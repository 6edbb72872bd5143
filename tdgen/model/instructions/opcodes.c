// What is known of any opcode, shared or the target's own.
#include "tdgen/model/model.h"

const Instruction *instruction_at(const Model *model, TdbOpcode opcode) {
  if (opcode < TDB_FIRST_TARGET_OPCODE) return NULL;
  return &model->instructions.items[opcode - TDB_FIRST_TARGET_OPCODE];
}

TdbOpcode opcode_of_node(const Record *def) {
  const char *name = record_is_a(def, "SDNode") ? value_string(record_field(def, "Opcode")) : NULL;
  TdbOpcode opcode = name ? shared_opcode_named(name) : TDB_NO_OPCODE;
  return is_generic(opcode) ? opcode : TDB_NO_OPCODE;
}

const char *opcode_name(const Model *model, TdbOpcode opcode) {
  const Instruction *instruction = instruction_at(model, opcode);
  return instruction ? instruction->name : common_instrs[opcode].name;
}

TdbInstrFlags opcode_flags(const Model *model, TdbOpcode opcode) {
  const Instruction *instruction = instruction_at(model, opcode);
  return instruction ? instruction->flags : common_instrs[opcode].flags;
}

unsigned opcode_result_count(const Model *model, TdbOpcode opcode) {
  const Instruction *instruction = instruction_at(model, opcode);
  return instruction ? instruction->result_count : common_instrs[opcode].result_count;
}

// Reads LLVM's operands, instructions and expansions.
#include "tdgen/audit/readers.h"

void read_llvm_operand_types(Model *model) {
  // With the last two, the C++ decides an operand's class.
  static const char *const KINDS[] = {"DAGOperand", "PointerLikeRegClass", "unknown_class"};
  add_class_operand_types(model);
  for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
    RecordList defs = defs_derived_from(model->records, KINDS[i]);
    FOR_EACH (const Record *const, def, defs)
      if (!operand_type_of(model, *def)) add_operand_type(model, plain_operand_type(model, *def));
  }
  const Record *ellipsis = find_def(model->records, TEXT("variable_ops"));
  if (ellipsis)
    add_operand_type(model, (OperandType){.record = ellipsis, .scale = 1, .is_ellipsis = true});
  // An Operand may hold a register too, and nothing in its def tells.
  FOR_EACH (OperandType, type, model->operand_types) type->is_loose = true;
}

// LLVM takes any def for a sub-operand's type, and knows nothing of it.
const OperandType *llvm_slot_type(const Model *model, const Record *def) {
  const OperandType *type = operand_type_of(model, def);
  if (type || !def) return type;
  return arena_copy(model->arena, &(OperandType){.record = def, .scale = 1, .is_loose = true},
                    sizeof *type);
}

void read_llvm_instructions(Model *model) {
  read_instructions(model);
  // LLVM's tables count a result with sub-operands as one.
  FOR_EACH (Instruction, instruction, model->instructions)
    instruction->tabled_result_count = instruction->declared_result_count;
}

// Among a pseudo's expansions without a guard, the C++ chooses, so any can be taken.
void read_llvm_expansions(Model *model) {
  read_expansions_and_copies(model);
  for (uint32_t row = 0; row < model->instructions.count; row++)
    FOR_EACH (Expansion, expansion, model->rewrites.by_instruction[row].expansions)
      expansion->is_optional = expansion->guard == EXPR_TRUE;
}

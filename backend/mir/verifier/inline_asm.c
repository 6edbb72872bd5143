// The operands of inline assembly, against its template.
#include "mir/asm_template.h"
#include "mir/verifier/rules.h"

static bool is_printable(const Operand *operand) {
  return is_register(operand) || operand->kind == OPERAND_IMMEDIATE ||
         operand->kind == OPERAND_SYMBOL || operand->kind == OPERAND_BLOCK;
}

static bool is_memory_at(const Instr *instr, uint32_t index) {
  if (index + 1 >= instr->operand_count) return false;
  const Operand *base = &instr->operands[index], *offset = base + 1;
  if (base->kind == OPERAND_REGISTER && !base->reg) return offset->kind == OPERAND_SYMBOL;
  return (is_register(base) || base->kind == OPERAND_FRAME_OBJECT) &&
         offset->kind == OPERAND_IMMEDIATE;
}

static void verify_template(const Verifier *verifier, const AsmTemplate *template) {
  const Instr *instr = verifier->instr;
  FOR_EACH (const AsmPart, part, template->parts) {
    uint32_t index = part->operand;
    if (part->kind == ASM_PART_MEMORY && !is_memory_at(instr, index))
      refuse_function(verifier, "the template needs a base and an offset, from operand %u on",
                      index);
    if (part->kind == ASM_PART_OPERAND &&
        (index >= instr->operand_count || !is_printable(&instr->operands[index])))
      refuse_function(verifier, "the template needs a register, a number or a name as operand %u",
                      index);
  }
}

void verify_inline_asm(const Verifier *verifier) {
  const Instr *instr = verifier->instr;
  const AsmTemplate *template = template_of(instr);
  if (template)
    verify_template(verifier, template);
  else if (explicit_operand_count(instr) || instr->opcode == TDB_INLINEASM_BR)
    refuse_function(verifier, "operand 0 must be a template");
  int unmatched_ties = 0;
  for (uint32_t i = 0; i < instr->operand_count; i++) {
    const Operand *operand = &instr->operands[i];
    if (operand->is_tied) unmatched_ties += operand->is_def ? 1 : -1;
    if (operand->kind == OPERAND_FRAME_OBJECT && !is_memory_at(instr, i))
      refuse_function(verifier, "operand %u is a frame object, so an offset must follow it", i);
    if (operand->kind != OPERAND_REGISTER && operand->relocation)
      refuse_function(verifier, "operand %u has target flags, which a template must spell", i);
    if (operand->kind == OPERAND_BLOCK && instr->opcode != TDB_INLINEASM_BR)
      refuse_function(verifier, "operand %u is a block, which only INLINEASM_BR can go to", i);
    if (operand->is_def && is_virtual_operand(operand) && instr->opcode == TDB_INLINEASM_BR)
      refuse_function(verifier, "operand %u is a result, and must be a physical register", i);
  }
  if (unmatched_ties) refuse_function(verifier, "as many results as inputs must be tied");
}

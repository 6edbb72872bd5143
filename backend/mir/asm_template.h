// The template of inline assembly, which is operand 0 of an INLINEASM or an INLINEASM_BR.
#ifndef MIR_ASM_TEMPLATE_H
#define MIR_ASM_TEMPLATE_H

#include "mir/builder.h"

enum { MOST_ASM_OPERANDS = 256, MOST_TEMPLATE_BYTES = 1 << 20 };

// What follows a part's text.
typedef enum AsmPartKind {
  ASM_PART_END,
  ASM_PART_OPERAND,
  ASM_PART_MEMORY, // `operand` is the base, and the next one the offset
  ASM_PART_UNIQUE_NUMBER,
} AsmPartKind;

typedef struct AsmPart {
  const char *text;
  AsmPartKind kind;
  char modifier;    // 0 for none
  uint32_t operand; // in LLVM IR a constraint, and in machine IR an operand of the instruction
} AsmPart;

struct AsmTemplate {
  ARRAY(AsmPart) parts;
  bool aligns_stack; // it needs the stack as a call does
};

// Only MIR's has memory operands of its own.
typedef enum TemplateSyntax { TEMPLATE_OF_IR, TEMPLATE_OF_MIR } TemplateSyntax;

// Refuses a wrong one, at the builder's place in the source. The operands' numbers are unchecked.
AsmTemplate *read_asm_template(const Builder *builder, Text text, TemplateSyntax syntax);
// In MIR's syntax.
void put_asm_template(Buffer *out, const AsmTemplate *template);
bool is_blank_template(const AsmTemplate *template);

// Null for any other instruction, and for a barrier that has no text.
static inline const AsmTemplate *template_of(const Instr *instr) {
  return is_inline_asm(instr) && instr->operand_count && instr->operands[0].kind == OPERAND_TEMPLATE
             ? instr->operands[0].template
             : NULL;
}

// Whole lines, with a symbol or a block between each two texts. Only the output knows their names.
typedef struct AsmLines {
  ARRAY(const char *) texts; // then null
  ARRAY(Operand) names;
} AsmLines;

// For an instruction that has a template, once its registers are physical and its frame is laid
// out.
AsmLines expand_template(const Function *function, const Instr *instr, uint32_t unique_number);

#endif

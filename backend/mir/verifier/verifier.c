#include "mir/text/printer.h"
#include "mir/verifier/rules.h"

void refuse_function(const Verifier *verifier, const char *format, ...) {
  const Function *function = verifier->function;
  Buffer message = {.arena = function->arena};
  if (verifier->after) put_format(&message, "bad machine code after %s: ", verifier->after);
  va_list arguments;
  va_start(arguments, format);
  put_vformat(&message, format, arguments);
  va_end(arguments);
  if (verifier->block) put_format(&message, "\n  in %%bb.%u", verifier->block->id);
  if (verifier->instr) {
    put_string(&message, verifier->block ? ": " : "\n  in ");
    put_mir_instr(&message, function, verifier->instr);
  }
  fail_in(function, verifier->instr ? verifier->instr->source : function->source, "%s",
          buffer_string(&message));
}

const char *register_text(const Verifier *verifier, Register reg) {
  Buffer text = {.arena = verifier->function->arena};
  put_mir_register(&text, verifier->function, reg);
  return buffer_string(&text);
}

static void verify_operands(const Verifier *verifier) {
  const Instr *instr = verifier->instr;
  uint32_t results = result_count(instr), explicit_count = explicit_operand_count(instr);
  for (uint32_t i = results; i < explicit_count; i++) {
    const Operand *operand = &instr->operands[i];
    if (operand->is_implicit || operand->kind == OPERAND_CLOBBERS)
      refuse_function(verifier, "operand %u is implicit, and an explicit one follows it", i);
    if (operand->is_def) refuse_function(verifier, "operand %u is a result after an input", i);
  }
  if (is_inline_asm(instr))
    verify_inline_asm(verifier);
  else if (instr->opcode < TDB_FIRST_TARGET_OPCODE)
    verify_shared_operands(verifier);
  else
    verify_target_operands(verifier);
  verify_parts(verifier);
}

void verify_instr(Function *function, const Instr *instr) {
  verify_operands(&(Verifier){.function = function, .instr = instr});
}

void verify_function(Function *function, const char *after) {
  Verifier verifier = {.function = function, .after = after};
  FOR_EACH_BLOCK (block, function) {
    verifier.block = block;
    FOR_EACH_INSTR (instr, block) {
      verifier.instr = instr;
      verify_operands(&verifier);
    }
  }
  verifier.instr = NULL;
  verify_blocks(&verifier);
  verify_virtual_registers(&verifier);
  verify_physical_registers(&verifier);
}

// Matches a statement's constraints with its arguments, results and labels. A constraint is a role,
// marks and codes: `=&*m` is an output, written early, whose argument is its address.
#include "translate/asm/statement.h"

enum { MOST_CONSTRAINT_BYTES = 256 };

const char *describe_refusal(const AsmStatement *statement, Text constraint, const char *reason) {
  return format_string(statement->translator->function->arena,
                       "the constraint '%.*s' is not supported: %s", TEXT_ARGS(constraint), reason);
}

noreturn void refuse_constraint(const AsmStatement *statement, Text constraint,
                                const char *reason) {
  REFUSE(statement->translator, "%s", describe_refusal(statement, constraint, reason));
}

noreturn void fail_to_fit(const AsmStatement *statement) {
  REFUSE(statement->translator,
         "the constraints of this inline assembly do not fit its operands and results");
}

static bool accept(Text *rest, char mark) {
  if (!rest->size || *rest->bytes != mark) return false;
  *rest = text_after(*rest, 1);
  return true;
}

static void take_argument(AsmStatement *statement, AsmOperand *operand, uint32_t index) {
  const IrInstr *instr = statement->instr;
  const IrSignature *signature = &instr->call->signature;
  if (index == instr->call->argument_count) fail_to_fit(statement);
  operand->argument = instr->operands[index];
  const IrType *type = operand->argument->type;
  operand->type = operand->is_indirect ? signature->parameters[index].element_type : type;
  if (operand->is_indirect && type->kind != IR_TYPE_POINTER) fail_to_fit(statement);
  if (!is_scalar(lane_type(type)))
    refuse_constraint(statement, operand->text, "its operand is no scalar and no vector");
}

static uint64_t result_count_of(const IrInstr *instr) {
  if (!instr->result) return 0;
  return instr->result->type->kind == IR_TYPE_STRUCT ? instr->result->type->count : 1;
}

static void take_result(AsmStatement *statement, AsmOperand *operand) {
  if (statement->result_count == result_count_of(statement->instr)) fail_to_fit(statement);
  const IrType *type = statement->instr->result->type;
  operand->type = type->kind == IR_TYPE_STRUCT ? type->fields[statement->result_count] : type;
  statement->result_count++;
  if (is_aggregate(operand->type))
    refuse_constraint(statement, operand->text, "its result is no scalar and no vector");
}

static AsmOperand read_marks(Text text) {
  AsmOperand operand = {text, .codes = text};
  Text *rest = &operand.codes;
  operand.role = accept(rest, '=') ? ASM_OUTPUT : accept(rest, '!') ? ASM_LABEL : ASM_INPUT;
  operand.is_indirect = accept(rest, '*');
  // `%` allows two inputs to change places, which they never need to.
  for (;;) {
    if (accept(rest, '&'))
      operand.is_early = operand.role == ASM_OUTPUT;
    else if (!accept(rest, '%'))
      return operand;
  }
}

void read_constraints(AsmStatement *statement) {
  Translator *translator = statement->translator;
  const IrInstr *instr = statement->instr;
  uint32_t next_argument = 0;
  // The first label is where control goes on if the template does not jump.
  uint32_t next_label = instr->call->argument_count + (instr->operation == IR_ASM_BRANCH);
  Text rest = instr->call->constraints;
  for (unsigned count = 0; rest.size; count++) {
    Text text = take_until(&rest, ',');
    if (count == MOST_ASM_OPERANDS || text.size > MOST_CONSTRAINT_BYTES)
      REFUSE(translator,
             "more than %d constraints, or one of more than %d bytes, are not supported",
             MOST_ASM_OPERANDS, MOST_CONSTRAINT_BYTES);
    if (text_starts_with(text, "~")) {
      read_clobber(statement, text);
      continue;
    }
    AsmOperand operand = read_marks(text);
    if (operand.role == ASM_LABEL) {
      if (next_label == instr->operand_count) fail_to_fit(statement);
      operand.argument = instr->operands[next_label++];
    } else if (operand.role == ASM_INPUT || operand.is_indirect) {
      take_argument(statement, &operand, next_argument++);
    } else {
      take_result(statement, &operand);
    }
    PUSH(translator->function->arena, statement->operands, operand);
  }
  if (next_argument != instr->call->argument_count || next_label != instr->operand_count ||
      statement->result_count != result_count_of(instr))
    fail_to_fit(statement);
}

uint64_t bits_of_operand(const AsmStatement *statement, const AsmOperand *operand) {
  const IrType *type = operand->type;
  if (!type || lay_out_type(&statement->translator->ir->types, type)) return 0;
  return is_aggregate(type) ? 8 * type->size : total_bits(type->shape);
}

uint64_t bits_to_hold(const AsmStatement *statement, const AsmOperand *operand) {
  uint64_t own = bits_of_operand(statement, operand);
  uint64_t tied = operand->tied_input ? bits_of_operand(statement, operand->tied_input) : 0;
  return own > tied ? own : tied;
}

#include "tdgen/model/instructions/result_statements.h"

#include <inttypes.h>

#include "tdgen/model/model.h"

static const RegisterClass *result_class(const Instruction *instruction) {
  return instruction->result_count ? instruction->slots.items[0].type->reg_class : NULL;
}

static bool can_have_statements(const Model *model, const Instruction *instruction) {
  const RegisterClass *result = result_class(instruction);
  if (!result || result->bits > TDB_MAX_EXTENDED_BITS ||
      (result->bank && result->bank->kind == TDB_BANK_LANE_MASK)) {
    error_at(model, instruction->record,
             "ResultIs is about a first result in a register of at most %d bits that is no lane "
             "mask, and %s has none; leave it out",
             TDB_MAX_EXTENDED_BITS, instruction->name);
    return false;
  }
  return fits_table(model, instruction->slots.count, TDB_MAX_STATED_OPERANDS,
                    "operands in an instruction with ResultIs", instruction->record);
}

static void add_operand(const Model *model, ResultStatement *statement, unsigned index,
                        bool stands_alone) {
  const Instruction *instruction = statement->instruction;
  const OperandSlot *slot = &instruction->slots.items[index];
  const RegisterClass *reg_class = slot->type->reg_class;
  TdbResultStatement *row = &statement->row;
  *(reg_class || stands_alone ? &row->inputs : &row->numbers) |= 1U << index;
  if (index < instruction->result_count)
    error_at(model, instruction->record, "$%s is a result, and ResultIs can name only inputs",
             slot->name);
  else if (reg_class && reg_class->bits != result_class(instruction)->bits)
    error_at(model, instruction->record,
             "the result has %u bits and $%s has %u, so ResultIs cannot liken them; state a number "
             "of bits",
             result_class(instruction)->bits, slot->name, reg_class->bits);
  else if (row->inputs & row->numbers & 1U << index)
    error_at(model, instruction->record,
             "one statement of ResultIs names $%s alone and computes with it; keep one of the two",
             slot->name);
}

static void add_bit_count(Model *model, ResultStatement *statement, TdbExprId count) {
  const Instruction *instruction = statement->instruction;
  ExprInputs read = expr_inputs(model, count);
  for (uint64_t rest = read.operands; rest; rest &= rest - 1)
    add_operand(model, statement, (unsigned)__builtin_ctzll(rest),
                expr_at(model, count).op == TDB_EXPR_OPERAND);
  unsigned bits = result_class(instruction)->bits;
  int64_t constant = 0;
  if (read.facts)
    error_at(model, instruction->record,
             "ResultIs holds wherever the instruction runs, so it cannot ask for a fact");
  else if (expr_is_constant(model, count, &constant) && (constant < 1 || constant >= bits))
    error_at(model, instruction->record,
             "a result of %u bits can be extended from 1 to %u of them, and ResultIs says %" PRId64,
             bits, bits - 1, constant);
}

static TdbExprId larger_expr(Model *model, TdbExprId a, TdbExprId b) {
  return select_expr(model, operator_expr(model, TDB_EXPR_LT, a, b), b, a);
}

static void read_statement(Model *model, const Instruction *instruction, const Value *written) {
  bool is_signed = def_is(dag_head(written), "sign_extended");
  if ((!is_signed && !def_is(dag_head(written), "zero_extended")) ||
      !dag_arguments(written).count) {
    error_at(
        model, instruction->record,
        "each statement of ResultIs is (sign_extended ...) or (zero_extended ...), of a number "
        "of bits or of inputs");
    return;
  }
  ResultStatement statement = {instruction, written,
                               .row.kind = is_signed ? TDB_SIGN_EXTENDED : TDB_ZERO_EXTENDED};
  Scope scope = scope_of_instruction(model, instruction->record, instruction);
  for (uint32_t i = 0; i < dag_arguments(written).count; i++) {
    TdbExprId count = compile_argument(model, &scope, written, i);
    add_bit_count(model, &statement, count);
    statement.row.bits = i ? larger_expr(model, statement.row.bits, count) : count;
  }
  PUSH(model->arena, model->result_statements->statements, statement);
}

void read_result_statements(Model *model) {
  model->result_statements = NEW(model->arena, ResultStatementModel);
  const Record *parent = find_class(model->records, TEXT("ResultIs"));
  FOR_EACH (const Instruction, instruction, model->instructions) {
    if (!record_derives_from(instruction->record, parent)) continue;
    ValueList statements = dag_list_field(model, instruction->record, "ResultStatements");
    if (!statements.count || !can_have_statements(model, instruction)) continue;
    FOR_EACH (const Value *const, written, statements) read_statement(model, instruction, *written);
  }
}

// A statement becomes one instruction: its template, what it reads, and what it writes.
//
// One that may jump ends its block. Each way out has a block of its own, a landing, which takes the
// outputs from their registers. The input has one name for a result on all ways, so where there is
// one, the landings meet again and say which they were:
//
//   A  INLINEASM_BR "...", C, implicit-def R0       D  %x = PHI %1 from B, %2 from C
//      JUMP B                                          %way = PHI 0 from B, 1 from C
//   B  %1 = COPY R0                                    BRANCH on %way == 1 to the label,
//      JUMP D                                              else to what follows the statement
//   C  %2 = COPY R0
//      JUMP D
#include "translate/asm/statement.h"

static bool is_written_in_register(const AsmOperand *operand) {
  return operand->role == ASM_OUTPUT && !is_placed_in(operand, TDB_ASM_MEMORY);
}

// From the numbers of the constraints to those of the instruction's operands.
static void renumber_template(const AsmStatement *statement) {
  FOR_EACH (AsmPart, part, statement->template->parts) {
    if (part->kind != ASM_PART_OPERAND) continue;
    if (part->operand >= statement->operands.count)
      REFUSE(statement->translator, "the template names operand %u, and there %s only %u",
             part->operand, statement->operands.count == 1 ? "is" : "are",
             statement->operands.count);
    const AsmOperand *operand = &statement->operands.items[part->operand];
    if (operand->allowed.tie) operand = operand->allowed.tie;
    if (is_placed_in(operand, TDB_ASM_FLAG))
      REFUSE(statement->translator,
             "the template names operand %u, which is a flag and has no text", part->operand);
    if (is_placed_in(operand, TDB_ASM_MEMORY)) part->kind = ASM_PART_MEMORY;
    part->operand = operand->index + (is_written_in_register(operand) ? statement->reads.count : 0);
  }
}

static void emit_statement(AsmStatement *statement, TdbOpcode opcode) {
  Translator *translator = statement->translator;
  Arena *arena = translator->function->arena;
  OperandList *operands = &statement->reads;
  if (statement->template)
    PUSH(arena, *operands, (Operand){OPERAND_TEMPLATE, .template = statement->template});
  pass_operands(statement);
  if (statement->template)
    renumber_template(statement);
  else
    FOR_EACH (Operand, operand, *operands) operand->is_implicit = true;
  FOR_EACH (const Operand, written, statement->writes) PUSH(arena, *operands, *written);
  build_instr(&translator->builder, opcode, operands->items, operands->count);
}

static AsmStatement start_statement(Translator *translator, const IrInstr *instr) {
  const IrCall *call = instr->call;
  AsmStatement statement = {translator, .instr = instr};
  AsmTemplate *template = read_asm_template(&translator->builder, call->template, TEMPLATE_OF_IR);
  template->aligns_stack = call->aligns_stack;
  bool is_blank = is_blank_template(template);
  if (!is_blank && call->is_in_other_dialect)
    REFUSE(translator, "a template with 'inteldialect' is not supported; write it in the syntax "
                       "that the target's assembly has");
  if (!is_blank || instr->operation == IR_ASM_BRANCH) statement.template = template;
  read_constraints(&statement);
  choose_places(&statement);
  return statement;
}

void translate_inline_asm(Translator *translator, const IrInstr *instr) {
  AsmStatement statement = start_statement(translator, instr);
  if (!statement.template) pass_freely(&statement);
  emit_statement(&statement, TDB_INLINEASM);
  Register *results = take_outputs(&statement);
  if (instr->result) bind_members(translator, instr->result, results);
}

// Statements that may jump

typedef struct Way {
  Block *landing, *target;
  Register *values; // the results, and then its own number
} Way;

typedef ARRAY(Way) Ways;

static Register merge_ways(Translator *translator, Ways ways, uint32_t value) {
  Function *function = translator->function;
  Operand *operands = NEW_ARRAY(function->arena, Operand, 1 + 2 * (size_t)ways.count);
  operands[0] = def_operand(new_value(function, type_of(function, ways.items[0].values[value])));
  for (uint32_t i = 0; i < ways.count; i++) {
    operands[1 + 2 * i] = use_operand(ways.items[i].values[value]);
    operands[2 + 2 * i] = block_operand(ways.items[i].landing);
  }
  build_instr(&translator->builder, TDB_G_PHI, operands, 1 + 2 * ways.count);
  return operands[0].reg;
}

static void part_ways_again(const AsmStatement *statement, Ways ways, Block *meeting) {
  Translator *translator = statement->translator;
  Builder *builder = &translator->builder;
  enter_block(translator, meeting);
  Register *results = new_registers(translator, statement->result_count);
  for (uint32_t i = 0; i < statement->result_count; i++)
    results[i] = merge_ways(translator, ways, i);
  bind_members(translator, statement->instr->result, results);
  Register taken = merge_ways(translator, ways, statement->result_count);
  for (uint32_t i = 1; i < ways.count; i++) {
    Register number = make_number(translator, type_of(translator->function, taken), i);
    Block *next = new_part(translator);
    build_branch(builder, build_compare(builder, TDB_G_ICMP, TDB_SETEQ, taken, number),
                 ways.items[i].target, next);
    enter_block(translator, next);
  }
  build_jump(builder, ways.items[0].target);
}

static void land(const AsmStatement *statement, Way *way, uint32_t number, Block *meeting) {
  Translator *translator = statement->translator;
  enter_block(translator, way->landing);
  FOR_EACH (const Operand, written, statement->writes)
    if (!written->is_dead) PUSH(translator->function->arena, way->landing->live_ins, written->reg);
  const Register *results = take_outputs(statement);
  if (meeting) {
    way->values = new_registers(translator, statement->result_count + 1);
    memcpy(way->values, results, statement->result_count * sizeof *results);
    way->values[statement->result_count] =
        make_number(translator, translator->ir->types.pointer->shape, number);
  }
  build_jump(&translator->builder, meeting ? meeting : way->target);
}

void translate_asm_branch(Translator *translator, const IrInstr *instr) {
  Function *function = translator->function;
  AsmStatement statement = start_statement(translator, instr);
  Block *meeting = instr->result ? new_part(translator) : NULL;
  Ways ways = {0};
  PUSH(function->arena, ways,
       (Way){.target = block_of(translator, instr->operands[instr->call->argument_count])});
  FOR_EACH (AsmOperand, label, statement.operands) {
    if (label->role != ASM_LABEL) continue;
    label->landing = new_part(translator);
    PUSH(function->arena, ways,
         (Way){label->landing, .target = block_of(translator, label->argument)});
  }
  ways.items[0].landing = new_part(translator);

  emit_statement(&statement, TDB_INLINEASM_BR);
  FOR_EACH (const Way, way, ways) add_edge(function, translator->builder.block, way->landing);
  build_jump(&translator->builder, ways.items[0].landing);
  for (uint32_t i = 0; i < ways.count; i++) land(&statement, &ways.items[i], i, meeting);
  if (meeting) part_ways_again(&statement, ways, meeting);
}

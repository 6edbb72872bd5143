// A result must have the upper bits that ResultIs states. For (zero_extended (add $a, 1)), the case
// is any N and any $a that is zero-extended from N bits. The result must then be so from N + 1.
#include "tdgen/model/instructions/result_statements.h"
#include "tdgen/patterns/tree.h"
#include "tdgen/semantics/meanings/expressions.h"
#include "tdgen/semantics/rules/operands.h"
#include "tdgen/semantics/rules/rules.h"
#include "tdgen/semantics/rules/trace.h"

// `from` is from 1 to 63.
static const Term *is_extended(Terms *terms, TdbExtensionKind kind, const Term *value,
                               const Term *from) {
  bool is_signed = kind == TDB_SIGN_EXTENDED;
  const Term *wide = (is_signed ? sext_term : zext_term)(terms, value, EXPRESSION_BITS);
  const Term *ones = number_term(terms, -1, EXPRESSION_BITS);
  const Term *first = is_signed ? binary_term(terms, PRIMITIVE_ADD, from, ones) : from;
  const Term *mask = binary_term(terms, PRIMITIVE_SHL, ones, first);
  const Term *upper = and_term(terms, wide, mask);
  const Term *has_zeros = equal_term(terms, upper, number_term(terms, 0, EXPRESSION_BITS));
  return is_signed ? or_term(terms, has_zeros, equal_term(terms, upper, mask)) : has_zeros;
}

static const Term *is_less(Terms *terms, const Term *count, unsigned limit) {
  return binary_term(terms, PRIMITIVE_SLT, count, number_term(terms, limit, EXPRESSION_BITS));
}

// Few trials would meet a premise about the upper bits, so the register's first value is made so.
static void extend_first_value(Claim *claim, TdbExtensionKind kind, Argument reg,
                               const Term *spare) {
  Terms *terms = claim->terms;
  Cell *cell = &claim->cells.items[reg.cell];
  const Term *any = slice_term(terms, cell->initial, reg.offset, reg.bits);
  const Term *amount = zext_term(terms, spare, reg.bits);
  const Term *extended =
      binary_term(terms, kind == TDB_SIGN_EXTENDED ? PRIMITIVE_SRA : PRIMITIVE_SRL,
                  binary_term(terms, PRIMITIVE_SHL, any, amount), amount);
  cell->initial = inserted_term(terms, cell->initial, reg.offset, extended);
  FOR_EACH (Shown, input, claim->inputs)
    if (input->term == any) *input = shown(input->name, extended);
}

// Any from 1 to the result's size from which the input is extended.
static const Term *any_bit_count(Side *side, TdbExtensionKind kind, Argument input,
                                 Argument result) {
  Claim *claim = side->claim;
  Terms *terms = claim->terms;
  const Term *spare = zext_term(
      terms, new_input(claim, "spare", ceiling_log2(TDB_MAX_EXTENDED_BITS)), EXPRESSION_BITS);
  const Term *count =
      binary_term(terms, PRIMITIVE_SUB, number_term(terms, result.bits, EXPRESSION_BITS), spare);
  assume(claim, is_less(terms, spare, result.bits));
  if (input.kind == ARGUMENT_REGISTER && !input.reg)
    extend_first_value(claim, kind, input, spare);
  else
    assume(claim,
           or_term(terms, is_less(terms, spare, 1),
                   is_extended(terms, kind, read_place(side, input, whole_place(result)), count)));
  return count;
}

static const Term *stated_bit_count(Side *side, const Instruction *instruction,
                                    const TdbResultStatement *statement,
                                    const Argument *arguments) {
  Claim *claim = side->claim;
  Argument *bound = arena_copy(claim->arena, arguments, instruction->slots.count * sizeof *bound);
  for (uint32_t rest = statement->inputs; rest; rest &= rest - 1) {
    unsigned slot = (unsigned)__builtin_ctz(rest);
    bound[slot] =
        number_argument(any_bit_count(side, statement->kind, arguments[slot], arguments[0]));
    show_input(claim, shown(traced_text(claim, "the N of $%s", instruction->slots.items[slot].name),
                            bound[slot].number));
  }
  const Term *count = evaluate_over(side, bound, statement->bits);
  return select_term(claim->terms, is_less(claim->terms, count, 1),
                     number_term(claim->terms, 1, EXPRESSION_BITS), count);
}

// The engine learns nothing from an address.
static bool reads_address(const TdbResultStatement *statement, const Argument *arguments) {
  for (uint32_t rest = statement->inputs | statement->numbers; rest; rest &= rest - 1)
    if (arguments[__builtin_ctz(rest)].kind == ARGUMENT_SYMBOL) return true;
  return false;
}

static void state_upper_bits(Claim *claim, const Rule *rule) {
  const Instruction *instruction = rule->instruction;
  const TdbResultStatement *statement = &rule->result_statement->row;
  const Argument *arguments = new_operands(claim, instruction, (OperandWishes){0});
  if (reads_address(statement, arguments)) drop_case(claim);
  if (claim->is_over) return;
  Terms *terms = claim->terms;
  Side nothing = start_side(claim, NULL), got = start_side(claim, &nothing);
  const Term *from = stated_bit_count(&nothing, instruction, statement, arguments);
  assume(claim, is_less(terms, from, arguments[0].bits));
  show_input(claim, shown("the N of the result", from));
  got.is_before_allocation = got.is_compiled = true;
  trace_instruction(&got, instruction->opcode, arguments, instruction->slots.count);
  run_instruction(&got, instruction, arguments, new_span(claim));
  if (claim->is_over || got.has_left) return;
  demand(claim, is_extended(terms, statement->kind, read_register(&got, arguments[0]), from),
         "does not leave $%s %s-extended, as its ResultIs says", instruction->slots.items[0].name,
         statement->kind == TDB_SIGN_EXTENDED ? "sign" : "zero");
}

void add_upper_bit_rules(Model *model, Rules *rules) {
  FOR_EACH (const ResultStatement, statement, model->result_statements->statements)
    PUSH(model->arena, *rules,
         (Rule){"instruction", statement->instruction->record, state_upper_bits,
                .instruction = statement->instruction, .result_statement = statement,
                .fix = format_string(model->arena,
                                     "mend or remove %s, or mend the instruction's meaning",
                                     source_text(model, statement->written, NULL))});
}

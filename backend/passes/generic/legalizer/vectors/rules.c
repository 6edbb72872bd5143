// Finding and applying the rules that patterns give for vectors.
#include "mir/recipe.h"
#include "passes/generic/legalizer/vectors/vectors.h"

Type rule_result(const Rewriter *rewriter, const TdbVectorRule *rule) {
  return type_with_id(&rewriter->function->module->types, rule->result);
}

Type rule_input(const Rewriter *rewriter, const TdbVectorRule *rule) {
  return type_with_id(&rewriter->function->module->types, rule->input);
}

unsigned rule_lanes(const Rewriter *rewriter, const TdbVectorRule *rule) {
  unsigned results = rule_result(rewriter, rule).lanes, inputs = rule_input(rewriter, rule).lanes;
  return results < inputs ? results : inputs;
}

static bool has_types(const Rewriter *rewriter, const TdbVectorRule *rule, Type result,
                      Type input) {
  return same_type(rule_result(rewriter, rule), result) &&
         same_type(rule_input(rewriter, rule), input);
}

const TdbVectorRule *exact_rule(const Rewriter *rewriter, TdbOpcode opcode, Type result,
                                Type input) {
  FOR_EACH (const TdbVectorRule, rule, vector_unit(rewriter->function)->rules[opcode])
    if (!rule->constants && !rule->splats && !rule->guard &&
        has_types(rewriter, rule, result, input))
      return rule;
  return NULL;
}

static bool is_any_number(Rewriter *rewriter, Register value, int64_t *number) {
  return holds_vector(rewriter->function, value) ? is_uniform_number(rewriter, value, number)
                                                 : constant_in(rewriter, value, number);
}

bool takes_inputs(Rewriter *rewriter, const TdbVectorRule *rule, const Instr *instr) {
  Operand operands[MAX_SIGNATURE_OPERANDS] = {0};
  for (uint32_t i = 0; i < instr->operand_count; i++) {
    operands[i] = instr->operands[i];
    Register value = operands[i].reg;
    int64_t number;
    if (rule->splats >> i & 1 && !spread_scalar(rewriter, value) &&
        !is_uniform_number(rewriter, value, &number))
      return false;
    if (!(rule->constants >> i & 1)) continue;
    if (!is_any_number(rewriter, value, &number)) return false;
    operands[i] = immediate_operand(number);
  }
  return evaluate(rewriter->function, rule->guard,
                  &(Bindings){.operands = operands, .memory = instr->memory});
}

const TdbVectorRule *rule_taking(Rewriter *rewriter, const Instr *instr, Type result, Type input) {
  FOR_EACH (const TdbVectorRule, rule, vector_unit(rewriter->function)->rules[instr->opcode])
    if (has_types(rewriter, rule, result, input) && takes_inputs(rewriter, rule, instr))
      return rule;
  return NULL;
}

static Operand input_for(Rewriter *rewriter, const TdbVectorRule *rule, const Instr *instr,
                         uint32_t index, unsigned first) {
  Operand input = instr->operands[index];
  if (!is_virtual_operand(&input) || !holds_vector(rewriter->function, input.reg)) return input;
  Type type = rule_input(rewriter, rule);
  if (!(rule->splats >> index & 1))
    return use_operand(
        take_lanes(rewriter, input.reg, first, rule_lanes(rewriter, rule), type.lanes));
  Register value = spread_scalar(rewriter, input.reg);
  if (!value) value = lane_of(rewriter, input.reg, 0);
  return use_operand(EMIT_AS_IS(rewriter, TDB_G_SPLAT_VECTOR, type, use_operand(value)));
}

Register apply_rule(Rewriter *rewriter, const TdbVectorRule *rule, const Instr *instr, Type type) {
  unsigned each = rule_lanes(rewriter, rule);
  Register *pieces = new_lanes(rewriter, group_count(type.lanes, each));
  for (unsigned first = 0; first < type.lanes; first += each) {
    Operand inputs[MAX_SIGNATURE_OPERANDS];
    for (uint32_t i = 1; i < instr->operand_count; i++)
      inputs[i - 1] = input_for(rewriter, rule, instr, i, first);
    pieces[first / each] = emit_as_is(rewriter, rule->opcode, rule_result(rewriter, rule), inputs,
                                      instr->operand_count - 1, (MemoryAccess){0});
  }
  return join_lanes(rewriter, type, pieces, each);
}

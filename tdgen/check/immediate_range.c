// immediate-range: a number that can be outside the range of the operand that receives it.
#include <inttypes.h>

#include "tdgen/check/checks.h"
#include "tdgen/check/recipe_uses.h"

// A displacement that is out of range is what its instruction's expansions are for.
static bool has_range(const Model *model, const Instruction *instruction, const OperandType *type) {
  if (type->is_displacement && rewrites_of(model, instruction)->expansions.count) return false;
  return type->value_type && !type->is_block && (type->bits || type->test);
}

static const char *describe_range(Model *model, const OperandType *type) {
  Buffer out = {.arena = model->arena};
  put_string(&out, "numbers");
  if (type->bits && type->bits < 64) {
    uint64_t count = (uint64_t)1 << type->bits;
    int64_t low = type->is_signed ? -(int64_t)(count / 2) : 0;
    put_format(&out, " from %" PRId64 " to %" PRId64, low, low + (int64_t)(count - 1));
  }
  if (type->test) put_string(&out, " that pass its Test");
  if (type->scale > 1) put_format(&out, ", which count in units of %u", type->scale);
  return buffer_string(&out);
}

static void check_value(Checker *checker, const RecipeUse *use, const Step *step, uint32_t position,
                        TdbExprId value) {
  Model *model = checker->model;
  const Instruction *instruction = instruction_at(model, step->opcode);
  const OperandSlot *slot = &instruction->slots.items[position];
  TdbExprId claim = both_expr(model, step_runs(model, use, step),
                              not_expr(model, operand_accepts(model, slot->type, value)));
  const Witness *witness =
      find_witness(model, with_valid_operands(model, use->slots, use->slot_count, claim), 0);
  if (!witness) return;

  const Recipe *recipe = use->recipe;
  report_joint_finding(
      checker, recipe->origin, use->declarer,
      "the step %s gives %" PRId64 " to $%s%s, and that is outside %s",
      step_to_string(model, recipe, step), evaluate_in_witness(model, witness, value), slot->name,
      when_clause(model, &recipe->scope, witness), record_name(slot->type->record));
  add_note(checker, slot->type->record, "%s takes %s", record_name(slot->type->record),
           describe_range(model, slot->type));
  add_fix(checker, "%s",
          expr_inputs(model, value).operands ? "narrow the operand's type, or guard the step"
                                             : "use a number in that range");
}

// An operand with no range, whose value no guard reads, may be a symbol.
static bool is_known_number(Model *model, const RecipeUse *use, const Step *step,
                            TdbSource source) {
  if (source.index >= use->slot_count || source.relocation) return false;
  const OperandType *type = use->slots[source.index].type;
  if (!type->value_type || type->reg_class) return false;
  ExprInputs guards = expr_inputs(model, step_runs(model, use, step));
  return ((type->bits || type->test) && !type->is_displacement) ||
         expr_reads_operand((ExprInputs){.operands = guards.values}, source.index);
}

typedef enum Numbers { CONSTANTS, VARIABLES } Numbers;

static void check_steps(Checker *checker, const RecipeUse *use, Numbers numbers) {
  Model *model = checker->model;
  uint32_t mark = expression_count(model);
  FOR_EACH (const Step, step, use->recipe->steps) {
    const Instruction *instruction = instruction_at(model, step->opcode);
    for (uint32_t i = 0; instruction && i < instruction->slots.count; i++) {
      TdbSource source = step->sources.items[i];
      if (!has_range(model, instruction, instruction->slots.items[i].type)) continue;
      int64_t constant;
      if (source.kind == TDB_FROM_EXPRESSION &&
          expr_is_constant(model, source.expression, &constant) == (numbers == CONSTANTS))
        check_value(checker, use, step, i, source.expression);
      if (source.kind == TDB_FROM_BOUND && is_known_number(model, use, step, source))
        check_value(checker, use, step, i, operand_expr(model, source.index));
    }
  }
  forget_expressions(model, mark);
}

void check_immediate_range(Checker *checker) {
  FOR_EACH (const Recipe, recipe, checker->model->recipes)
    check_steps(checker, &(RecipeUse){.recipe = recipe}, CONSTANTS);
  RecipeUses uses = list_recipe_uses(checker->model);
  FOR_EACH (const RecipeUse, use, uses) check_steps(checker, use, VARIABLES);
}

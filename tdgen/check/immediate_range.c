// immediate-range: a number that can be outside the range of the operand that receives it.
#include <inttypes.h>

#include "tdgen/check/checks.h"
#include "tdgen/check/pattern_steps.h"
#include "tdgen/check/recipe_uses.h"
#include "tdgen/patterns/lane_orders.h"
#include "tdgen/patterns/patterns.h"

// A displacement that is out of range is what its instruction's expansions are for.
static bool has_range(const Model *model, const Instruction *instruction, const OperandType *type) {
  if (type->is_displacement && relies_on_expansions(model, instruction)) return false;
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

// Whether it reported anything.
static bool check_value(Checker *checker, const RecipeUse *use, const Step *step, uint32_t position,
                        TdbExprId value) {
  Model *model = checker->model;
  const Instruction *instruction = instruction_at(model, step->opcode);
  const OperandSlot *slot = &instruction->slots.items[position];
  TdbExprId claim = both_expr(model, step_runs(model, use, step),
                              not_expr(model, operand_accepts(model, slot->type, value)));
  const Witness *witness =
      find_witness(model, with_valid_operands(model, use->slots, use->slot_count, claim), 0);
  if (!witness) return false;

  const Recipe *recipe = use->recipe;
  report_joint_finding(
      checker, recipe->origin, use->declarer,
      "%s gives %" PRId64 " to $%s%s, and that is outside %s",
      step->sources.count
          ? format_string(model->arena, "the step %s", step_to_string(model, recipe, step))
          : format_string(model->arena, "with %s, this Form", instruction->name),
      evaluate_in_witness(model, witness, value), slot->name,
      when_clause(model, &recipe->scope, witness), record_name(slot->type->record));
  add_note(checker, slot->type->record, "%s takes %s", record_name(slot->type->record),
           describe_range(model, slot->type));
  add_fix(checker, "%s",
          expr_inputs(model, value).operands ? "narrow the operand's type, or guard the step"
                                             : "use a number in that range");
  return true;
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

// Patterns

static bool is_number(const PatternNode *node) {
  return node->kind == NODE_FIELD &&
         (node->field == FIELD_NUMBER || node->field == FIELD_CONDITION);
}

// What the numbers that `value` reads can be. The other tests would only slow the search.
static TdbExprId matched_numbers(Model *model, const SourceTree *tree, TdbExprId value) {
  uint64_t read = expr_inputs(model, value).values;
  TdbExprId all = EXPR_TRUE;
  FOR_EACH (const PatternTest, test, tree->tests)
    if (expr_inputs(model, test->expression).values & read)
      all = both_expr(model, all, test->expression);
  read |= expr_inputs(model, all).values;
  FOR_EACH (const PatternNode, node, tree->nodes)
    if (is_number(node) && read >> node->slot & 1)
      all = both_expr(model, all, possible_values(model, tree, node));
  return all;
}

// That the field has an $x from `first` to `last`. The search tries the neighbours of both.
static TdbExprId choice_within(Model *model, const PatternNode *field, unsigned first,
                               unsigned last) {
  TdbExprId number = operand_expr(model, field->slot);
  int64_t base = first_number_of(field->order);
  return both_expr(model,
                   operator_expr(model, TDB_EXPR_LE, constant_expr(model, base + first), number),
                   operator_expr(model, TDB_EXPR_LE, number, constant_expr(model, base + last)));
}

// The engine uses no $x that names a lane which does not exist.
static TdbExprId choice_is_used(Model *model, const SourceTree *tree, const PatternNode *field) {
  unsigned count = node_at(tree, field->parent)->type->lanes, end = field->order->choice_count;
  TdbExprId any = EXPR_FALSE;
  for (unsigned x = 0, first = 0; x <= end; x++) {
    if (x < end && first_missing_lane(model, field->order, count, x) == count) continue;
    if (first < x) any = either_expr(model, any, choice_within(model, field, first, x - 1));
    first = x + 1;
  }
  return any;
}

// The same for each $x that `value` reads. Most operands take any, which is quicker to see.
static TdbExprId used_choices(Model *model, const SourceTree *tree, const OperandType *type,
                              TdbExprId value, TdbExprId premise) {
  FOR_EACH (const PatternNode, node, tree->nodes) {
    if (!node->order || !(expr_inputs(model, value).values >> node->slot & 1)) continue;
    premise =
        both_expr(model, premise, choice_within(model, node, 0, node->order->choice_count - 1));
    if (find_witness(
            model, both_expr(model, premise, not_expr(model, operand_accepts(model, type, value))),
            0))
      premise = both_expr(model, premise, choice_is_used(model, tree, node));
  }
  return premise;
}

// False unless the source is a number that depends on matched numbers alone.
static bool value_of(Model *model, const SourceTree *tree, TdbSource source, TdbExprId *value) {
  if (source.kind != TDB_FROM_BOUND && source.kind != TDB_FROM_EXPRESSION) return false;
  *value = source.kind == TDB_FROM_BOUND ? operand_expr(model, source.index) : source.expression;
  uint64_t unknown = expr_inputs(model, *value).values;
  FOR_EACH (const PatternNode, node, tree->nodes)
    if (is_number(node)) unknown &= ~((uint64_t)1 << node->slot);
  return !unknown;
}

// That an operand which a ComplexPattern binds is, in all its forms, within a type.
typedef struct Fit {
  uint32_t part;
  const OperandType *type;
} Fit;

typedef ARRAY(Fit) Fits;

typedef struct RangeChecker {
  Checker checker; // first, so that check_pattern can find the rest
  Fits *known;     // by ComplexPattern, since many patterns pass one on alike
} RangeChecker;

static bool check_source(RangeChecker *ranges, const Pattern *pattern, TdbSource source,
                         const Recipe *recipe, const Step *step, uint32_t position);

// What a ComplexPattern binds is checked in each of its forms, which takes the blame.
static bool check_forms(RangeChecker *ranges, const ComplexPattern *complex, uint32_t part,
                        const Recipe *recipe, const Step *step, uint32_t position) {
  const Model *model = ranges->checker.model;
  Fit fit = {part, instruction_at(model, step->opcode)->slots.items[position].type};
  FOR_EACH (const Fit, known, ranges->known[complex->id])
    if (known->part == fit.part && known->type == fit.type) return false;
  const Step bare = {.opcode = step->opcode};
  FOR_EACH (const Pattern *const, form, complex->forms)
    if (check_source(ranges, *form, (*form)->outputs.items[part], recipe, &bare, position))
      return true;
  PUSH(model->arena, ranges->known[complex->id], fit);
  return false;
}

static bool check_source(RangeChecker *ranges, const Pattern *pattern, TdbSource source,
                         const Recipe *recipe, const Step *step, uint32_t position) {
  Model *model = ranges->checker.model;
  BoundPart part = part_of_source(pattern, source);
  if (part.complex) return check_forms(ranges, part.complex, part.index, recipe, step, position);
  TdbExprId value;
  if (!value_of(model, &pattern->tree, source, &value)) return false;
  RecipeUse use = {.recipe = recipe_of(model, pattern),
                   .declarer = recipe->origin,
                   .applies = matched_numbers(model, &pattern->tree, value)};
  const OperandType *type = instruction_at(model, step->opcode)->slots.items[position].type;
  use.applies = used_choices(model, &pattern->tree, type, value, use.applies);
  return check_value(&ranges->checker, &use, step, position, value);
}

// Constants have been checked with all other recipes'.
static bool check_pattern(Checker *checker, const Pattern *pattern) {
  Model *model = checker->model;
  const Recipe *recipe = recipe_of(model, pattern);
  FOR_EACH (const Step, step, recipe->steps) {
    const Instruction *instruction = instruction_at(model, step->opcode);
    for (uint32_t i = 0; instruction && i < instruction->slots.count; i++) {
      TdbSource source = step->sources.items[i];
      int64_t constant;
      if (source.kind == TDB_FROM_EXPRESSION &&
          expr_is_constant(model, source.expression, &constant))
        continue;
      if (has_range(model, instruction, instruction->slots.items[i].type) &&
          check_source((RangeChecker *)checker, pattern, source, recipe, step, i))
        return true;
    }
  }
  return false;
}

static void check_width(Checker *checker, const OperandType *type) {
  const ValueType *value = type->value_type;
  if (!value || type->reg_class || !value->bits || type->bits <= value->bits) return;
  report_finding(checker, type->record, "%s has a range of %u bits, and its type, %s, has only %u",
                 describe_record(checker->model, type->record), type->bits, value->name,
                 value->bits);
  add_fix(checker, "narrow the range, or use a wider type");
}

void check_immediate_range(Checker *checker) {
  FOR_EACH (const OperandType, type, checker->model->operand_types) check_width(checker, type);
  RangeChecker ranges = {*checker, NEW_ARRAY(checker->model->arena, Fits,
                                             checker->model->patterns->complex_patterns.count)};
  check_each_pattern(&ranges.checker, check_pattern);
  FOR_EACH (const Recipe, recipe, checker->model->recipes)
    check_steps(checker, &(RecipeUse){.recipe = recipe}, CONSTANTS);
  RecipeUses uses = list_recipe_uses_and_macros(checker->model);
  FOR_EACH (const RecipeUse, use, uses) check_steps(checker, use, VARIABLES);
}

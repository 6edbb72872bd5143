#include "tdgen/check/recipe_uses.h"

static RecipeUse use_of_instruction(const Model *model, const Instruction *instruction,
                                    TdbRecipeId recipe) {
  return (RecipeUse){.recipe = &model->recipes.items[recipe],
                     .declarer = instruction->record,
                     .name = instruction->name,
                     .slots = instruction->slots.items,
                     .slot_count = instruction->slots.count,
                     .result_count = instruction->result_count};
}

static void add_expansions(Model *model, const Instruction *pseudo, RecipeUses *uses) {
  static const TdbStage STAGES[] = {TDB_BEFORE_ALLOCATION, TDB_AFTER_ALLOCATION};
  TdbExprId is_left = pseudo->predicate;
  for (size_t i = 0; i < COUNT_OF(STAGES); i++) {
    FOR_EACH (const Expansion, expansion, rewrites_of(model, pseudo)->expansions) {
      if (expansion->stage != STAGES[i]) continue;
      RecipeUse use = use_of_instruction(model, pseudo, expansion->recipe);
      use.pseudo = pseudo;
      use.is_before_allocation = expansion->stage == TDB_BEFORE_ALLOCATION;
      use.applies = both_expr(model, is_left, expansion->guard);
      PUSH(model->arena, *uses, use);
      // Among the unguarded forms in an audit, LLVM's C++ chooses, so any can be taken.
      if (model->dialect == DIALECT_TDGEN || expansion->guard != EXPR_TRUE)
        is_left = both_expr(model, is_left, not_expr(model, expansion->guard));
    }
  }
}

static OperandSlot register_slot(const Model *model, const char *name,
                                 const RegisterClass *reg_class) {
  return (OperandSlot){
      .name = name, .type = operand_type_of(model, reg_class->record), .tied_to = NOT_TIED};
}

static void add_copy(Model *model, const CopyRule *rule, RecipeUses *uses) {
  OperandSlot *slots = NEW_ARRAY(model->arena, OperandSlot, 2);
  slots[COPY_DESTINATION] = register_slot(model, "dst", rule->to);
  slots[COPY_SOURCE] = register_slot(model, "src", rule->from);
  PUSH(model->arena, *uses,
       (RecipeUse){.recipe = &model->recipes.items[rule->recipe],
                   .declarer = rule->record,
                   .name = format_string(model->arena, "the copy from %s to %s", rule->from->name,
                                         rule->to->name),
                   .slots = slots,
                   .slot_count = 2,
                   .result_count = 1,
                   .applies = rule->guard,
                   .copy = rule});
}

static void add_spill(Model *model, const SpillRule *rule, RecipeUses *uses) {
  OperandSlot *slot = NEW(model->arena, OperandSlot);
  *slot = register_slot(model, "reg", rule->reg_class);
  for (uint32_t is_load = 0; is_load < 2; is_load++) {
    PUSH(model->arena, *uses,
         (RecipeUse){.recipe = &model->recipes.items[is_load ? rule->load : rule->store],
                     .declarer = rule->record,
                     .name = format_string(model->arena, "the %s of %s",
                                           is_load ? "reload" : "spill", rule->reg_class->name),
                     .slots = slot,
                     .slot_count = 1,
                     .result_count = is_load});
  }
}

RecipeUses list_recipe_uses(Model *model) {
  RecipeUses uses = {0};
  FOR_EACH (const Instruction, instruction, model->instructions) {
    add_expansions(model, instruction, &uses);
    TdbRecipeId inverse = rewrites_of(model, instruction)->inverse;
    if (inverse) PUSH(model->arena, uses, use_of_instruction(model, instruction, inverse));
  }
  FOR_EACH (const CopyRule, rule, model->rewrites.copies) add_copy(model, rule, &uses);
  FOR_EACH (const SpillRule, rule, model->rewrites.spills) add_spill(model, rule, &uses);
  return uses;
}

TdbExprId step_runs(Model *model, const RecipeUse *use, const Step *step) {
  return both_expr(model, use->applies, step->guard);
}

static TdbExprId is_number_or_symbol(Model *model, unsigned operand) {
  return either_expr(model, fact_expr(model, TDB_FACT_IS_IMMEDIATE, operand),
                     fact_expr(model, TDB_FACT_IS_SYMBOL, operand));
}

static TdbExprId operand_equals(Model *model, unsigned operand, int64_t value) {
  return operator_expr(model, TDB_EXPR_EQ, operand_expr(model, operand),
                       constant_expr(model, value));
}

static TdbExprId operand_is_valid(Model *model, unsigned operand, const OperandType *type) {
  TdbExprId is_member = EXPR_FALSE, is_in_range = EXPR_FALSE;
  if (type->reg_class) {
    FOR_EACH (const TdbRegister, member, type->reg_class->members)
      is_member = either_expr(model, operand_equals(model, operand, *member), is_member);
  }
  if (type->value_type)
    is_in_range = type->is_displacement || type->is_block
                      ? EXPR_TRUE
                      : operand_accepts(model, type, operand_expr(model, operand));
  return select_expr(model, is_number_or_symbol(model, operand), is_in_range, is_member);
}

TdbExprId with_valid_operands(Model *model, const OperandSlot *slots, uint32_t slot_count,
                              TdbExprId claim) {
  ExprInputs inputs = expr_inputs(model, claim);
  bool asks_kinds = inputs.facts & (1U << TDB_FACT_IS_IMMEDIATE | 1U << TDB_FACT_IS_SYMBOL);
  for (unsigned i = 0; i < slot_count; i++) {
    const OperandType *type = slots[i].type;
    if (!expr_reads_operand(inputs, i)) continue;
    // Each further input makes the search longer, and the message too.
    if (asks_kinds || type->reg_class)
      claim = both_expr(model, claim, operand_is_valid(model, i, type));
    else if (!type->is_displacement && !type->is_block)
      claim = both_expr(model, claim, operand_accepts(model, type, operand_expr(model, i)));
  }
  return claim;
}

bool copy_rule_serves(const Model *model, const CopyRule *rule, TdbRegister to, TdbRegister from) {
  for (const CopyRule *earlier = model->rewrites.copies.items; earlier < rule; earlier++)
    if (earlier->guard == EXPR_TRUE && class_has(earlier->to, to) && class_has(earlier->from, from))
      return false;
  return to != from;
}

static bool copy_rule_meets(const Model *model, const CopyRule *rule, unsigned operand,
                            TdbRegister reg) {
  bool is_source = operand == COPY_SOURCE;
  FOR_EACH (const TdbRegister, other, (is_source ? rule->to : rule->from)->members)
    if (copy_rule_serves(model, rule, is_source ? *other : reg, is_source ? reg : *other))
      return true;
  return false;
}

bool register_reaches(Model *model, const RecipeUse *use, const Step *step, unsigned operand,
                      TdbRegister reg) {
  if (use->copy && !copy_rule_meets(model, use->copy, operand, reg)) return false;
  TdbExprId claim = assuming_register(model, step_runs(model, use, step), operand, reg);
  return find_witness(model, claim, 0) != NULL;
}

static void add_accesses(const Model *model, const Step *step, bool is_write,
                         RegisterAccesses *accesses) {
  unsigned result_count = opcode_result_count(model, step->opcode);
  for (uint32_t i = 0; i < step->sources.count; i++) {
    TdbSource source = step->sources.items[i];
    if (source.kind == TDB_FROM_REGISTER && source.index && (i < result_count) == is_write)
      PUSH(model->arena, *accesses, (RegisterAccess){source.index, is_write, true});
  }
  const Instruction *instruction = instruction_at(model, step->opcode);
  if (!instruction) return;
  const RegisterArray *implicit =
      is_write ? &instruction->implicit_defs : &instruction->implicit_uses;
  FOR_EACH (const TdbRegister, reg, *implicit)
    PUSH(model->arena, *accesses, (RegisterAccess){*reg, is_write, false});
}

RegisterAccesses fixed_registers_of(const Model *model, const Step *step) {
  RegisterAccesses accesses = {0};
  add_accesses(model, step, false, &accesses);
  add_accesses(model, step, true, &accesses);
  return accesses;
}

TdbRegister source_register(const Model *model, TdbSource source, TdbRegister reg) {
  if (source.reg_class)
    reg = super_register_in(model, reg, &model->classes.items[source.reg_class]);
  return source.sub_index ? sub_register(model, reg, source.sub_index) : reg;
}

void note_step(Checker *checker, const Recipe *recipe, const Step *step) {
  add_note(checker, recipe->origin, "in the step %s", step_to_string(checker->model, recipe, step));
}

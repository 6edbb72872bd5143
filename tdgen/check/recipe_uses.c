#include "tdgen/check/recipe_uses.h"

#include "tdgen/target/witness.h"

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
      // LLVM's C++ chooses among its forms, so any of them can be taken.
      if (model->dialect == DIALECT_TDGEN)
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

static bool is_taken_by_earlier_rule(const Model *model, const CopyRule *rule, TdbRegister to,
                                     TdbRegister from) {
  for (const CopyRule *earlier = model->rewrites.copies.items; earlier < rule; earlier++)
    if (earlier->guard == EXPR_TRUE && class_has(earlier->to, to) && class_has(earlier->from, from))
      return true;
  return false;
}

static bool copy_rule_serves(const Model *model, const CopyRule *rule, unsigned operand,
                             TdbRegister reg) {
  bool is_source = operand == COPY_SOURCE;
  FOR_EACH (const TdbRegister, other, (is_source ? rule->to : rule->from)->members) {
    if (*other != reg &&
        !is_taken_by_earlier_rule(model, rule, is_source ? *other : reg, is_source ? reg : *other))
      return true;
  }
  return false;
}

bool register_reaches(Model *model, const RecipeUse *use, const Step *step, unsigned operand,
                      TdbRegister reg) {
  if (use->copy && !copy_rule_serves(model, use->copy, operand, reg)) return false;
  TdbExprId claim = step_runs(model, use, step);
  if (operand >= 63 || expr_inputs(model, claim).operands >> operand & 1) {
    TdbExprId is_other_kind = either_expr(model, fact_expr(model, TDB_FACT_IS_IMMEDIATE, operand),
                                          fact_expr(model, TDB_FACT_IS_SYMBOL, operand));
    TdbExprId is_it =
        operator_expr(model, TDB_EXPR_EQ, operand_expr(model, operand), constant_expr(model, reg));
    claim = both_expr(model, both_expr(model, is_it, not_expr(model, is_other_kind)), claim);
  }
  return find_witness(model, claim, 0) != NULL;
}

TdbRegister source_register(const Model *model, TdbSource source, TdbRegister reg) {
  if (source.reg_class)
    reg = super_register_in(model, reg, &model->classes.items[source.reg_class]);
  return source.sub_index ? sub_register(model, reg, source.sub_index) : reg;
}

void note_step(Checker *checker, const Recipe *recipe, const Step *step) {
  add_note(checker, recipe->origin, "in the step %s", step_to_string(checker->model, recipe, step));
}

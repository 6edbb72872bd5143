#include "tdgen/check/recipe_uses.h"

#include "tdgen/legality/vectors.h"
#include "tdgen/model/calls/calls.h"
#include "tdgen/model/encodings/aliases.h"
#include "tdgen/model/instructions/allocation.h"
#include "tdgen/model/instructions/hazards.h"
#include "tdgen/model/instructions/low_part_writes.h"
#include "tdgen/model/recipes/frame.h"

static RecipeUse use_of_instruction(const Model *model, RecipeUseKind kind,
                                    const Instruction *instruction, TdbRecipeId recipe) {
  return (RecipeUse){.kind = kind,
                     .recipe = &model->recipes.items[recipe],
                     .declarer = instruction->record,
                     .name = instruction->name,
                     .slots = instruction->slots.items,
                     .slot_count = instruction->slots.count,
                     .result_count = instruction->result_count};
}

// That no earlier expansion has applied. Past the first few, their guards go in one denial, which
// find_witness leaves aside for as long as it can.
typedef struct Remainder {
  TdbExprId after_first_few, any_later, last;
  unsigned count;
} Remainder;

static void pass_over(Model *model, Remainder *left, TdbExprId guard) {
  enum { FIRST_FEW = 8 };
  if (left->count++ < FIRST_FEW) {
    left->after_first_few = both_expr(model, left->after_first_few, not_expr(model, guard));
  } else {
    left->any_later = either_expr(model, left->any_later, left->last);
    left->last = guard;
  }
}

static TdbExprId applies_in(Model *model, const Remainder *left, TdbExprId guard) {
  TdbExprId applies = both_expr(model, left->after_first_few, guard);
  applies = both_expr(model, applies, not_expr(model, left->last));
  return both_expr(model, applies, not_expr(model, left->any_later));
}

static void add_expansions(Model *model, const Instruction *pseudo, RecipeUses *uses) {
  static const TdbStage STAGES[] = {TDB_BEFORE_ALLOCATION, TDB_AFTER_ALLOCATION};
  Remainder left = {pseudo->predicate, EXPR_FALSE, EXPR_FALSE, 0};
  for (size_t i = 0; i < COUNT_OF(STAGES); i++) {
    FOR_EACH (const Expansion, expansion, rewrites_of(model, pseudo)->expansions) {
      if (expansion->stage != STAGES[i]) continue;
      RecipeUse use = use_of_instruction(model, USE_EXPANSION, pseudo, expansion->recipe);
      use.pseudo = pseudo;
      use.is_before_allocation = expansion->stage == TDB_BEFORE_ALLOCATION;
      use.applies = applies_in(model, &left, expansion->guard);
      PUSH(model->arena, *uses, use);
      if (!expansion->is_optional) pass_over(model, &left, expansion->guard);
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
       (RecipeUse){.kind = USE_COPY,
                   .recipe = &model->recipes.items[rule->recipe],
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
         (RecipeUse){.kind = is_load ? USE_RELOAD : USE_SPILL,
                     .recipe = &model->recipes.items[is_load ? rule->load : rule->store],
                     .declarer = rule->record,
                     .name = format_string(model->arena, "the %s of %s",
                                           is_load ? "reload" : "spill", rule->reg_class->name),
                     .slots = slot,
                     .slot_count = 1,
                     .result_count = is_load,
                     .applies = where_class_is_used(model, rule->reg_class),
                     .in_slot = rule->reg_class});
  }
}

static void add_extension(Model *model, const LowPartWrite *write, RecipeUses *uses) {
  OperandSlot *slots = NEW_ARRAY(model->arena, OperandSlot, 2);
  slots[EXTENSION_RESULT] = register_slot(model, "dst", write->part);
  slots[EXTENSION_INPUT] = register_slot(model, "src", write->part);
  PUSH(model->arena, *uses,
       (RecipeUse){.kind = USE_EXTENSION,
                   .recipe = &model->recipes.items[write->recipe],
                   .declarer = write->record,
                   .name = format_string(model->arena, "the extension of %s", write->part->name),
                   .slots = slots,
                   .slot_count = 2,
                   .result_count = 1,
                   .is_before_allocation = true});
}

static TdbExprId has_baseline(Model *model) {
  return features_expr(model, baseline_features(model));
}

static void add_forms(Model *model, const Instruction *original, RecipeUses *uses) {
  const InstructionForms *forms = &model->allocation->forms[instruction_row(original)];
  if (!forms->non_destructive && !forms->in_memory.count) return;
  TdbExprId exists = both_expr(model, has_baseline(model), original->predicate);
  if (forms->non_destructive) {
    RecipeUse use = use_of_instruction(model, USE_FORM, original, forms->non_destructive);
    use.applies = both_expr(model, exists, forms->non_destructive_guard);
    PUSH(model->arena, *uses, use);
  }
  FOR_EACH (const TdbMemoryForm, form, forms->in_memory) {
    RecipeUse use = use_of_instruction(model, USE_FORM, original, form->recipe);
    use.applies = exists;
    use.in_slot = original->slots.items[form->operand].type->reg_class;
    PUSH(model->arena, *uses, use);
  }
}

RecipeUses list_recipe_uses(Model *model) {
  RecipeUses uses = {0};
  FOR_EACH (const Instruction, instruction, model->instructions) {
    add_expansions(model, instruction, &uses);
    TdbRecipeId inverse = rewrites_of(model, instruction)->inverse;
    if (inverse)
      PUSH(model->arena, uses, use_of_instruction(model, USE_INVERSE, instruction, inverse));
    if (model->allocation) add_forms(model, instruction, &uses);
  }
  FOR_EACH (const CopyRule, rule, model->rewrites.copies) add_copy(model, rule, &uses);
  FOR_EACH (const SpillRule, rule, model->rewrites.spills) add_spill(model, rule, &uses);
  if (!model->low_parts) return uses;
  FOR_EACH (const LowPartWrite, write, model->low_parts->writes)
    if (write->recipe) add_extension(model, write, &uses);
  return uses;
}

static void add_untyped(Model *model, RecipeUses *uses, RecipeUseKind kind, TdbRecipeId id,
                        const char *name, uint32_t result_count) {
  const Recipe *recipe = &model->recipes.items[id];
  if (id)
    PUSH(model->arena, *uses,
         (RecipeUse){kind, recipe, recipe->origin, name, .result_count = result_count,
                     .applies = has_baseline(model)});
}

RecipeUses list_recipe_uses_and_macros(Model *model) {
  RecipeUses uses = list_recipe_uses(model);
  if (!model->aliases) return uses;
  FOR_EACH (const Instruction, instruction, model->instructions) {
    TdbRecipeId macro = aliases_of(model, instruction)->macro;
    if (macro) PUSH(model->arena, uses, use_of_instruction(model, USE_MACRO, instruction, macro));
  }
  return uses;
}

RecipeUses list_all_recipe_uses(Model *model) {
  RecipeUses uses = list_recipe_uses(model);
  const FrameModel *frame = model->frame;
  add_untyped(model, &uses, USE_JUMP, model->rewrites.jump, "the Jump", 0);
  add_untyped(model, &uses, USE_JUMP, model->rewrites.long_jump, "the LongJump", 0);
  add_untyped(model, &uses, USE_OFFSET, frame->tables.add_offset, "AddOffset", 1);
  add_untyped(model, &uses, USE_ADJUSTMENT, frame->tables.adjust_stack, "AdjustStack", 0);
  add_untyped(model, &uses, USE_ADJUSTMENT, frame->tables.realign, "Realign", 0);
  FOR_EACH (const TdbSaveRule, rule, frame->pushes) {
    add_untyped(model, &uses, USE_PUSH, rule->store, "the push", 0);
    add_untyped(model, &uses, USE_POP, rule->load, "the pop", 1);
  }
  FOR_EACH (const TdbSaveRule, rule, frame->pairs) {
    add_untyped(model, &uses, USE_PAIR, rule->store, "the store of a pair", 0);
    add_untyped(model, &uses, USE_PAIR, rule->load, "the load of a pair", 2);
  }
  FOR_EACH (const TdbCleanup, cleanup, model->hazards->cleanups) {
    add_untyped(model, &uses, USE_CLEANUP, cleanup->recipe, "the Cleanup", 0);
    if (cleanup->recipe) LAST(uses).applies = cleanup->guard;
  }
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
  IndexArray rows = copies_to_try(model, to, from);
  FOR_EACH (const uint32_t, row, rows) {
    const CopyRule *earlier = &model->rewrites.copies.items[*row];
    if (earlier >= rule) break;
    if (earlier->guard == EXPR_TRUE && class_has(earlier->to, to) && class_has(earlier->from, from))
      return false;
  }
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
  // A form's operands come from the allocator.
  if (use->kind == USE_FORM && model->registers.items[reg].is_reserved) return false;
  if (use->copy && !copy_rule_meets(model, use->copy, operand, reg)) return false;
  TdbExprId claim = assuming_register(model, step_runs(model, use, step), operand, reg);
  return find_witness(model, claim, 0) != NULL;
}

bool is_free_for_steps(const Model *model, const Register *reg) {
  FOR_EACH (const TdbSubRegister, sub, reg->subs)
    if (!model->registers.items[sub->reg].is_reserved) return false;
  FOR_EACH (const TdbRegister, saved, model->calls->saved)
    if (registers_overlap(model, reg->id, *saved) && *saved != model->frame->tables.stack_pointer)
      return false;
  return reg->is_reserved;
}

TdbRegister source_register(const Model *model, TdbSource source, TdbRegister reg) {
  if (source.reg_class)
    reg = super_register_in(model, reg, &model->classes.items[source.reg_class]);
  return source.sub_index ? sub_register(model, reg, source.sub_index) : reg;
}

void note_step(Checker *checker, const Recipe *recipe, const Step *step) {
  add_note(checker, recipe->origin, "in the step %s", step_to_string(checker->model, recipe, step));
}

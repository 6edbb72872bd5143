#include "tdgen/model/recipes/rewrites.h"

#include "tdgen/model/model.h"

const InstructionRewrites *rewrites_of(const Model *model, const Instruction *instruction) {
  return &model->rewrites.by_instruction[instruction_row(instruction)];
}

static InstructionRewrites *rewrites_to_fill(Model *model, const Instruction *instruction) {
  return &model->rewrites.by_instruction[instruction_row(instruction)];
}

const Instruction *instruction_field(const Model *model, const Record *def, const char *name) {
  const Record *named = def_field(model, def, name);
  const Instruction *instruction = instruction_of(model, named);
  if (named && !instruction)
    error_at(model, def, "%s is the engine's own, and a description cannot rewrite it",
             record_name(named));
  return instruction;
}

static TdbExprId predicates_of(Model *model, const Scope *scope) {
  return model->dialect->compile_predicates(model, scope, scope->owner);
}

static void keep_whole(Model *model, const Expansion *expansion) {
  const Record *def = expansion->record;
  if (expansion->stage == TDB_BEFORE_ALLOCATION)
    error_at(model, def,
             "steps that stay whole are put in by the last pass; remove BeforeAllocation, and give "
             "%s a result for each register that they need",
             expansion->pseudo->name);
  if (!(expansion->pseudo->flags & TDB_PSEUDO))
    error_at(model, def, "only a pseudo's steps can stay whole; make %s a Pseudo",
             expansion->pseudo->name);
  Recipe *recipe = &model->recipes.items[expansion->recipe];
  recipe->stays_whole = true;
  FOR_EACH (const Step, step, recipe->steps) {
    const Instruction *instruction = instruction_at(model, step->opcode);
    if (step->opcode && (!instruction || instruction->flags & TDB_PSEUDO))
      error_at(model, def,
               "steps that stay whole are printed as they are written, and %s is no machine "
               "instruction; write the instructions that it stands for",
               step_to_string(model, recipe, step));
  }
}

static void read_expansion(Model *model, const Record *def) {
  const Instruction *pseudo = instruction_field(model, def, "Pseudo");
  if (!pseudo) return;
  Scope scope = scope_of_instruction(model, def, pseudo);
  bool is_early = flag_field(def, "BeforeAllocation");
  TdbExprId predicates = predicates_of(model, &scope);
  Expansion expansion = {
      .record = def,
      .pseudo = pseudo,
      .stage = is_early ? TDB_BEFORE_ALLOCATION : TDB_AFTER_ALLOCATION,
      .guard =
          both_expr(model, predicates, compile_guard(model, &scope, record_field(def, "Guard")))};
  expansion.recipe = read_recipe(model, &scope, dag_list_field(model, def, "Steps"),
                                 is_early ? ALLOW_TEMPORARIES : NO_TEMPORARIES);
  if (expansion.recipe && flag_field(def, "StaysWhole")) keep_whole(model, &expansion);
  PUSH(model->arena, rewrites_to_fill(model, pseudo)->expansions, expansion);
}

static void read_pseudo_inst_expansion(Model *model, const Record *def) {
  const Instruction *pseudo = instruction_of(model, def);
  if (!pseudo) {
    engine_error_at(
        model, def,
        "PseudoInstExpansion is a further parent of a pseudo; on its own, use Expansion");
    return;
  }
  Scope scope = scope_of_instruction(model, def, pseudo);
  Expansion expansion = {.record = def,
                         .pseudo = pseudo,
                         .stage = TDB_AFTER_ALLOCATION,
                         .recipe = read_step_field(model, &scope, "ResultInst")};
  PUSH(model->arena, rewrites_to_fill(model, pseudo)->expansions, expansion);
}

static void read_inverse(Model *model, const Record *def) {
  const Instruction *branch = instruction_field(model, def, "Branch");
  if (!branch) return;
  InstructionRewrites *rewrites = rewrites_to_fill(model, branch);
  if (rewrites->inverse) {
    error_at(model, def, "%s already has an Inverse; remove one", branch->name);
    note_at(model, model->recipes.items[rewrites->inverse].origin, "the other is here");
  }
  if ((branch->flags & (TDB_BRANCH | TDB_BARRIER)) != TDB_BRANCH)
    error_at(model, def,
             "%s has an Inverse, so it must be a conditional branch: isBranch, and not isBarrier",
             branch->name);
  Scope scope = scope_of_instruction(model, def, branch);
  rewrites->inverse = read_step_field(model, &scope, "Result");
}

static void index_copy(const Model *model, IndexArray *rows, const RegisterClass *reg_class) {
  if (!reg_class) return;
  FOR_EACH (const TdbRegister, member, reg_class->members)
    PUSH(model->arena, rows[*member], model->rewrites.copies.count);
}

static void read_copy(Model *model, const Record *def) {
  Scope scope = scope_of_names(model, def, (const char *[]){"dst", "src", NULL});
  CopyRule rule = {.record = def};
  rule.to = class_of(model, def_field(model, def, "To"));
  rule.from = class_of(model, def_field(model, def, "From"));
  rule.guard = predicates_of(model, &scope);
  rule.recipe = read_recipe(model, &scope, dag_list_field(model, def, "Steps"), NO_TEMPORARIES);
  rule.cost = (uint16_t)int_field(model, def, "Cost", 0, UINT16_MAX);
  index_copy(model, model->rewrites.copies_to, rule.to);
  index_copy(model, model->rewrites.copies_from, rule.from);
  PUSH(model->arena, model->rewrites.copies, rule);
}

static void read_no_copy(Model *model, const Record *def) {
  ImpossibleCopy copy = {.record = def, .to = class_of(model, def_field(model, def, "To"))};
  copy.from = class_of(model, def_field(model, def, "From"));
  if (!*string_field(model, def, "Reason"))
    error_at(model, def, "the NoCopy gives no reason; say why no value ever goes that way");
  PUSH(model->arena, model->rewrites.impossible_copies, copy);
}

TdbRecipeId required_recipe(Model *model, const Record *def, const char *field,
                            const char *const *names) {
  uint32_t errors_before = model->diagnostics->error_count;
  TdbRecipeId recipe = read_recipe_field(model, def, field, names, NO_TEMPORARIES);
  if (!recipe && model->diagnostics->error_count == errors_before)
    error_at(model, def, "%s has no %s; give it the instructions, in terms of $%s",
             describe_record(model, def), field, names[0]);
  return recipe;
}

static void read_spill(Model *model, const Record *def) {
  static const char *const NAMES[] = {"reg", "slot", NULL};
  SpillRule rule = {.record = def, .reg_class = class_of(model, def_field(model, def, "Class"))};
  rule.store = required_recipe(model, def, "Store", NAMES);
  rule.load = required_recipe(model, def, "Load", NAMES);
  PUSH(model->arena, model->rewrites.spills, rule);
}

void read_expansions_and_copies(Model *model) {
  model->rewrites.by_instruction =
      NEW_ARRAY(model->arena, InstructionRewrites, model->instructions.count);
  model->rewrites.copies_to = NEW_ARRAY(model->arena, IndexArray, model->registers.count);
  model->rewrites.copies_from = NEW_ARRAY(model->arena, IndexArray, model->registers.count);
  // An Expansion may be guarded, so it goes before the pseudo's own, which is not.
  read_each(model, "Expansion", read_expansion);
  read_each(model, "PseudoInstExpansion", read_pseudo_inst_expansion);
  read_each(model, "Copy", read_copy);
}

void read_rewrites(Model *model) {
  static const char *const NAMES[] = {"target", NULL};
  read_expansions_and_copies(model);
  read_each(model, "NoCopy", read_no_copy);
  read_each(model, "Inverse", read_inverse);
  read_each(model, "Spill", read_spill);
  model->rewrites.jump = required_recipe(model, model->record, "Jump", NAMES);
  model->rewrites.long_jump =
      read_recipe_field(model, model->record, "LongJump", NAMES, NO_TEMPORARIES);
}

IndexArray copies_to_try(const Model *model, TdbRegister to, TdbRegister from) {
  IndexArray by_to = model->rewrites.copies_to[to], by_from = model->rewrites.copies_from[from];
  return by_to.count < by_from.count ? by_to : by_from;
}

static bool holds_unreserved(const Model *model, const RegisterClass *whole,
                             const RegisterClass *part) {
  FOR_EACH (const TdbRegister, member, part->members)
    if (!class_has(whole, *member) && !model->registers.items[*member].is_reserved) return false;
  return true;
}

const SpillRule *find_spill_rule(const Model *model, const RegisterClass *reg_class) {
  FOR_EACH (const SpillRule, rule, model->rewrites.spills) {
    if (rule->reg_class->bits == reg_class->bits &&
        holds_unreserved(model, rule->reg_class, reg_class))
      return rule;
  }
  return NULL;
}

bool relies_on_expansions(const Model *model, const Instruction *instruction) {
  FOR_EACH (const Expansion, expansion, rewrites_of(model, instruction)->expansions) {
    ExprInputs inputs = expr_inputs(model, expansion->guard);
    if (instruction->flags & TDB_PSEUDO || inputs.operands || inputs.facts || !inputs.features)
      return true;
  }
  return false;
}

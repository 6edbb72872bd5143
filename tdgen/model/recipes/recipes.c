#include "tdgen/model/recipes/recipes.h"

#include "tdgen/model/model.h"

TdbSource new_temporary(Recipe *recipe, const RegisterClass *reg_class) {
  return (TdbSource){.kind = TDB_FROM_TEMPORARY,
                     .index = (uint16_t)recipe->temporary_count++,
                     .reg_class = reg_class ? reg_class->id : 0};
}

static bool has_operand_count(const Model *model, const Recipe *recipe, const Step *step,
                              const Instruction *instruction) {
  uint32_t given = step->sources.count, wanted = instruction->slots.count;
  if (given == wanted || (given > wanted && instruction->is_variadic)) return true;
  Buffer names = {.arena = model->arena};
  FOR_EACH (const OperandSlot, slot, instruction->slots)
    put_format(&names, "%s$%s", names.size ? ", " : ": ", slot->name);
  error_at(model, recipe->origin, "%s has %u operands with its results, but %s takes %u%s",
           step_to_string(model, recipe, step), given, instruction->name, wanted,
           buffer_string(&names));
  note_at(model, instruction->record, "%s is defined here", instruction->name);
  return false;
}

// What a bound operand is, only the recipe's user knows.
static bool suits_slot(TdbSource source, const OperandType *type) {
  if (source.kind == TDB_FROM_BOUND || type->is_loose) return true;
  bool is_register = source.kind == TDB_FROM_REGISTER || source.kind == TDB_FROM_TEMPORARY;
  return is_register ? type->reg_class != NULL : type->value_type != NULL;
}

static bool has_operand_kinds(const Model *model, const Recipe *recipe, const Step *step,
                              const Instruction *instruction) {
  for (uint32_t i = 0; i < instruction->slots.count; i++) {
    const OperandSlot *slot = &instruction->slots.items[i];
    if (suits_slot(step->sources.items[i], slot->type)) continue;
    error_at(model, recipe->origin, "%s gives %s to $%s, which takes %s",
             step_to_string(model, recipe, step),
             source_to_string(model, recipe, step->sources.items[i]), slot->name,
             slot->type->reg_class ? "a register" : "no register");
    note_at(model, instruction->record, "%s is defined here", instruction->name);
    return false;
  }
  return true;
}

bool add_step(Model *model, Recipe *recipe, TdbOpcode opcode, TdbExprId guard,
              SourceArray sources) {
  Step step = {opcode, guard, sources};
  const Instruction *instruction = instruction_at(model, opcode);
  if (instruction && !(has_operand_count(model, recipe, &step, instruction) &&
                       has_operand_kinds(model, recipe, &step, instruction)))
    return false;
  PUSH(model->arena, recipe->steps, step);
  return true;
}

TdbRecipeId add_recipe(Model *model, const Recipe *recipe) {
  const Record *origin = recipe->origin;
  bool is_reported = model->recipes.count > UINT16_MAX;
  if (is_reported ||
      !fits_table(model, recipe->steps.count, UINT8_MAX, "steps in this list", origin) ||
      !fits_table(model, recipe->temporary_count, UINT8_MAX, "temporaries in these steps", origin))
    return 0;
  PUSH(model->arena, model->recipes, *recipe);
  if (!fits_table(model, model->recipes.count, UINT16_MAX, "lists of steps", origin)) return 0;
  return (TdbRecipeId)(model->recipes.count - 1);
}

// Lists of steps

static bool refuse_step(const Model *model, const Recipe *recipe, const Value *step,
                        const char *fault) {
  error_at(model, recipe->origin, "the step %s %s", value_to_string(model->arena, step), fault);
  return false;
}

static bool declare_label(const Model *model, Recipe *recipe, const Value *step) {
  const char *name = dag_arguments(step).count == 1 ? dag_argument_name(step, 0) : NULL;
  if (!name) return refuse_step(model, recipe, step, "must be written (label $name)");
  if (find_name(&recipe->scope, name))
    return refuse_step(model, recipe, step, "uses a name that is taken; choose another");
  TdbSource label = {.kind = TDB_FROM_LABEL, .index = (uint16_t)recipe->label_count++};
  bind_sources(model, &recipe->scope, name, &label, 1);
  return true;
}

// A name that is new, and is written with a class.
static bool declare_temporaries(const Model *model, Recipe *recipe, const Value *step,
                                TdbOpcode opcode, Temporaries temporaries) {
  ValueList arguments = dag_arguments(step);
  for (uint32_t i = 0; i < arguments.count; i++) {
    const char *name = dag_argument_name(step, i);
    const RegisterClass *reg_class = class_of(model, value_def(arguments.items[i]));
    if (!name || !reg_class || find_name(&recipe->scope, name)) continue;
    const char *fault = NULL;
    if (i >= opcode_result_count(model, opcode))
      fault = "reads $%s, which is no operand and which no earlier step defines";
    else if (temporaries == NO_TEMPORARIES)
      fault = "needs a new register for $%s, and these steps run after allocation; use a scratch "
              "operand or, in an Expansion, set BeforeAllocation";
    if (fault) return refuse_step(model, recipe, step, format_string(model->arena, fault, name));
    TdbSource temporary = new_temporary(recipe, reg_class);
    bind_sources(model, &recipe->scope, name, &temporary, 1);
  }
  return true;
}

static bool standard_operand_count_fits(TdbOpcode opcode, uint32_t count) {
  switch (opcode) {
  case TDB_IMPLICIT_DEF: return count == 1;
  case TDB_COPY: return count == 2;
  case TDB_SUBREG_TO_REG:
  case TDB_INSERT_SUBREG: return count == 4;
  case TDB_REG_SEQUENCE: return count >= 3 && count % 2;
  default: return true;
  }
}

static bool copies_registers(SourceArray sources) {
  FOR_EACH (const TdbSource, source, sources)
    if (source->kind > TDB_FROM_REGISTER) return false;
  return true;
}

static TdbOpcode opcode_of_step(const Model *model, const Record *head) {
  if (instruction_of(model, head)) return instruction_of(model, head)->opcode;
  return head && record_is_a(head, "Instruction") ? shared_opcode_named(record_name(head))
                                                  : TDB_NO_OPCODE;
}

static bool read_step(Model *model, Recipe *recipe, const Value *step, Temporaries temporaries) {
  uint32_t errors_before = model->diagnostics->error_count;
  TdbExprId guard = EXPR_TRUE;
  for (; def_is(dag_head(step), "when"); step = dag_arguments(step).items[1]) {
    if (dag_arguments(step).count != 2 || def_is(dag_head(dag_arguments(step).items[1]), "label"))
      return refuse_step(model, recipe, step, "must be written (when guard, (instruction ...))");
    guard = both_expr(model, guard, compile_argument(model, &recipe->scope, step, 0));
  }
  if (model->diagnostics->error_count != errors_before) return false;

  const Record *head = dag_head(step);
  TdbOpcode opcode = opcode_of_step(model, head);
  if (def_is(head, "EXTRACT_SUBREG") || def_is(head, "COPY_TO_REGCLASS"))
    return refuse_step(
        model, recipe, step,
        "serves only in patterns; write (COPY $to, $from), with (subreg index, $from) for a part");
  if (!opcode && !def_is(head, "label"))
    return refuse_step(model, recipe, step, "does not start with an instruction, label or when");
  if (!declare_temporaries(model, recipe, step, opcode, temporaries)) return false;

  SourceArray sources = {0};
  ValueList arguments = dag_arguments(step);
  for (uint32_t i = 0; i < arguments.count; i++)
    if (!read_sources(model, &recipe->scope, arguments.items[i], dag_argument_name(step, i),
                      &sources))
      return false;
  if (!standard_operand_count_fits(opcode, sources.count))
    return refuse_step(model, recipe, step,
                       "has the wrong number of operands; write the result first, then the inputs");
  if (opcode == TDB_COPY && !copies_registers(sources))
    return refuse_step(
        model, recipe, step,
        "has an operand that is no register; use an instruction that makes the value");
  return add_step(model, recipe, opcode, guard, sources);
}

TdbRecipeId read_recipe(Model *model, const Scope *scope, ValueList steps,
                        Temporaries temporaries) {
  Recipe recipe = {.origin = scope->owner, .scope = *scope};
  // With no room to spare, labels and temporaries go to a copy of the caller's names.
  recipe.scope.entries.capacity = recipe.scope.entries.count;
  FOR_EACH (const Value *const, step, steps)
    if (def_is(dag_head(*step), "label") && !declare_label(model, &recipe, *step)) return 0;
  FOR_EACH (const Value *const, step, steps)
    if (!read_step(model, &recipe, *step, temporaries)) return 0;
  return add_recipe(model, &recipe);
}

TdbRecipeId read_recipe_field(Model *model, const Record *owner, const char *field,
                              const char *const *names, Temporaries temporaries) {
  if (!field_is_set(owner, field)) return 0;
  const Value *value = record_field(owner, field);
  ValueList steps =
      value_kind(value) == VALUE_DAG ? (ValueList){&value, 1} : dag_list_field(model, owner, field);
  Scope scope = scope_of_names(model, owner, names);
  return steps.count ? read_recipe(model, &scope, steps, temporaries) : 0;
}

TdbRecipeId read_step_field(Model *model, const Scope *scope, const char *field) {
  const Value *step = dag_field(model, scope->owner, field);
  return step ? read_recipe(model, scope, (ValueList){&step, 1}, NO_TEMPORARIES) : 0;
}

#include "tdgen/check/expansion_class.h"

#include "tdgen/check/checks.h"
#include "tdgen/check/recipe_uses.h"

// A slot of a step that a bound operand fills.
typedef struct Filling {
  const RecipeUse *use;
  const Step *step;
  TdbSource source;
  const Instruction *instruction;
  const OperandSlot *slot;
  TakesOutsider *takes_outsider;
} Filling;

typedef ARRAY(Filling) Fillings;

static void add_fillings(const Model *model, const RecipeUse *use, unsigned operand,
                         TakesOutsider *takes_outsider, Fillings *fillings) {
  FOR_EACH (const Step, step, use->recipe->steps) {
    const Instruction *instruction = instruction_at(model, step->opcode);
    for (uint32_t i = 0; instruction && i < instruction->slots.count; i++) {
      TdbSource source = step->sources.items[i];
      if (source.kind == TDB_FROM_BOUND && source.index == operand)
        PUSH(model->arena, *fillings,
             (Filling){use, step, source, instruction, &instruction->slots.items[i],
                       takes_outsider});
    }
  }
}

static const char *describe_slot(const Model *model, const Instruction *instruction,
                                 const OperandSlot *slot) {
  return format_string(model->arena, "$%s of %s (%s)", slot->name, instruction->name,
                       record_name(slot->type->record));
}

static bool slot_takes(const Model *model, const RegisterClass *taken, TdbRegister reg,
                       TakesOutsider *takes_outsider) {
  return class_has(taken, reg) || (takes_outsider && takes_outsider(model, taken, reg));
}

// The first member that can reach the slot and does not fit it, or 0. Before allocation the engine
// narrows a register's class or copies it, so any member will do.
static TdbRegister first_misfit(Model *model, const Filling *filling,
                                const RegisterClass *reg_class) {
  const RegisterClass *taken = filling->slot->type->reg_class;
  if (!taken || filling->use->is_before_allocation) return 0;
  FOR_EACH (const TdbRegister, member, reg_class->members) {
    if (!slot_takes(model, taken, source_register(model, filling->source, *member),
                    filling->takes_outsider) &&
        register_reaches(model, filling->use, filling->step, filling->source.index, *member))
      return *member;
  }
  return 0;
}

static const RegisterClass *largest_fitting_class(Model *model, Fillings fillings, uint32_t bits) {
  // Classes of one size come largest first.
  FOR_EACH (const RegisterClass, candidate, model->classes) {
    bool fits = candidate->bits == bits && candidate->is_allocatable && candidate->members.count;
    FOR_EACH (const Filling, filling, fillings)
      fits = fits && !first_misfit(model, filling, candidate);
    if (fits) return candidate;
  }
  return NULL;
}

static void report_misfit(Checker *checker, Fillings fillings, const Filling *filling,
                          const OperandSlot *operand, TdbRegister member) {
  Model *model = checker->model;
  const RecipeUse *use = filling->use;
  const RegisterClass *reg_class = operand->type->reg_class;
  const char *slot = describe_slot(model, filling->instruction, filling->slot);
  const char *fault = format_string(model->arena, "%s cannot take it", slot);
  TdbRegister given = source_register(model, filling->source, member);
  if (given != member)
    fault = format_string(model->arena, "then %s is %s, which %s cannot take",
                          source_to_string(model, use->recipe, filling->source),
                          given ? model->registers.items[given].name : "no register", slot);
  const RegisterClass *fitting = largest_fitting_class(model, fillings, reg_class->bits);
  report_joint_finding(checker, use->declarer, use->recipe->origin,
                       "$%s of %s is in %s, so it can be %s, but %s", operand->name, use->name,
                       reg_class->name, model->registers.items[member].name, fault);
  note_step(checker, use->recipe, filling->step);
  if (fitting)
    add_fix(checker, "the largest class that fits every slot that $%s fills is %s", operand->name,
            fitting->name);
  else
    add_fix(checker,
            "no class of %u bits fits every slot that $%s fills; define one, or change the steps",
            reg_class->bits, operand->name);
}

static uint32_t source_bits(const Model *model, TdbSource source, const RegisterClass *reg_class) {
  if (source.sub_index) return model->sub_indices.items[source.sub_index].bits;
  return source.reg_class ? model->classes.items[source.reg_class].bits : reg_class->bits;
}

// Null if it is the right kind and, before allocation, the right size.
static const char *wrong_kind(Model *model, const Filling *filling, const OperandType *given) {
  const OperandType *taken = filling->slot->type;
  if (given->is_loose || taken->is_loose) return NULL;
  if (!given->reg_class && !taken->value_type) return "is no register";
  if (!given->value_type && !taken->reg_class) return "is a register";
  if (!filling->use->is_before_allocation || !given->reg_class || !taken->reg_class) return NULL;
  uint32_t bits = source_bits(model, filling->source, given->reg_class);
  return bits == taken->reg_class->bits ? NULL : format_string(model->arena, "gives %u bits", bits);
}

// One finding at most, for all the recipes that share the operand.
static void check_operand(Checker *checker, const RecipeUse *first, const RecipeUse *end,
                          unsigned index, TakesOutsider *takes_outsider) {
  Model *model = checker->model;
  const OperandSlot *operand = &first->slots[index];
  Fillings fillings = {0};
  for (const RecipeUse *use = first; use < end; use++)
    add_fillings(model, use, index, takes_outsider, &fillings);

  FOR_EACH (const Filling, filling, fillings) {
    const char *fault = wrong_kind(model, filling, operand->type);
    if (fault) {
      report_joint_finding(checker, first->declarer, filling->use->recipe->origin,
                           "$%s of %s (%s) %s, so it does not fit %s", operand->name,
                           filling->use->name, record_name(operand->type->record), fault,
                           describe_slot(model, filling->instruction, filling->slot));
      note_step(checker, filling->use->recipe, filling->step);
      add_fix(checker, "change the type of $%s, or the order of the step's operands",
              operand->name);
      return;
    }
    TdbRegister member =
        operand->type->reg_class ? first_misfit(model, filling, operand->type->reg_class) : 0;
    if (member) {
      report_misfit(checker, fillings, filling, operand, member);
      return;
    }
  }
}

static bool are_one_register(const RecipeUse *use, TdbSource a, TdbSource b) {
  if (a.kind == TDB_FROM_BOUND && b.kind == TDB_FROM_BOUND && a.index < use->slot_count &&
      use->slots[a.index].tied_to == b.index)
    a.index = b.index;
  return same_source(a, b);
}

// Whether the guards leave a case in which the two differ.
static bool can_differ(Model *model, const RecipeUse *use, const Step *step, TdbSource a,
                       TdbSource b) {
  TdbExprId claim = step_runs(model, use, step);
  if (a.kind == TDB_FROM_BOUND && b.kind == TDB_FROM_BOUND && a.index != b.index)
    claim = both_expr(model, claim,
                      operator_expr(model, TDB_EXPR_NE, operand_expr(model, a.index),
                                    operand_expr(model, b.index)));
  return find_witness(model, claim, 0) != NULL;
}

static void check_ties(Checker *checker, const RecipeUse *use, const Step *step) {
  Model *model = checker->model;
  const Instruction *instruction = instruction_at(model, step->opcode);
  for (uint32_t i = 0; instruction && i < instruction->result_count; i++) {
    const OperandSlot *result = &instruction->slots.items[i];
    if (result->tied_to == NOT_TIED) continue;
    TdbSource written = step->sources.items[i], read = step->sources.items[result->tied_to];
    if (are_one_register(use, written, read) || !can_differ(model, use, step, written, read))
      continue;
    report_joint_finding(
        checker, use->declarer, use->recipe->origin,
        "%s needs one register for $%s and $%s, but %s gives it %s and %s, which can differ",
        instruction->name, result->name, instruction->slots.items[result->tied_to].name, use->name,
        source_to_string(model, use->recipe, written), source_to_string(model, use->recipe, read));
    note_step(checker, use->recipe, step);
    add_fix(checker, "tie the two in Constraints, or copy one to the other in an earlier step");
  }
}

static void check_copied_operands(Checker *checker, const RecipeUse *use, const Step *step) {
  if (step->opcode != TDB_COPY) return;
  FOR_EACH (const TdbSource, source, step->sources) {
    if (source->kind != TDB_FROM_BOUND || source->index >= use->slot_count) continue;
    const OperandSlot *operand = &use->slots[source->index];
    if (operand->type->reg_class || operand->type->is_loose) continue;
    report_joint_finding(checker, use->declarer, use->recipe->origin,
                         "$%s of %s (%s) is no register, so a COPY cannot take it", operand->name,
                         use->name, record_name(operand->type->record));
    note_step(checker, use->recipe, step);
    add_fix(checker, "use an instruction that makes the value");
  }
}

static void check_fixed_registers(Checker *checker, const Recipe *recipe, const Step *step,
                                  TakesOutsider *takes_outsider) {
  const Model *model = checker->model;
  const Instruction *instruction = instruction_at(model, step->opcode);
  for (uint32_t i = 0; instruction && i < instruction->slots.count; i++) {
    const OperandSlot *slot = &instruction->slots.items[i];
    TdbSource source = step->sources.items[i];
    const RegisterClass *taken = slot->type->reg_class;
    if (source.kind != TDB_FROM_REGISTER || !source.index || !taken ||
        slot_takes(model, taken, source.index, takes_outsider))
      continue;
    report_finding(checker, recipe->origin, "the step %s gives %s to %s, which cannot take it",
                   step_to_string(model, recipe, step), model->registers.items[source.index].name,
                   describe_slot(model, instruction, slot));
    add_note(checker, taken->record, "%s is defined here", taken->name);
    add_fix(checker, "use a register of %s, or another instruction", taken->name);
  }
}

void find_class_misfits(Checker *checker, TakesOutsider *takes_outsider) {
  RecipeUses uses = list_recipe_uses_and_macros(checker->model);
  for (uint32_t first = 0, end = 0; first < uses.count; first = end) {
    while (end < uses.count && uses.items[end].declarer == uses.items[first].declarer) end++;
    for (unsigned operand = 0; operand < uses.items[first].slot_count; operand++)
      check_operand(checker, &uses.items[first], &uses.items[end], operand, takes_outsider);
  }
  FOR_EACH (const RecipeUse, use, uses) {
    FOR_EACH (const Step, step, use->recipe->steps) {
      check_copied_operands(checker, use, step);
      if (!use->is_before_allocation) check_ties(checker, use, step);
    }
  }
  FOR_EACH (const Recipe, recipe, checker->model->recipes)
    FOR_EACH (const Step, step, recipe->steps)
      check_fixed_registers(checker, recipe, step, takes_outsider);
}

void check_expansion_class(Checker *checker) { find_class_misfits(checker, NULL); }

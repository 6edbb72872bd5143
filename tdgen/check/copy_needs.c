#include "tdgen/check/copy_needs.h"

#include "tdgen/check/recipe_uses.h"
#include "tdgen/model/calls/trials.h"
#include "tdgen/model/recipes/frame.h"
#include "tdgen/patterns/patterns.h"

typedef struct Lister {
  Model *model;
  CopyNeeds needs;
  IndexArray *sizes; // by bank: those of the values that can be in it
} Lister;

// The allocator leaves reserved registers alone.
static CopyEnd end_of_class(const Model *model, const RegisterClass *reg_class) {
  CopyEnd end = {.name = reg_class->name};
  FOR_EACH (const TdbRegister, member, reg_class->members) {
    const Register *reg = &model->registers.items[*member];
    if (!reg->is_reserved && !reg->is_constant) PUSH(model->arena, end.registers, *member);
  }
  return end;
}

static CopyEnd end_of_register(const Model *model, TdbRegister reg) {
  CopyEnd end = {.name = model->registers.items[reg].name};
  PUSH(model->arena, end.registers, reg);
  return end;
}

static void add_need(Lister *lister, CopyEnd to, CopyEnd from, const Record *record,
                     const char *reason) {
  PUSH(lister->model->arena, lister->needs, (CopyNeed){to, from, record, reason});
}

static bool has_size(IndexArray sizes, uint32_t bits) {
  FOR_EACH (const uint32_t, size, sizes)
    if (*size == bits) return true;
  return false;
}

static void add_size(Lister *lister, const Bank *bank, uint32_t bits) {
  if (bank && bits && bank_holder(bank, bits) && !has_size(lister->sizes[bank->id], bits))
    PUSH(lister->model->arena, lister->sizes[bank->id], bits);
}

static void find_sizes(Lister *lister) {
  const Model *model = lister->model;
  lister->sizes = NEW_ARRAY(model->arena, IndexArray, model->banks.count);
  FOR_EACH (const Bank, bank, model->banks)
    FOR_EACH (const RegisterClass *const, holder, bank->holders)
      add_size(lister, bank, bank->kind == TDB_BANK_LANE_MASK ? 1 : (*holder)->bits);
  FOR_EACH (const Pattern *const, pattern, model->patterns->all)
    FOR_EACH (const PatternNode, node, (*pattern)->tree.nodes)
      if (node->type && node->reg_class) add_size(lister, node->reg_class->bank, node->type->bits);
}

static bool is_copied_by_pattern(const Model *model, const Bank *to, const Bank *from) {
  FOR_EACH (const Pattern *const, pattern, model->patterns->by_root[TDB_COPY]) {
    const PatternNode *root = node_at(&(*pattern)->tree, ROOT_NODE);
    const PatternNode *input = node_at(&(*pattern)->tree, root->children[0]);
    if (root->reg_class && root->reg_class->bank == to && input->reg_class &&
        input->reg_class->bank == from)
      return true;
  }
  return false;
}

static void add_bank_needs(Lister *lister, const Bank *to, const Bank *from) {
  const Model *model = lister->model;
  if (is_copied_by_pattern(model, to, from)) return;
  FOR_EACH (const uint32_t, bits, lister->sizes[to->id]) {
    if (!has_size(lister->sizes[from->id], *bits)) continue;
    const char *reason =
        to == from
            ? format_string(model->arena, "the bank %s keeps %u-bit values there", to->name, *bits)
            : format_string(model->arena,
                            "a %u-bit value can be made in the bank %s and used in %s", *bits,
                            from->name, to->name);
    add_need(lister, end_of_class(model, bank_holder(to, *bits)),
             end_of_class(model, bank_holder(from, *bits)), to->record, reason);
  }
}

const Record *const *find_class_users(const Model *model) {
  const Record **users = NEW_ARRAY(model->arena, const Record *, model->classes.count);
  FOR_EACH (const Bank, bank, model->banks)
    FOR_EACH (const RegisterClass *const, holder, bank->holders)
      users[(*holder)->id] = bank->record;
  FOR_EACH (const Pattern *const, pattern, model->patterns->all) {
    FOR_EACH (const Step, step, recipe_of(model, *pattern)->steps) {
      const Instruction *instruction = instruction_at(model, step->opcode);
      for (uint32_t i = 0; instruction && i < instruction->slots.count; i++) {
        const RegisterClass *taken = instruction->slots.items[i].type->reg_class;
        if (taken && taken->is_allocatable && !users[taken->id] &&
            step->sources.items[i].kind != TDB_FROM_REGISTER)
          users[taken->id] = instruction->record;
      }
    }
  }
  return users;
}

// A value is copied in where it cannot be narrowed to the class, and within it when it is split.
static void add_class_needs(Lister *lister, const RegisterClass *reg_class, const Record *user) {
  const Model *model = lister->model;
  const char *reason = format_string(model->arena, "%s puts values in %s",
                                     describe_record(model, user), reg_class->name);
  CopyEnd own = end_of_class(model, reg_class);
  add_need(lister, own, own, user, reason);
  const RegisterClass *holder =
      reg_class->bank ? bank_holder(reg_class->bank, reg_class->bits) : NULL;
  if (!holder || holder == reg_class || holder->bits != reg_class->bits) return;
  add_need(lister, own, end_of_class(model, holder), user, reason);
  add_need(lister, end_of_class(model, holder), own, user, reason);
}

// `bound` is the class of the source's bound operand, or null. Empty where nothing is known.
static CopyEnd end_of_source(const Model *model, TdbSource source, const RegisterClass *bound) {
  if (source.kind == TDB_FROM_REGISTER && source.index) return end_of_register(model, source.index);
  const RegisterClass *reg_class = source.kind == TDB_FROM_BOUND ? bound : NULL;
  if (source.kind == TDB_FROM_TEMPORARY && source.reg_class)
    reg_class = &model->classes.items[source.reg_class];
  if (!reg_class) return (CopyEnd){0};

  CopyEnd end = end_of_class(model, reg_class);
  if (source.kind == TDB_FROM_TEMPORARY) source.reg_class = 0;
  if (!source.sub_index && !source.reg_class) return end;
  CopyEnd changed = {0};
  FOR_EACH (const TdbRegister, member, end.registers) {
    TdbRegister reg = source_register(model, source, *member);
    if (!reg || !model->registers.items[reg].base_class) continue;
    PUSH(model->arena, changed.registers, reg);
    changed.name = model->registers.items[reg].base_class->name;
  }
  return changed;
}

static void add_step_need(Lister *lister, const Recipe *recipe, const Step *step,
                          const RegisterClass *const bound[2]) {
  const Model *model = lister->model;
  add_need(lister, end_of_source(model, step->sources.items[0], bound[0]),
           end_of_source(model, step->sources.items[1], bound[1]), recipe->origin,
           format_string(model->arena, "it has the step %s", step_to_string(model, recipe, step)));
}

static void add_pattern_needs(Lister *lister, const Pattern *pattern) {
  const Recipe *recipe = recipe_of(lister->model, pattern);
  FOR_EACH (const Step, step, recipe->steps) {
    if (step->opcode != TDB_COPY) continue;
    const RegisterClass *bound[2] = {0};
    FOR_EACH (const PatternNode, node, pattern->tree.nodes)
      for (unsigned i = 0; i < COUNT_OF(bound); i++)
        if (node->slot == step->sources.items[i].index && node->reg_class)
          bound[i] = node->reg_class;
    add_step_need(lister, recipe, step, bound);
  }
}

static void add_expansion_needs(Lister *lister, const RecipeUse *use) {
  FOR_EACH (const Step, step, use->recipe->steps) {
    if (step->opcode != TDB_COPY) continue;
    const RegisterClass *bound[2] = {0};
    for (unsigned i = 0; i < COUNT_OF(bound); i++)
      if (step->sources.items[i].index < use->slot_count)
        bound[i] = use->slots[step->sources.items[i].index].type->reg_class;
    add_step_need(lister, use->recipe, step, bound);
  }
}

static void add_place_needs(Lister *lister, const ActionList *list, const Trial *trial,
                            TdbRegister reg, uint32_t bits) {
  const Model *model = lister->model;
  CopyEnd fixed = end_of_register(model, reg);
  FOR_EACH (const Bank, bank, model->banks) {
    if (!has_size(lister->sizes[bank->id], bits) || bank->kind == TDB_BANK_LANE_MASK) continue;
    const char *reason =
        format_string(model->arena, "%s passes %s in %s, and a %u-bit value can be in the bank %s",
                      describe_record(model, list->record),
                      describe_argument(model, &trial->argument), fixed.name, bits, bank->name);
    CopyEnd held = end_of_class(model, bank_holder(bank, bits));
    add_need(lister, fixed, held, list->record, reason);
    add_need(lister, held, fixed, list->record, reason);
  }
}

static void add_convention_needs(Lister *lister, const ActionList *list) {
  const Model *model = lister->model;
  IndexArray *listed = NEW_ARRAY(model->arena, IndexArray, model->registers.count);
  Trials trials = try_convention(model, list);
  FOR_EACH (const Trial, trial, trials) {
    FOR_EACH (const Placement, place, trial->assignment.places) {
      uint32_t bits = portion_bits(&place->portion);
      if (place->kind != PLACE_REGISTER || has_size(listed[place->reg], bits)) continue;
      PUSH(model->arena, listed[place->reg], bits);
      add_place_needs(lister, list, trial, place->reg, bits);
    }
  }
}

static void add_stack_needs(Lister *lister) {
  const Model *model = lister->model;
  const FrameModel *frame = model->frame;
  const RegisterClass *base = model->registers.items[frame->tables.stack_pointer].base_class;
  const RegisterClass *holder = base && base->bank ? bank_holder(base->bank, base->bits) : NULL;
  if (!holder) return;
  CopyEnd pointer = end_of_register(model, frame->tables.stack_pointer);
  const char *reason = "an alloca of variable size reads and sets the stack pointer";
  add_need(lister, pointer, end_of_class(model, holder), frame->record, reason);
  add_need(lister, end_of_class(model, holder), pointer, frame->record, reason);
}

CopyNeeds list_copy_needs(Model *model) {
  Lister lister = {.model = model};
  find_sizes(&lister);
  FOR_EACH (const Bank, to, model->banks)
    FOR_EACH (const Bank, from, model->banks) add_bank_needs(&lister, to, from);

  const Record *const *users = find_class_users(model);
  FOR_EACH (const RegisterClass, reg_class, model->classes)
    if (users[reg_class->id]) add_class_needs(&lister, reg_class, users[reg_class->id]);

  FOR_EACH (const Pattern *const, pattern, model->patterns->all)
    add_pattern_needs(&lister, *pattern);
  RecipeUses uses = list_recipe_uses(model);
  FOR_EACH (const RecipeUse, use, uses) add_expansion_needs(&lister, use);
  FOR_EACH (const ActionList, list, model->calls->lists) add_convention_needs(&lister, list);
  add_stack_needs(&lister);
  return lister.needs;
}

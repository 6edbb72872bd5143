// upper-bits: zeros above a register's lowest part that are counted on, and may not be there.
#include "tdgen/check/checks.h"
#include "tdgen/check/pattern_steps.h"
#include "tdgen/check/recipe_uses.h"
#include "tdgen/model/instructions/low_part_writes.h"

enum { WIDENED_RESULT, WIDENED_PART = 2, WIDENED_INDEX }; // SUBREG_TO_REG's operands

static const RegisterClass *class_in_recipe(const Model *model, TdbSource source) {
  if (source.kind == TDB_FROM_REGISTER) return model->registers.items[source.index].base_class;
  return source.reg_class ? &model->classes.items[source.reg_class] : NULL;
}

// Null if the operand is not a SubRegIndex.
static const SubIndex *widened_index(const Model *model, const Step *step) {
  TdbSource source = step->sources.items[WIDENED_INDEX];
  int64_t id;
  bool is_index = source.kind == TDB_FROM_EXPRESSION &&
                  expr_is_constant(model, source.expression, &id) && id > 0 &&
                  id < model->sub_indices.count;
  return is_index ? &model->sub_indices.items[id] : NULL;
}

static bool has_zeroed_part(const Model *model, const RegisterClass *whole, const SubIndex *index) {
  const LowPartWrite *write = find_low_part_write(model, whole->bank, index->bits);
  if (!write || write->rest != UPPER_BITS_ZERO || index->offset) return false;
  FOR_EACH (const TdbRegister, member, whole->members)
    if (!class_has(write->part, sub_register(model, *member, index->id)) &&
        !model->registers.items[*member].is_reserved)
      return false;
  return true;
}

static bool reports_undeclared(Checker *checker, const Recipe *recipe, const Step *step,
                               const RegisterClass *whole) {
  const Model *model = checker->model;
  const SubIndex *index = widened_index(model, step);
  if (!whole || !index || has_zeroed_part(model, whole, index)) return false;
  report_finding(checker, recipe->origin,
                 "SUBREG_TO_REG needs zeros around %s of %s, and no LowPartWrite says that a write "
                 "leaves them",
                 index->name, whole->name);
  const LowPartWrite *write = find_low_part_write(model, whole->bank, index->bits);
  if (write && !index->offset)
    add_note(checker, write->record, "this one is for %s", write->part->name);
  add_fix(checker, "use an instruction that extends the value or, if the other bits do not matter, "
                   "INSERT_SUBREG into an IMPLICIT_DEF");
  return true;
}

// Patterns

static const RegisterClass *class_in_pattern(const Model *model, const Pattern *pattern,
                                             TdbSource source) {
  if (source.kind != TDB_FROM_BOUND) return class_in_recipe(model, source);
  FOR_EACH (const TdbSource, temporary, pattern->exported)
    if (temporary->index == source.index) return class_in_recipe(model, *temporary);
  const PatternNode *node = node_of_source(pattern, source);
  return node ? node->reg_class : NULL;
}

// The zeros start above the part, and a narrower value has garbage up to there.
static bool reports_narrow_value(Checker *checker, const Pattern *pattern, const Step *step) {
  const Model *model = checker->model;
  const PatternNode *root = node_at(&pattern->tree, ROOT_NODE);
  const PatternNode *part = node_of_source(pattern, step->sources.items[WIDENED_PART]);
  const SubIndex *index = widened_index(model, step);
  if (root->opcode != TDB_G_ZEXT || !part || !part->type || part->type->bits >= index->bits ||
      node_of_source(pattern, step->sources.items[WIDENED_RESULT]) != root)
    return false;
  report_finding(checker, pattern->record,
                 "%s has %u bits, and SUBREG_TO_REG gives zeros only above the %u of %s",
                 part->text, part->type->bits, index->bits, index->name);
  add_fix(checker, "extend it to %u bits with an instruction first", index->bits);
  return true;
}

// The selector sees to it that the part has been written by something that zeroes.
static bool reports_pattern(Checker *checker, const Pattern *pattern) {
  const Model *model = checker->model;
  const Recipe *recipe = recipe_of(model, pattern);
  FOR_EACH (const Step, step, recipe->steps) {
    if (step->opcode != TDB_SUBREG_TO_REG) continue;
    const RegisterClass *whole =
        class_in_pattern(model, pattern, step->sources.items[WIDENED_RESULT]);
    if (reports_undeclared(checker, recipe, step, whole) ||
        reports_narrow_value(checker, pattern, step))
      return true;
  }
  return false;
}

// Other recipes

static const OperandSlot *slot_of(const RecipeUse *use, TdbSource source) {
  return source.kind == TDB_FROM_BOUND && source.index < use->slot_count ? &use->slots[source.index]
                                                                         : NULL;
}

static void check_widening(Checker *checker, const RecipeUse *use, const Step *step) {
  const Model *model = checker->model;
  const Recipe *recipe = use->recipe;
  TdbSource result = step->sources.items[WIDENED_RESULT], part = step->sources.items[WIDENED_PART];
  const RegisterClass *whole =
      slot_of(use, result) ? slot_of(use, result)->type->reg_class : class_in_recipe(model, result);
  const SubIndex *index = widened_index(model, step);
  if (!index || reports_undeclared(checker, recipe, step, whole) ||
      steps_zero_rest(model, recipe, (uint32_t)(step - recipe->steps.items),
                      (WrittenPart){part, slot_of(use, part), index->bits, .is_vouched_for = true}))
    return;
  report_finding(checker, recipe->origin,
                 "SUBREG_TO_REG needs zeros above %s, and no earlier step is sure to leave them",
                 source_to_string(model, recipe, part));
  note_step(checker, recipe, step);
  add_fix(checker, "write it first, with an instruction that extends its result");
}

// The allocator may copy, spill or reload a part at any point between its write and its widening.
static const LowPartWrite *zeros_to_keep(const Model *model, const RecipeUse *use) {
  if (use->kind != USE_COPY && use->kind != USE_RELOAD && use->kind != USE_EXTENSION) return NULL;
  const LowPartWrite *write = zeroing_write_of(model, use->slots[0].type->reg_class);
  if (use->copy && zeroing_write_of(model, use->copy->from) != write) return NULL;
  return write;
}

static void check_move(Checker *checker, const RecipeUse *use) {
  const Model *model = checker->model;
  const LowPartWrite *write = zeros_to_keep(model, use);
  if (!write) return;
  WrittenPart result = {{.kind = TDB_FROM_BOUND}, use->slots, .bits = write->part->bits};
  if (steps_zero_rest(model, use->recipe, use->recipe->steps.count, result)) return;
  const Record *spoiler = spoiler_in(model, use->recipe);
  report_joint_finding(checker, spoiler, use->declarer, "%s%s may not leave zeros above $%s",
                       spoiler == use->declarer ? "" : "with these steps, ", use->name,
                       use->slots[0].name);
  if (spoiler != write->record)
    add_note(checker, write->record, "a write of %s is to leave them", write->part->name);
  add_fix(checker,
          "end with an instruction that always writes the register and extends its result");
}

void check_upper_bits(Checker *checker) {
  // A description that says nothing of the upper bits is taken at its word.
  if (!checker->model->low_parts->writes.count) return;
  check_each_pattern(checker, reports_pattern);
  RecipeUses uses = list_recipe_uses(checker->model);
  FOR_EACH (const RecipeUse, use, uses) {
    check_move(checker, use);
    FOR_EACH (const Step, step, use->recipe->steps)
      if (step->opcode == TDB_SUBREG_TO_REG) check_widening(checker, use, step);
  }
}

// pattern-register: a pattern that reads an implicit register which it never sets, or whose setup
// sets one that it never reads.
#include "tdgen/check/checks.h"
#include "tdgen/check/recipe_uses.h"
#include "tdgen/target/patterns.h"

enum {
  // Such an instruction does more than set its Defs.
  EFFECTS = TDB_MAY_STORE | TDB_SIDE_EFFECTS | TDB_TERMINATOR | TDB_CALL,
  // Call lowering sets what these read.
  LINKAGE = TDB_CALL | TDB_RETURN,
};

static const Recipe *recipe_of(const Model *model, const Pattern *pattern) {
  return &model->recipes.items[pattern->recipe];
}

static bool step_accesses(const Model *model, const Step *step, TdbRegister reg, bool is_write) {
  RegisterAccesses accesses = fixed_registers_of(model, step);
  FOR_EACH (const RegisterAccess, access, accesses)
    if (access->is_write == is_write && registers_overlap(model, access->reg, reg)) return true;
  const Instruction *instruction = instruction_at(model, step->opcode);
  for (uint32_t i = 0; instruction && i < instruction->slots.count; i++) {
    TdbRegister only = only_member(instruction->slots.items[i].type->reg_class);
    if ((i < instruction->result_count) == is_write && only && registers_overlap(model, only, reg))
      return true;
  }
  return false;
}

static bool is_set_before(const Model *model, const Pattern *pattern, uint32_t step_count,
                          TdbRegister reg, const Pattern **lacking);

static bool is_set_by_forms(const Model *model, const ComplexPattern *complex, TdbRegister reg,
                            const Pattern **lacking) {
  const Pattern *without = NULL;
  bool is_ever_set = false;
  FOR_EACH (const Pattern *const, form, complex->forms) {
    if (is_set_before(model, *form, recipe_of(model, *form)->steps.count, reg, lacking))
      is_ever_set = true;
    else if (!without)
      without = *form;
  }
  if (is_ever_set && without) *lacking = without;
  return !without;
}

// Where only some forms set it, `*lacking` becomes one that does not.
static bool is_set_before(const Model *model, const Pattern *pattern, uint32_t step_count,
                          TdbRegister reg, const Pattern **lacking) {
  for (uint32_t i = 0; i < step_count; i++)
    if (step_accesses(model, &recipe_of(model, pattern)->steps.items[i], reg, true)) return true;
  FOR_EACH (const PatternNode, node, pattern->tree.nodes)
    if (node->complex && is_set_by_forms(model, node->complex, reg, lacking)) return true;
  return false;
}

static bool reports_unset(Checker *checker, const Pattern *pattern, const Step *step) {
  const Model *model = checker->model;
  const Instruction *reader = instruction_at(model, step->opcode);
  if (!reader || reader->flags & (LINKAGE | TDB_SIDE_EFFECTS)) return false;
  uint32_t position = (uint32_t)(step - recipe_of(model, pattern)->steps.items);
  FOR_EACH (const TdbRegister, id, reader->implicit_uses) {
    const Register *reg = &model->registers.items[*id];
    const Pattern *lacking = NULL;
    if (reg->is_reserved || reg->is_constant ||
        is_set_before(model, pattern, position, *id, &lacking))
      continue;
    report_joint_finding(checker, pattern->record, reader->record,
                         "%s reads %s, and nothing before it in this pattern writes that",
                         reader->name, reg->name);
    if (lacking) add_note(checker, lacking->record, "other Forms do, but not this one");
    add_fix(checker, "add %s to the Defs of the instruction that sets it, or reserve it",
            reg->name);
    return true;
  }
  return false;
}

// The last step of a Form, if all that it does is set its Defs.
static const Instruction *comparison_in(const Model *model, const Pattern *form) {
  const Recipe *setup = recipe_of(model, form);
  const Instruction *last =
      setup->steps.count ? instruction_at(model, LAST(setup->steps).opcode) : NULL;
  return last && !last->result_count && !(last->flags & EFFECTS) && last->implicit_defs.count
             ? last
             : NULL;
}

static bool reads_any(const Model *model, const Pattern *pattern, RegisterArray registers) {
  FOR_EACH (const Step, step, recipe_of(model, pattern)->steps)
    FOR_EACH (const TdbRegister, reg, registers)
      if (step_accesses(model, step, *reg, false)) return true;
  return false;
}

static bool reports_unread(Checker *checker, const Pattern *pattern, const PatternNode *node) {
  const Model *model = checker->model;
  if (!node->complex || record_is_a(pattern->record, "Form")) return false;
  FOR_EACH (const Pattern *const, form, node->complex->forms) {
    const Instruction *setter = comparison_in(model, *form);
    if (!setter || reads_any(model, pattern, setter->implicit_defs)) continue;
    const char *name = model->registers.items[setter->implicit_defs.items[0]].name;
    report_finding(
        checker, pattern->record,
        "%s sets %s with %s, and nothing in the result reads it, so that would be removed",
        describe_record(model, node->complex->record), name, setter->name);
    add_fix(checker, "add %s to the Uses of the instruction that depends on it", name);
    return true;
  }
  return false;
}

static bool reports_pattern(Checker *checker, const Pattern *pattern) {
  FOR_EACH (const Step, step, recipe_of(checker->model, pattern)->steps)
    if (reports_unset(checker, pattern, step)) return true;
  FOR_EACH (const PatternNode, node, pattern->tree.nodes)
    if (reports_unread(checker, pattern, node)) return true;
  return false;
}

void check_pattern_register(Checker *checker) { check_each_pattern(checker, reports_pattern); }

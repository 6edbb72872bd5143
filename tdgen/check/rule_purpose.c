// rule-purpose: a copy, a spill, a jump or a piece of a frame that cannot do what it is for.
#include "tdgen/check/checks.h"
#include "tdgen/check/pattern_steps.h"
#include "tdgen/check/recipe_uses.h"

// Operands

static bool is_written(const Model *model, const Recipe *recipe, unsigned operand) {
  FOR_EACH (const Step, step, recipe->steps)
    if (step_names(model, step, operand, true)) return true;
  return false;
}

static bool is_read(const Model *model, const Recipe *recipe, unsigned operand) {
  FOR_EACH (const Step, step, recipe->steps) {
    if (expr_reads_operand(expr_inputs(model, step->guard), operand)) return true;
    FOR_EACH (const TdbSource, source, step->sources)
      if ((source->kind == TDB_FROM_BOUND && source->index == operand) ||
          expr_reads_operand(expr_inputs(model, source->expression), operand))
        return true;
  }
  return false;
}

static bool reports_unused_operand(Checker *checker, const RecipeUse *use) {
  const Model *model = checker->model;
  // These stand for an instruction, which need not use all its operands. An empty Copy is a no-op.
  if (instruction_of(model, use->declarer) || !use->recipe->steps.count) return false;
  FOR_EACH (const ScopeEntry, entry, use->recipe->scope.entries) {
    // The steps' own labels and temporaries are in the scope too.
    if (entry->sources.items[0].kind != TDB_FROM_BOUND) continue;
    unsigned i = entry->sources.items[0].index;
    bool is_result = i < use->result_count;
    bool is_fixed = i < use->slot_count && only_member(use->slots[i].type->reg_class);
    if (is_fixed || (is_result ? is_written : is_read)(model, use->recipe, i)) continue;
    const char *name = bound_operand_name(model, &use->recipe->scope, i);
    report_finding(checker, use->declarer, "%s never %s %s", use->name,
                   is_result ? "writes" : "reads", name);
    add_fix(checker, "give %s to a step as %s", name, is_result ? "its result" : "an input");
    return true;
  }
  return false;
}

// Control

static void check_jump(Checker *checker, const RecipeUse *use) {
  enum { JUMPS = TDB_TERMINATOR | TDB_BARRIER };
  const Step *last = &LAST(use->recipe->steps);
  if ((opcode_flags(checker->model, last->opcode) & JUMPS) == JUMPS) return;
  const char *name = opcode_name(checker->model, last->opcode);
  report_finding(checker, use->declarer, "%s ends in %s, from which control may go on", use->name,
                 name);
  add_fix(checker, "set isTerminator and isBarrier on %s, or end in a jump that has them", name);
}

static bool repeats_branch(const Model *model, const RecipeUse *use, const Step *step) {
  if (instruction_at(model, step->opcode) != instruction_of(model, use->declarer)) return false;
  for (uint32_t i = 0; i < step->sources.count; i++)
    if (!same_source(step->sources.items[i],
                     (TdbSource){.kind = TDB_FROM_BOUND, .index = (uint16_t)i}))
      return false;
  return true;
}

static void check_inverse(Checker *checker, const RecipeUse *use) {
  const Model *model = checker->model;
  const Step *step = use->recipe->steps.items;
  TdbInstrFlags flags = opcode_flags(model, step->opcode) & (TDB_TERMINATOR | TDB_BARRIER);
  const char *fault = flags != TDB_TERMINATOR            ? "is no conditional branch"
                      : repeats_branch(model, use, step) ? "is that branch itself"
                                                         : NULL;
  if (!fault) return;
  report_joint_finding(checker, use->recipe->origin, use->declarer, "the Inverse of %s, %s, %s",
                       use->name, step_to_string(model, use->recipe, step), fault);
  add_fix(checker, "give the branch that is taken exactly when %s is not", use->name);
}

// Slots

// What an instruction's patterns say of its memory access.
typedef struct Access {
  const Pattern *pattern; // the first that says anything
  uint32_t bits;          // 0 if they do not agree
} Access;

static const Access *find_accesses(const Model *model) {
  Access *accesses = NEW_ARRAY(model->arena, Access, model->instructions.count);
  FOR_EACH (const Pattern *const, pattern, model->patterns->all) {
    const Step *step = sole_step(model, *pattern);
    const SourceTree *tree = &(*pattern)->tree;
    FOR_EACH (const PatternNode, node, tree->nodes) {
      if (!step || has_partners(tree) ||
          (node->opcode != TDB_G_LOAD && node->opcode != TDB_G_STORE))
        continue;
      uint32_t bits = (node->type ? node : node_at(tree, node->children[0]))->type->bits;
      Access *access = &accesses[instruction_row(instruction_at(model, step->opcode))];
      if (!access->pattern) *access = (Access){*pattern, bits};
      if (access->bits != bits) access->bits = 0;
    }
  }
  return accesses;
}

static uint32_t widest_value_in(const RegisterClass *reg_class) {
  uint32_t bits = 0;
  FOR_EACH (const ValueType *const, type, reg_class->types)
    if ((*type)->bits > bits && (*type)->bits <= reg_class->bits) bits = (*type)->bits;
  return bits;
}

static void check_slot_access(Checker *checker, const RecipeUse *use, const Access *accesses) {
  const Model *model = checker->model;
  const Instruction *instruction = instruction_at(model, use->recipe->steps.items[0].opcode);
  Access access = instruction ? accesses[instruction_row(instruction)] : (Access){0};
  if (!access.bits) return;
  // A form that only reads may need less than all of its operand.
  bool needs_all = use->kind != USE_FORM || instruction->flags & TDB_MAY_STORE;
  bool is_short = needs_all && access.bits < widest_value_in(use->in_slot);
  if (!is_short && access.bits <= use->in_slot->bits) return;
  report_joint_finding(checker, use->recipe->origin, use->declarer,
                       "%s accesses %u bits, and $slot holds the %u of %s", instruction->name,
                       access.bits, use->in_slot->bits, use->in_slot->name);
  add_note(checker, access.pattern->record, "this pattern tells the size of %s's access",
           instruction->name);
  add_fix(checker, "use an instruction that accesses %u bits", use->in_slot->bits);
}

void check_rule_purpose(Checker *checker) {
  const Access *accesses = find_accesses(checker->model);
  RecipeUses uses = list_all_recipe_uses(checker->model);
  FOR_EACH (const RecipeUse, use, uses) {
    if (reports_unused_operand(checker, use)) continue;
    if (use->kind == USE_JUMP) check_jump(checker, use);
    if (use->kind == USE_INVERSE) check_inverse(checker, use);
    if (use->in_slot) check_slot_access(checker, use, accesses);
  }
}

// expansion-missing: a pseudo that can be left with no expansion, or that expands for ever.
#include "tdgen/check/checks.h"
#include "tdgen/check/recipe_uses.h"

static void check_coverage(Checker *checker, const Instruction *pseudo) {
  Model *model = checker->model;
  const InstructionRewrites *rewrites = rewrites_of(model, pseudo);
  if (!rewrites->expansions.count) {
    report_finding(checker, pseudo->record, "the pseudo %s has no expansion", pseudo->name);
    add_fix(checker, "add 'def : Expansion<%s, [steps]>;'", pseudo->name);
    return;
  }
  TdbExprId is_left = pseudo->predicate;
  FOR_EACH (const Expansion, expansion, rewrites->expansions)
    is_left = both_expr(model, is_left, not_expr(model, expansion->guard));
  const Witness *witness = find_witness(
      model, with_valid_operands(model, pseudo->slots.items, pseudo->slots.count, is_left),
      baseline_features(model));
  if (!witness) return;

  const Expansion *last = &LAST(rewrites->expansions);
  report_joint_finding(checker, pseudo->record, last->record, "no expansion of %s applies%s",
                       pseudo->name,
                       when_clause(model, &model->recipes.items[last->recipe].scope, witness));
  add_note(checker, last->record, "the last is here");
  add_fix(checker,
          "end with an expansion that has no guard, or narrow the pseudo's operands or Predicates");
}

// After one that always applies. Other guards are left alone, since the search may miss a case.
static void check_reach(Checker *checker, const Instruction *pseudo) {
  const Expansion *always[] = {[TDB_AFTER_ALLOCATION] = NULL, [TDB_BEFORE_ALLOCATION] = NULL};
  FOR_EACH (const Expansion, expansion, rewrites_of(checker->model, pseudo)->expansions) {
    const Expansion *earlier = always[expansion->stage];
    if (!earlier && expansion->guard == EXPR_TRUE) always[expansion->stage] = expansion;
    if (!earlier) continue;
    report_joint_finding(checker, expansion->record, earlier->record,
                         "this expansion of %s is never taken", pseudo->name);
    add_note(checker, earlier->record, "this one comes first, and always applies");
    add_fix(checker, "give the first a Guard or Predicates, or define it last");
    return;
  }
}

static bool expands_only_early(const Model *model, const Instruction *instruction) {
  const InstructionRewrites *rewrites = rewrites_of(model, instruction);
  FOR_EACH (const Expansion, expansion, rewrites->expansions)
    if (expansion->stage == TDB_AFTER_ALLOCATION) return false;
  return instruction->flags & TDB_PSEUDO && rewrites->expansions.count;
}

static void check_stage(Checker *checker, const RecipeUse *use) {
  const Model *model = checker->model;
  FOR_EACH (const Step, step, use->recipe->steps) {
    const Instruction *emitted = instruction_at(model, step->opcode);
    if (use->is_before_allocation || !emitted || !expands_only_early(model, emitted)) continue;
    report_finding(checker, use->recipe->origin,
                   "%s emits %s after allocation, and %s expands only before it", use->name,
                   emitted->name, emitted->name);
    add_note(checker, emitted->record, "%s is defined here", emitted->name);
    add_fix(checker, "give %s an expansion without BeforeAllocation, or use real instructions",
            emitted->name);
  }
}

// The search for a chain of expansions that leads back to its start with the same operands.

enum { MAX_CHAIN = 8, MAX_LINKS_TRIED = 2000, UNKNOWN_OPERAND = LAST_OPERAND_BIT };

typedef struct Search {
  Checker *checker;
  const RecipeUse *const *first_use; // by instruction; its other expansions follow
  const RecipeUse *end;
  const RecipeUse *chain[MAX_CHAIN];
  unsigned links_tried;
} Search;

// In terms of the first pseudo's operands.
static TdbExprId *operands_of_step(Model *model, const Step *step, const TdbExprId *outer,
                                   size_t outer_count) {
  TdbExprId *operands = NEW_ARRAY(model->arena, TdbExprId, step->sources.count);
  for (uint32_t i = 0; i < step->sources.count; i++) {
    TdbSource source = step->sources.items[i];
    TdbExprId value = operand_expr(model, UNKNOWN_OPERAND);
    if (source.kind == TDB_FROM_EXPRESSION) value = source.expression;
    if (same_source(source, (TdbSource){.kind = TDB_FROM_BOUND, .index = source.index}))
      value = operand_expr(model, source.index);
    operands[i] = substitute_operands(model, value, outer, outer_count);
  }
  return operands;
}

// Null unless the chain can come back with every operand that its guards read unchanged.
static const Witness *find_repetition(Model *model, const RecipeUse *start, TdbExprId is_followed,
                                      const TdbExprId *operands) {
  ExprInputs inputs = expr_inputs(model, is_followed);
  TdbExprId claim = both_expr(model, is_followed,
                              substitute_operands(model, is_followed, operands, start->slot_count));
  for (unsigned i = 0; i < start->slot_count; i++) {
    if (expr_reads_operand(inputs, i) && operands[i] != operand_expr(model, i))
      claim = both_expr(model, claim,
                        operator_expr(model, TDB_EXPR_EQ, operands[i], operand_expr(model, i)));
  }
  if (expr_reads_operand(expr_inputs(model, claim), UNKNOWN_OPERAND)) return NULL;
  return find_witness(model, with_valid_operands(model, start->slots, start->slot_count, claim), 0);
}

static void report_loop(const Search *search, unsigned length, const Witness *witness) {
  Checker *checker = search->checker;
  const RecipeUse *start = search->chain[0];
  report_joint_finding(checker, start->recipe->origin, start->declarer, "%s expands for ever%s",
                       start->name, when_clause(checker->model, &start->recipe->scope, witness));
  for (unsigned i = 0; i < length; i++)
    add_note(checker, search->chain[i]->recipe->origin, "%s expands to %s", search->chain[i]->name,
             search->chain[(i + 1) % length]->name);
  add_fix(checker, "guard the expansion so that the instruction it emits is not expanded again");
}

// Follows the last of `length` links, whose operands are `operands`. True once a loop is reported.
static bool follow(Search *search, unsigned length, TdbExprId is_followed,
                   const TdbExprId *operands) {
  Model *model = search->checker->model;
  const RecipeUse *start = search->chain[0], *use = search->chain[length - 1];
  size_t operand_count = operands ? use->slot_count : 0;
  FOR_EACH (const Step, step, use->recipe->steps) {
    const Instruction *next = instruction_at(model, step->opcode);
    // Each loop is found from its first pseudo only.
    if (!next || next < start->pseudo || !rewrites_of(model, next)->expansions.count) continue;
    if (++search->links_tried > MAX_LINKS_TRIED) return false;
    TdbExprId gets_here =
        both_expr(model, is_followed,
                  substitute_operands(model, step_runs(model, use, step), operands, operand_count));
    if (gets_here == EXPR_FALSE) continue;
    const TdbExprId *passed = operands_of_step(model, step, operands, operand_count);
    if (next == start->pseudo) {
      const Witness *witness = find_repetition(model, start, gets_here, passed);
      if (witness) report_loop(search, length, witness);
      if (witness) return true;
      continue;
    }
    for (const RecipeUse *link = search->first_use[instruction_row(next)];
         length < MAX_CHAIN && link < search->end && link->pseudo == next; link++) {
      search->chain[length] = link;
      if (link->is_before_allocation == start->is_before_allocation &&
          follow(search, length + 1, gets_here, passed))
        return true;
    }
  }
  return false;
}

void check_expansion_missing(Checker *checker) {
  Model *model = checker->model;
  FOR_EACH (const Instruction, instruction, model->instructions) {
    if (instruction->flags & TDB_PSEUDO) check_coverage(checker, instruction);
    check_reach(checker, instruction);
  }

  RecipeUses uses = list_recipe_uses(model);
  const RecipeUse **first_use =
      NEW_ARRAY(model->arena, const RecipeUse *, model->instructions.count);
  for (uint32_t i = uses.count; i--;)
    if (uses.items[i].pseudo) first_use[instruction_row(uses.items[i].pseudo)] = &uses.items[i];

  FOR_EACH (const RecipeUse, use, uses) {
    check_stage(checker, use);
    if (!use->pseudo) continue;
    // Each search makes many expressions that no other needs.
    uint32_t mark = expression_count(model);
    follow(&(Search){checker, first_use, uses.items + uses.count, {use}, 0}, 1, EXPR_TRUE, NULL);
    forget_expressions(model, mark);
  }
}

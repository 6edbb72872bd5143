// pattern-predicate: a pattern or a pseudo that emits an instruction whose predicates it does not
// imply.
#include "tdgen/check/checks.h"
#include "tdgen/check/recipe_uses.h"
#include "tdgen/patterns/patterns.h"

static void note_missing_predicates(Checker *checker, const Instruction *instruction,
                                    const Witness *witness) {
  Model *model = checker->model;
  Scope scope = {.owner = instruction->record};
  Buffer names = {.arena = model->arena};
  ValueList predicates = value_list(record_field(instruction->record, "Predicates"));
  FOR_EACH (const Value *const, predicate, predicates)
    if (!evaluate_in_witness(model, witness, compile_expression(model, &scope, *predicate)))
      put_format(&names, "%s%s", names.size ? ", " : "",
                 describe_record(model, value_def(*predicate)));
  add_note(checker, instruction->record, "%s requires %s", instruction->name,
           buffer_string(&names));
  add_fix(checker, "add %s to the Predicates here", buffer_string(&names));
}

// Whether it reported anything.
static bool check_recipe(Checker *checker, const Recipe *recipe, const Record *declarer,
                         TdbExprId premise) {
  Model *model = checker->model;
  FOR_EACH (const Step, step, recipe->steps) {
    const Instruction *instruction = instruction_at(model, step->opcode);
    if (!instruction || instruction->predicate == EXPR_TRUE) continue;
    const Witness *witness = find_witness(model,
                                          both_expr(model, both_expr(model, premise, step->guard),
                                                    not_expr(model, instruction->predicate)),
                                          0);
    if (!witness) continue;
    report_joint_finding(checker, recipe->origin, declarer,
                         "%s emits %s%s, which is not available then",
                         describe_record(model, recipe->origin), instruction->name,
                         when_clause(model, &recipe->scope, witness));
    note_missing_predicates(checker, instruction, witness);
    return true;
  }
  return false;
}

// The tests that say something of the subtarget.
static TdbExprId subtarget_guard(Model *model, const Pattern *pattern) {
  TdbExprId guard = EXPR_TRUE;
  FOR_EACH (const PatternTest, test, pattern->tree.tests) {
    ExprInputs inputs = expr_inputs(model, test->expression);
    if (inputs.features || inputs.facts) guard = both_expr(model, guard, test->expression);
  }
  return guard;
}

// A Form may rely on the predicates of all the patterns that use it.
static TdbExprId guard_of_users(Model *model, const ComplexPattern *complex) {
  TdbExprId any = EXPR_FALSE;
  FOR_EACH (const Pattern *const, user, complex->users)
    any = either_expr(
        model, any, compile_predicates(model, &(Scope){.owner = (*user)->record}, (*user)->record));
  return any;
}

static void check_patterns(Checker *checker, PatternList list, TdbExprId given, bool *is_reported) {
  Model *model = checker->model;
  FOR_EACH (const Pattern *const, pattern, list) {
    bool *reported = &is_reported[record_index((*pattern)->record)];
    if (!*reported)
      *reported = check_recipe(checker, recipe_of(model, *pattern), (*pattern)->record,
                               both_expr(model, given, subtarget_guard(model, *pattern)));
  }
}

void check_pattern_predicate(Checker *checker) {
  Model *model = checker->model;
  bool *is_reported = NEW_ARRAY(model->arena, bool, all_defs(model->records).count);
  PatternList whole = {0};
  FOR_EACH (const Pattern *const, pattern, model->patterns->all)
    if (!record_is_a((*pattern)->record, "Form")) PUSH(model->arena, whole, *pattern);
  check_patterns(checker, whole, EXPR_TRUE, is_reported);
  FOR_EACH (ComplexPattern *const, complex, model->patterns->complex_patterns)
    check_patterns(checker, (*complex)->forms, guard_of_users(model, *complex), is_reported);

  RecipeUses uses = list_all_recipe_uses(model);
  FOR_EACH (const RecipeUse, use, uses)
    check_recipe(checker, use->recipe, use->declarer,
                 both_expr(model, use->applies, use->pseudo ? use->pseudo->predicate : EXPR_TRUE));
}

// instruction-flag: an isCommutable or an isMoveImm that one of the instruction's patterns refutes.
#include <inttypes.h>

#include "tdgen/check/checks.h"
#include "tdgen/check/pattern_steps.h"
#include "tdgen/model/expressions/witness.h"
#include "tdgen/patterns/folds.h"

// Whether the operation gives the same with those two of its inputs swapped.
static bool is_symmetric(const SourceTree *tree, const PatternNode *a, const PatternNode *b) {
  enum {
    SYMMETRIC_CONDITIONS = 1 << TDB_SETEQ | 1 << TDB_SETNE | 1 << TDB_SETUEQ | 1 << TDB_SETUNE |
                           1 << TDB_SETOEQ | 1 << TDB_SETONE | 1 << TDB_SETO | 1 << TDB_SETUO,
  };
  const PatternNode *operation = node_at(tree, a->parent);
  // Of an intrinsic, only the meaning can tell.
  if (operation->intrinsic || node_flags(operation) & TDB_COMMUTABLE) return true;
  if (operation->opcode == TDB_G_SUB) return a->type->bits == 1;
  if (operation->child_count < 3) return false;
  const PatternNode *third = node_at(tree, operation->children[2]);
  if (operation->opcode == TDB_G_FMA) return a != third && b != third;
  return third->conditions && !(third->conditions & ~(uint32_t)SYMMETRIC_CONDITIONS);
}

// The engine swaps the two only where the first is tied to the one result.
static bool reports_commutable(Checker *checker, const Pattern *pattern, const Step *step) {
  const Model *model = checker->model;
  const Instruction *instruction = instruction_at(model, step->opcode);
  if (!(instruction->flags & TDB_COMMUTABLE) || instruction->result_count != 1 ||
      instruction->slots.count < 3 || instruction->slots.items[0].tied_to != 1)
    return false;
  const PatternNode *a = node_of_source(pattern, step->sources.items[1]);
  const PatternNode *b = node_of_source(pattern, step->sources.items[2]);
  if (!a || !b || a == b || a->kind != NODE_VALUE || b->kind != NODE_VALUE ||
      a->parent != ROOT_NODE || b->parent != ROOT_NODE || is_symmetric(&pattern->tree, a, b))
    return false;
  report_joint_finding(checker, instruction->record, pattern->record,
                       "%s has isCommutable, but it computes %s, which changes if $%s and $%s are "
                       "swapped",
                       instruction->name, tree_to_string(model, &pattern->tree),
                       instruction->slots.items[1].name, instruction->slots.items[2].name);
  if (pattern->record != instruction->record) add_note(checker, pattern->record, "this says so");
  add_fix(checker, "clear isCommutable; the engine swaps the two and changes nothing else");
  return true;
}

static bool reports_move(Checker *checker, const Pattern *pattern, const Step *step) {
  Model *model = checker->model;
  const Instruction *move = instruction_at(model, step->opcode);
  const SourceTree *tree = &pattern->tree;
  const PatternNode *root = node_at(tree, ROOT_NODE);
  if (model->folds->folds[instruction_row(move)].operation != TDB_G_CONSTANT ||
      root->opcode != TDB_G_CONSTANT || root->type->bits > 64 ||
      recipe_of(model, pattern)->steps.count != 1 ||
      step->sources.items[1].kind != TDB_FROM_EXPRESSION)
    return false;
  const PatternNode *field = node_at(tree, root->children[0]);
  TdbExprId given = step->sources.items[1].expression, wanted = operand_expr(model, field->slot);
  TdbExprId differs = operator_expr(model, TDB_EXPR_XOR, given, wanted);
  differs =
      operator_expr(model, TDB_EXPR_SHL, differs, constant_expr(model, 64 - root->type->bits));
  TdbExprId claim = both_expr(model, tree_guard(model, &pattern->tree), differs);
  const Witness *witness =
      find_witness(model, both_expr(model, claim, possible_values(model, tree, field)), 0);
  if (!witness) return false;
  report_joint_finding(checker, move->record, pattern->record,
                       "%s has isMoveImm, but it makes %" PRId64 " from the operand %" PRId64,
                       move->name, evaluate_in_witness(model, witness, wanted),
                       evaluate_in_witness(model, witness, given));
  if (pattern->record != move->record) add_note(checker, pattern->record, "this says so");
  add_fix(checker, "set isAsCheapAsAMove in its place; the engine takes a move's operand for its "
                   "result");
  return true;
}

void check_instruction_flag(Checker *checker) {
  Model *model = checker->model;
  bool *is_reported = NEW_ARRAY(model->arena, bool, model->instructions.count);
  uint32_t mark = expression_count(model);
  FOR_EACH (const Pattern *const, pattern, model->patterns->all) {
    const Step *step = sole_step(model, *pattern);
    if (!step || record_is_a((*pattern)->record, "Form")) continue;
    bool *reported = &is_reported[instruction_row(instruction_at(model, step->opcode))];
    *reported = *reported || reports_commutable(checker, *pattern, step) ||
                reports_move(checker, *pattern, step);
    forget_expressions(model, mark);
  }
}

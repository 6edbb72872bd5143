#include "tdgen/patterns/overloads.h"

void list_overload_patterns(Model *model) {
  PatternModel *patterns = model->patterns;
  patterns->by_overload =
      NEW_ARRAY(model->arena, PatternList, model->intrinsics->overloads.count + 1);
  for (unsigned opcode = 0; opcode < TDB_FIRST_TARGET_OPCODE; opcode++)
    FOR_EACH (const Pattern *const, pattern, patterns->by_root[opcode]) {
      const Overload *overload = node_at(&(*pattern)->tree, ROOT_NODE)->overload;
      if (overload) PUSH(model->arena, patterns->by_overload[overload->id], *pattern);
    }
}

TdbExprId overload_availability(Model *model, const Overload *overload) {
  PatternList patterns = patterns_of_overload(model, overload);
  TdbExprId any = EXPR_FALSE;
  FOR_EACH (const Pattern *const, pattern, patterns) {
    TdbExprId all = EXPR_TRUE;
    FOR_EACH (const PatternTest, test, (*pattern)->tree.tests) {
      ExprInputs inputs = expr_inputs(model, test->expression);
      if (!inputs.operands && !inputs.facts) all = both_expr(model, all, test->expression);
    }
    any = either_expr(model, any, all);
  }
  return any;
}

TdbBankSet banks_of_overload_operand(const Model *model, const Overload *overload, unsigned index) {
  PatternList patterns = patterns_of_overload(model, overload);
  TdbBankSet banks = 0;
  FOR_EACH (const Pattern *const, pattern, patterns) {
    const SourceTree *tree = &(*pattern)->tree;
    const PatternNode *node = node_at(tree, operand_node(tree, ROOT_NODE, index));
    TdbBankSet taken = banks_of_class(model, class_of_leaf(node));
    if (taken != ANY_BANK) banks |= taken;
  }
  return banks;
}

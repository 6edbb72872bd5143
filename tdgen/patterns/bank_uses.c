#include "tdgen/patterns/bank_uses.h"

#include "tdgen/model/model.h"

static void add_banks(const Model *model, TdbRoot *banks, const PatternNode *node) {
  TdbBankSet taken = banks_of_class(model, class_of_leaf(node));
  // A vector's bank follows from its size.
  if (node->type && !node->type->lanes && taken != ANY_BANK && node->slot < TDB_BANKED_OPERANDS)
    banks->banks[node->slot][tdb_size_index(node->type->bits)] |= taken;
}

static void add_pattern(const Model *model, TdbRoot *banks, const Pattern *pattern) {
  const PatternNode *root = node_at(&pattern->tree, ROOT_NODE);
  FOR_EACH (const SourceResult, result, pattern->tree.results)
    add_banks(model, banks, node_at(&pattern->tree, result->node));
  for (unsigned i = 0; i < root->child_count; i++)
    add_banks(model, banks, node_at(&pattern->tree, root->children[i]));
}

// A pattern for a special case says nothing of the usual one, unless there is no other.
TdbRoot banks_of_operation(const Model *model, TdbOpcode opcode) {
  TdbRoot usual = {0}, any = {0};
  if (calls_intrinsic(opcode)) return any;
  FOR_EACH (const Coverage, coverage, model->patterns->coverage)
    if (coverage->opcode == opcode) add_pattern(model, &usual, coverage->pattern);
  FOR_EACH (const Pattern *const, pattern, model->patterns->by_root[opcode])
    add_pattern(model, &any, *pattern);
  for (unsigned operand = 0; operand < TDB_BANKED_OPERANDS; operand++)
    for (unsigned size = 0; size < TDB_SIZE_COUNT; size++)
      if (!usual.banks[operand][size]) usual.banks[operand][size] = any.banks[operand][size];
  return usual;
}

static bool takes_bank(const Model *model, const RegisterClass *reg_class, TdbBank bank) {
  return reg_class && reg_class->bank && banks_of_class(model, reg_class) >> bank & 1;
}

uint8_t bank_copy_cost(const Model *model, TdbBank to, TdbBank from) {
  if (to == from) return 0;
  int cost = TDB_NO_COPY;
  FOR_EACH (const CopyRule, rule, model->rewrites.copies) {
    int capped = rule->cost < TDB_NO_COPY ? rule->cost : TDB_NO_COPY - 1;
    if (takes_bank(model, rule->to, to) && takes_bank(model, rule->from, from) && capped < cost)
      cost = capped;
  }
  FOR_EACH (const Pattern *const, pattern, model->patterns->by_root[TDB_COPY]) {
    const SourceTree *tree = &(*pattern)->tree;
    const PatternNode *root = node_at(tree, ROOT_NODE);
    if (takes_bank(model, root->reg_class, to) &&
        takes_bank(model, node_at(tree, root->children[0])->reg_class, from) &&
        (*pattern)->instruction_count < cost)
      cost = (*pattern)->instruction_count;
  }
  return (uint8_t)cost;
}

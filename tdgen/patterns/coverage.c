// What a pattern covers: of the generic instructions, and of another pattern.
//
// A pattern covers an operation, and so can make it legal, only if it takes any values as operands:
//
//   (add R:$a, R:$b)        covers add of R's type
//   (add R:$a, uimm8:$n)    does not, since it needs a constant
//   (i32 (load addr:$a))    covers load of i32, if one of addr's forms takes any value
//
// One pattern takes all of another if they have one shape and it has no test of its own. So
// (add R:$a, imm:$n) takes all of (add R:$a, uimm8:$n). Tests are compared as they are written, so
// (add R:$a, uimm8:$n) is not seen here to take all of (add R:$a, 1).
#include "tdgen/model/model.h"
#include "tdgen/patterns/flags.h"
#include "tdgen/patterns/patterns.h"

TdbBankSet banks_of_class(const Model *model, const RegisterClass *reg_class) {
  if (!reg_class || !reg_class->bank) return ANY_BANK;
  TdbBankSet banks = (TdbBankSet)(1U << reg_class->bank->id);
  // A class may span banks, as one that takes uniform and per-lane values does. Banks that merely
  // share their registers are kept apart.
  const RegisterClass *own = bank_holder(reg_class->bank, reg_class->bits);
  FOR_EACH (const Bank, bank, model->banks)
    FOR_EACH (const RegisterClass *const, holder, bank->holders) {
      if ((*holder)->bits != reg_class->bits || bank->kind == TDB_BANK_LANE_MASK) continue;
      FOR_EACH (const TdbRegister, member, (*holder)->members)
        if (class_has(reg_class, *member) && !(own && class_has(own, *member)) &&
            reg_class->bank->kind != TDB_BANK_LANE_MASK)
          banks |= (TdbBankSet)(1U << bank->id);
    }
  return banks;
}

bool bank_has_parts(const Model *model, uint32_t whole_bits, uint32_t part_bits) {
  FOR_EACH (const Bank, bank, model->banks) {
    const RegisterClass *holder = bank_holder(bank, whole_bits);
    if (!holder || !holder->members.count) continue;
    uint32_t parts = 0;
    FOR_EACH (const TdbSubRegister, sub, model->registers.items[holder->members.items[0]].subs) {
      const SubIndex *index = &model->sub_indices.items[sub->index];
      parts +=
          index->bits == part_bits && index->offset % part_bits == 0 && index->offset < whole_bits;
    }
    if (parts * part_bits >= whole_bits) return true;
  }
  return false;
}

const Pattern *plain_form(const ComplexPattern *complex) {
  FOR_EACH (const Pattern *const, form, complex->forms) {
    const PatternNode *root = node_at(&(*form)->tree, ROOT_NODE);
    if ((*form)->tree.tests.count) continue;
    if (root->kind == NODE_VALUE) return *form;
    if (root->kind == NODE_COMPLEX && plain_form(root->complex)) return plain_form(root->complex);
  }
  return NULL;
}

const RegisterClass *class_of_leaf(const PatternNode *node) {
  const Pattern *plain = node->kind == NODE_COMPLEX ? plain_form(node->complex) : NULL;
  return plain ? node_at(&plain->tree, ROOT_NODE)->reg_class : node->reg_class;
}

static void cover_operand(const Model *model, Coverage *coverage, const PatternNode *node) {
  const RegisterClass *reg_class = class_of_leaf(node);
  bool has_one_bank =
      reg_class && reg_class->bank && banks_of_class(model, reg_class) == 1U << reg_class->bank->id;
  coverage->types[coverage->operand_count++] = node->type;
  coverage->needs_uniform |= has_one_bank && reg_class->bank->kind == TDB_BANK_UNIFORM;
  if (node->conditions) coverage->conditions = node->conditions;
}

static void add_coverage(Model *model, const Pattern *pattern) {
  const SourceTree *tree = &pattern->tree;
  const PatternNode *root = node_at(tree, ROOT_NODE);
  if (root->intrinsic) return;
  Coverage coverage = {pattern, root->opcode, .conditions = UINT32_MAX};
  FOR_EACH (const SourceResult, result, tree->results)
    cover_operand(model, &coverage, node_at(tree, result->node));
  for (unsigned i = 0; i < root->child_count; i++) {
    const PatternNode *child = node_at(tree, root->children[i]);
    if (child->kind == NODE_OPERATION || (child->complex && !plain_form(child->complex))) return;
    if (child->flag && !can_set_flag(model, child->flag)) return;
    cover_operand(model, &coverage, child);
  }
  FOR_EACH (const PatternTest, test, tree->tests)
    if (test->kind == TEST_SAME) return;
  coverage.guard = tree_guard(model, tree);
  PUSH(model->arena, model->patterns->coverage, coverage);
}

void find_coverage(Model *model) {
  for (unsigned opcode = 0; opcode < TDB_FIRST_TARGET_OPCODE; opcode++)
    FOR_EACH (const Pattern *const, pattern, model->patterns->by_root[opcode])
      add_coverage(model, *pattern);
}

// One pattern within another

typedef struct Overlay {
  Model *model;
  const SourceTree *general, *special;
  NodeId counterparts[MAX_NODES]; // in the special tree, by node of the general one
} Overlay;

static bool takes_type_of(const PatternNode *general, const PatternNode *special) {
  if (!general->type || !special->type) return general->type == special->type;
  if (general->takes_any_lanes)
    return special->type->lanes && general->type->bits == special->type->bits;
  return general->type->held == special->type->held && !special->takes_any_lanes;
}

static bool lies_over(Overlay *overlay, NodeId general_id, NodeId special_id) {
  const PatternNode *general = node_at(overlay->general, general_id);
  const PatternNode *special = node_at(overlay->special, special_id);
  overlay->counterparts[general_id] = special_id;
  if (general->kind == NODE_FIELD) return !(special->conditions & ~general->conditions);
  if (!takes_type_of(general, special)) return false;
  if (general->kind != special->kind || general->complex != special->complex ||
      general->opcode != special->opcode || general->overload != special->overload ||
      general->flag != special->flag || general->result_flag != special->result_flag ||
      banks_of_class(overlay->model, special->reg_class) &
          ~banks_of_class(overlay->model, general->reg_class))
    return false;
  for (unsigned i = 0; i < general->child_count; i++)
    if (!lies_over(overlay, general->children[i], special->children[i])) return false;
  return !general->next_result || lies_over(overlay, general->next_result, special->next_result);
}

static bool has_test(const Model *model, const SourceTree *tree, TdbExprId expression,
                     NodeId node) {
  bool is_about_memory = expr_inputs(model, expression).facts & MEMORY_FACTS;
  FOR_EACH (const PatternTest, test, tree->tests)
    if (test->expression == expression && (!is_about_memory || test->node == node)) return true;
  return false;
}

bool has_shape_of(Model *model, const Pattern *general, const Pattern *special,
                  TdbExprId *untested) {
  Overlay overlay = {.model = model, .general = &general->tree, .special = &special->tree};
  if (general->tree.nodes.count != special->tree.nodes.count ||
      general->tree.root_count != special->tree.root_count)
    return false;
  for (NodeId root = 0; root < general->tree.root_count; root++)
    if (!lies_over(&overlay, root, root)) return false;
  // Trees of one shape have the same slots.
  *untested = EXPR_TRUE;
  FOR_EACH (const PatternTest, test, general->tree.tests)
    if (!has_test(model, &special->tree, test->expression, overlay.counterparts[test->node]))
      *untested = both_expr(model, *untested, test->expression);
  return true;
}

bool takes_all_of(Model *model, const Pattern *general, const Pattern *special) {
  uint32_t mark = expression_count(model);
  TdbExprId untested;
  bool takes_all = has_shape_of(model, general, special, &untested) && untested == EXPR_TRUE;
  forget_expressions(model, mark);
  return takes_all;
}

bool matches_the_same(Model *model, const Pattern *a, const Pattern *b) {
  return takes_all_of(model, a, b) && takes_all_of(model, b, a);
}

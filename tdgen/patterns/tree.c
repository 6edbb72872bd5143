// Gives a typed source tree its slots, and compiles its tests over them.
#include <inttypes.h>

#include "support/bits.h"
#include "tdgen/model/model.h"
#include "tdgen/patterns/lane_orders.h"
#include "tdgen/patterns/patterns.h"

const NodeName *find_node_name(NodeNames names, const char *name) {
  FOR_EACH (const NodeName, entry, names)
    if (!strcmp(entry->name, name)) return entry;
  return NULL;
}

TdbInstrFlags node_flags(const PatternNode *node) {
  return node->intrinsic ? node->intrinsic->flags : common_instrs[node->opcode].flags;
}

unsigned node_result_count(const PatternNode *node) {
  return node->intrinsic ? node->intrinsic->result_count : common_instrs[node->opcode].result_count;
}

NodeId operand_node(const SourceTree *tree, NodeId operation, unsigned index) {
  const PatternNode *node = node_at(tree, operation);
  unsigned results = node_result_count(node);
  if (index >= results) return node->children[index - results];
  for (; index; index--) operation = node_at(tree, operation)->next_result;
  return operation;
}

unsigned constant_bits(const SourceTree *tree, const PatternNode *field) {
  const PatternNode *parent = node_at(tree, field->parent);
  return is_leaf_operation(parent) && parent->type ? lane_bits_of(parent->type)
                                                   : field->immediate_bits;
}

static void append_subtree(const SourceTree *tree, NodeId id, NodeOrder *order) {
  order->items[order->count++] = id;
  for (unsigned i = 0; i < node_at(tree, id)->child_count; i++)
    append_subtree(tree, node_at(tree, id)->children[i], order);
}

NodeOrder nodes_in_order(const SourceTree *tree) {
  NodeOrder order = {0};
  for (NodeId root = 0; root < tree->root_count; root++) append_subtree(tree, root, &order);
  return order;
}

SourceTree copy_tree(const Model *model, const SourceTree *tree) {
  SourceTree copy = *tree;
  copy.nodes.count = copy.nodes.capacity = copy.tests.count = copy.tests.capacity = 0;
  FOR_EACH (const PatternNode, node, tree->nodes) PUSH(model->arena, copy.nodes, *node);
  FOR_EACH (const PatternTest, test, tree->tests) PUSH(model->arena, copy.tests, *test);
  return copy;
}

// Gives the next free slot.
static unsigned number_results(const SourceTree *tree, PatternNode *root, unsigned slot) {
  root->slot = (uint8_t)slot;
  if (root->kind == NODE_OPERATION && !node_result_count(root)) return slot;
  for (NodeId id = root->next_result; id; id = node_at(tree, id)->next_result)
    node_at(tree, id)->slot = (uint8_t)++slot;
  return slot + 1;
}

// What ComplexPatterns bind comes last, so that it does not move the slots of shared prefixes.
bool number_slots(const Model *model, SourceTree *tree) {
  unsigned count = 0;
  NodeOrder order = nodes_in_order(tree);
  for (uint32_t i = 0; i < order.count; i++) {
    PatternNode *node = node_at(tree, order.items[i]);
    if (is_root(tree, order.items[i])) count = number_results(tree, node, count);
    node->first_inner_slot = (uint8_t)count;
    for (unsigned j = 0; j < node->child_count; j++)
      node_at(tree, node->children[j])->slot = (uint8_t)count++;
  }
  for (uint32_t i = 0; i < order.count; i++) {
    PatternNode *node = node_at(tree, order.items[i]);
    if (node->kind != NODE_COMPLEX) continue;
    node->first_inner_slot = (uint8_t)count;
    count += node->complex->operand_count;
  }
  tree->slot_count = (uint8_t)count;
  return fits_table(model, count, TDB_MAX_SLOTS, "operands in this source", tree->owner);
}

// A constant is kept sign-extended, but an unsigned range means its bits.
static TdbExprId number_in(Model *model, const SourceTree *tree, const PatternNode *field) {
  TdbExprId number = operand_expr(model, field->slot);
  if (field->order)
    return operator_expr(model, TDB_EXPR_SUB, number,
                         constant_expr(model, first_number_of(field->order)));
  const OperandType *range = field->range;
  if (!range || !range->bits || range->is_signed) return number;
  unsigned width = constant_bits(tree, field);
  if (!width || width >= 64 || range->bits >= 64 ||
      (((uint64_t)1 << range->bits) - 1) * range->scale < (uint64_t)1 << (width - 1))
    return number;
  return operator_expr(model, TDB_EXPR_AND, number,
                       constant_expr(model, (int64_t)zero_extend(UINT64_MAX, width)));
}

static TdbExprId scaled_down(Model *model, TdbExprId number, unsigned scale) {
  if (scale & (scale - 1))
    return operator_expr(model, TDB_EXPR_SDIV, number, constant_expr(model, scale));
  if (scale == 1) return number;
  return operator_expr(model, TDB_EXPR_SRA, number, constant_expr(model, __builtin_ctz(scale)));
}

static TdbExprId range_test(Model *model, const SourceTree *tree, const PatternNode *field,
                            const OperandType *range) {
  TdbExprId number = number_in(model, tree, field);
  TdbExprId held = scaled_down(model, number, range->scale);
  TdbExprId fits = operand_accepts(model, range, held);
  if (range->scale == 1) return fits;
  TdbExprId whole = operator_expr(model, TDB_EXPR_MUL, held, constant_expr(model, range->scale));
  return both_expr(model, operator_expr(model, TDB_EXPR_EQ, whole, number), fits);
}

Scope scope_of_nodes(Model *model, const SourceTree *tree, NodeNames names) {
  Scope scope = {.owner = tree->owner};
  FOR_EACH (const NodeName, entry, names) {
    const PatternNode *node = node_at(tree, entry->node);
    if (node->kind == NODE_COMPLEX && entry->part == WHOLE_NODE) {
      bind_sources(model, &scope, entry->name, NULL, 0);
      for (unsigned i = 0; i < node->complex->operand_count; i++)
        PUSH(model->arena, LAST(scope.entries).sources,
             (TdbSource){.kind = TDB_FROM_BOUND, .index = (uint16_t)(node->first_inner_slot + i)});
    } else if (node->kind == NODE_COMPLEX) {
      bind_operand(model, &scope, entry->name, node->first_inner_slot + (unsigned)entry->part);
    } else {
      TdbExprId held =
          scaled_down(model, number_in(model, tree, node), node->range ? node->range->scale : 1);
      if (held == operand_expr(model, node->slot))
        bind_operand(model, &scope, entry->name, node->slot);
      else
        bind_expression(model, &scope, entry->name, held);
    }
  }
  return scope;
}

// In a guard, the name of a ComplexPattern is the value that it matches.
static TdbExprId guard_test(Model *model, const SourceTree *tree, const PatternTest *test) {
  NodeNames plain = {0};
  FOR_EACH (const NodeName, entry, test->names)
    if (node_at(tree, entry->node)->kind != NODE_COMPLEX) PUSH(model->arena, plain, *entry);
  Scope scope = scope_of_nodes(model, tree, plain);
  FOR_EACH (const NodeName, entry, test->names) {
    const PatternNode *node = node_at(tree, entry->node);
    if (node->kind == NODE_COMPLEX && entry->part == WHOLE_NODE)
      bind_operand(model, &scope, entry->name, node->slot);
  }
  return compile_guard(model, &scope, record_field(test->record, "Guard"));
}

static TdbExprId number_test(Model *model, const SourceTree *tree, PatternTest *test) {
  const PatternNode *field = node_at(tree, test->node);
  const ValueType *type = field->immediate_bits ? NULL : node_at(tree, field->parent)->type;
  unsigned bits = constant_bits(tree, field);
  if (bits) {
    int64_t kept = sign_extend((uint64_t)test->number, bits);
    if (kept != test->number && zero_extend((uint64_t)test->number, bits) != (uint64_t)test->number)
      error_at(model, tree->owner,
               "%" PRId64 " is matched as an %s, and does not fit one [pattern-type]", test->number,
               type ? type->name : format_string(model->arena, "i%u", bits));
    test->number = kept;
  }
  TdbExprId operand =
      field->order ? number_in(model, tree, field) : operand_expr(model, field->slot);
  return operator_expr(model, TDB_EXPR_EQ, operand, constant_expr(model, test->number));
}

static TdbExprId compile_test(Model *model, const SourceTree *tree, PatternTest *test) {
  const PatternNode *node = node_at(tree, test->node);
  Scope scope = {.owner = tree->owner};
  switch (test->kind) {
  case TEST_NUMBER: return number_test(model, tree, test);
  case TEST_RANGE: return range_test(model, tree, node, operand_type_of(model, test->record));
  case TEST_LEAF:
    return compile_application(model, tree->owner, test->record, number_in(model, tree, node));
  case TEST_ORDER: {
    TdbExprId x = number_in(model, tree, node);
    return operator_expr(model, TDB_EXPR_ULT, x, constant_expr(model, node->order->choice_count));
  }
  case TEST_PREDICATE:
    if (node->kind == NODE_FIELD) bind_operand(model, &scope, "x", node->slot);
    return compile_expression(model, &scope, record_value(test->record));
  case TEST_GUARD: return guard_test(model, tree, test);
  case TEST_SAME: break;
  }
  unsigned one = node->slot, other = node_at(tree, test->other)->slot;
  TdbExprId first = operand_expr(model, one < other ? one : other);
  return operator_expr(model, TDB_EXPR_EQ, first, operand_expr(model, one < other ? other : one));
}

bool finish_tree(Model *model, SourceTree *tree) {
  uint32_t errors_before = model->diagnostics->error_count;
  if (!number_slots(model, tree)) return false;
  // A test that always holds, such as a default guard, must not make a pattern look conditional.
  uint32_t kept = 0;
  FOR_EACH (PatternTest, test, tree->tests) {
    test->expression = compile_test(model, tree, test);
    if (test->kind != TEST_GUARD || test->expression != EXPR_TRUE)
      tree->tests.items[kept++] = *test;
  }
  tree->tests.count = kept;
  return model->diagnostics->error_count == errors_before;
}

TdbExprId possible_values(Model *model, const SourceTree *tree, const PatternNode *field) {
  TdbExprId number = operand_expr(model, field->slot);
  if (field->field == FIELD_CONDITION) return among_expr(model, number, field->conditions);
  unsigned bits = constant_bits(tree, field);
  return bits ? fits_signed_expr(model, number, bits) : EXPR_TRUE;
}

TdbExprId tree_guard(Model *model, const SourceTree *tree) {
  TdbExprId all = EXPR_TRUE;
  FOR_EACH (const PatternTest, test, tree->tests) all = both_expr(model, all, test->expression);
  return all;
}

// A pattern gives a rule if its source is one operation, whose inputs are any values, constants or
// splats:
//
//   (add v4i32:$a, v4i32:$b)                 add of <4 x s32>
//   (shl v4i32:$a, uimm5:$n)                 shl of <4 x s32>, by a constant below 32
//   (and V128:$a, V128:$b)                   and of <16 x s8>, <8 x s16>, <4 x s32> and <2 x s64>
//   (add (mul v4i32:$a, v4i32:$b), $c)       none
//
// No routes are chosen here, as they are for scalars. Most vector instructions need features, so a
// route for the baseline would seldom be the best.
#include "tdgen/legality/vectors.h"

#include "tdgen/legality/legality.h"
#include "tdgen/model/model.h"
#include "tdgen/patterns/lane_orders.h"
#include "tdgen/patterns/patterns.h"

enum { NARROWEST_LANE = 8, WIDEST_LANE = 64 };

static bool tests_only_features(const Model *model, const PatternTest *test) {
  ExprInputs inputs = expr_inputs(model, test->expression);
  return !inputs.operands && !inputs.facts;
}

static TdbExprId tests_of(Model *model, const SourceTree *tree, bool of_features) {
  TdbExprId all = EXPR_TRUE;
  FOR_EACH (const PatternTest, test, tree->tests)
    if (tests_only_features(model, test) == of_features)
      all = both_expr(model, all, test->expression);
  return all;
}

// Sizes

static void note_size(Model *model, VectorModel *vectors, const Pattern *pattern,
                      const PatternNode *node) {
  if (!is_vector_type(node->type) || !node->reg_class || !node->reg_class->bank) return;
  TdbExprId features = tests_of(model, &pattern->tree, true);
  uint32_t place = 0;
  while (place < vectors->sizes.count && vectors->sizes.items[place].row.bits < node->type->bits)
    place++;
  if (place < vectors->sizes.count && vectors->sizes.items[place].row.bits == node->type->bits) {
    TdbExprId *known = &vectors->sizes.items[place].row.features;
    if (*known != features) *known = either_expr(model, *known, features);
    return;
  }
  VectorSize size = {{(uint16_t)node->type->bits, node->reg_class->bank->id, features}, pattern};
  PUSH(model->arena, vectors->sizes, size);
  for (uint32_t i = vectors->sizes.count - 1; i > place; i--)
    vectors->sizes.items[i] = vectors->sizes.items[i - 1];
  vectors->sizes.items[place] = size;
}

// Rules

static bool takes_any_value(const PatternNode *node) {
  return node->kind == NODE_VALUE || (node->kind == NODE_COMPLEX && class_of_leaf(node));
}

// False if the pattern asks more of an input than a rule can say.
static bool read_inputs(Model *model, const SourceTree *tree, TdbVectorRule *rule) {
  const PatternNode *root = node_at(tree, ROOT_NODE);
  TdbExprId *operands = NEW_ARRAY(model->arena, TdbExprId, tree->slot_count);
  for (unsigned slot = 0; slot < tree->slot_count; slot++)
    operands[slot] = operand_expr(model, slot);
  for (unsigned i = 0; i < root->child_count; i++) {
    const PatternNode *child = node_at(tree, root->children[i]);
    if (child->kind == NODE_FIELD) {
      if (child->order) rule->order = (uint16_t)child->order->id;
      if (child->conditions) rule->conditions = child->conditions;
    } else if (child->kind != NODE_OPERATION) {
      if (!takes_any_value(child)) return false;
    } else if (child->opcode == TDB_G_CONSTANT) {
      rule->constants |= 1U << child->slot;
      operands[node_at(tree, child->children[0])->slot] = operand_expr(model, child->slot);
    } else if (child->opcode == TDB_G_SPLAT_VECTOR &&
               takes_any_value(node_at(tree, child->children[0]))) {
      rule->splats |= 1U << child->slot;
    } else {
      return false;
    }
  }
  FOR_EACH (const PatternTest, test, tree->tests)
    if (test->kind == TEST_SAME) return false;
  rule->features = tests_of(model, tree, true);
  rule->guard =
      substitute_operands(model, tests_of(model, tree, false), operands, tree->slot_count);
  return true;
}

// Where the node takes any lanes, `lane_bits` chooses them.
static TdbTypeId type_for(Model *model, const PatternNode *node, unsigned lane_bits) {
  if (!node || !is_vector_type(node->type)) return TDB_NO_TYPE;
  if (!node->takes_any_lanes) return node->type->held;
  return id_of_type(&model->types, with_lanes(scalar(lane_bits), node->type->bits / lane_bits));
}

static void add_rules(Model *model, VectorModel *vectors, const Pattern *pattern) {
  const SourceTree *tree = &pattern->tree;
  const PatternNode *root = node_at(tree, ROOT_NODE);
  const PatternNode *input = root->child_count ? node_at(tree, root->children[0]) : NULL;
  const PatternNode *first = root->opcode == TDB_G_STORE ? input : root;
  bool has_vector = is_vector_type(first->type) || (input && is_vector_type(input->type));
  int cost = pattern->instruction_count;
  TdbVectorRule rule = {root->opcode, .conditions = UINT32_MAX,
                        .cost = (uint8_t)(cost < 1 ? 1 : cost)};
  if (!has_vector || root->intrinsic || signature_of(root->opcode)->result_count > 1 ||
      !read_inputs(model, tree, &rule))
    return;
  unsigned widest = first->takes_any_lanes ? WIDEST_LANE : NARROWEST_LANE;
  for (unsigned bits = NARROWEST_LANE; bits <= widest; bits *= 2) {
    rule.result = type_for(model, first, bits);
    rule.input = type_for(model, input, bits);
    PUSH(model->arena, vectors->rules, (VectorRule){rule, pattern});
  }
}

// Lowerings

static bool works_on_lanes(TdbOpcode opcode) {
  return has_property(opcode, OPERATION_PURE) && !has_property(opcode, OPERATION_LEAF) &&
         opcode != TDB_G_EXTRACT && opcode != TDB_G_MERGE_VALUES;
}

static bool serves_lanes(const Lowering *lowering) {
  if (lowering->remedy != TDB_REMEDY_LOWER || !works_on_lanes(lowering->opcode) ||
      lowering->min_width > WIDEST_LANE || lowering->result_bits > WIDEST_LANE ||
      lowering->input_bits > WIDEST_LANE)
    return false;
  // The engine resizes lanes by itself.
  if (has_property(lowering->opcode, OPERATION_RESIZES_INTEGER) || lowering->opcode == TDB_G_SELECT)
    return false;
  FOR_EACH (const TdbLoweringNode, node, lowering->nodes)
    if (node->kind == TDB_NODE_CALL ||
        (node->kind == TDB_NODE_OPERATION && !works_on_lanes(node->opcode)))
      return false;
  return true;
}

VectorModel read_vector_rules(Model *model) {
  VectorModel vectors = {0};
  for (unsigned opcode = 0; opcode < TDB_FIRST_TARGET_OPCODE; opcode++)
    FOR_EACH (const Pattern *const, pattern, model->patterns->by_root[opcode]) {
      add_rules(model, &vectors, *pattern);
      // To load and store a vector is no reason to keep it in a register.
      if (opcode == TDB_G_LOAD || opcode == TDB_G_STORE || opcode == TDB_COPY) continue;
      FOR_EACH (const PatternNode, node, (*pattern)->tree.nodes)
        note_size(model, &vectors, *pattern, node);
    }
  if (!vectors.sizes.count) return (VectorModel){0};
  FOR_EACH (const Lowering, lowering, model->legality->set.lowerings)
    if (serves_lanes(lowering)) PUSH(model->arena, vectors.lowerings, lowering);
  return vectors;
}

TdbExprId where_class_is_used(const Model *model, const RegisterClass *reg_class) {
  if (!reg_class || !model->legality) return EXPR_TRUE;
  FOR_EACH (const ValueType *const, type, reg_class->types)
    if (!is_vector_type(*type)) return EXPR_TRUE;
  FOR_EACH (const VectorSize, size, model->legality->vectors.sizes)
    if (size->row.bits == reg_class->bits) return size->row.features;
  return EXPR_TRUE;
}

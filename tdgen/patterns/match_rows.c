#include "tdgen/patterns/match_rows.h"

#include "tdgen/model/model.h"
#include "tdgen/patterns/flags.h"
#include "tdgen/patterns/lane_orders.h"

bool is_same_question(TdbMatchRow a, TdbMatchRow b) {
  return a.op == b.op && a.slot == b.slot && a.inner == b.inner && a.operand == b.operand &&
         a.value == b.value && a.extent == b.extent;
}

typedef struct RowList {
  const Model *model;
  const SourceTree *tree;
  MatchRows rows;
  bool is_type_known[MAX_NODES]; // by type leader
  bool is_filled[MAX_NODES];
} RowList;

static void ask(RowList *list, TdbMatchRow row, const char *words) {
  PUSH(list->model->arena, list->rows, (MatchRow){.row = row, .words = words});
}

static void ask_type(RowList *list, const PatternNode *node) {
  if (!node->type || node->is_type_fixed || list->is_type_known[node->type_leader]) return;
  list->is_type_known[node->type_leader] = true;
  if (node->takes_any_lanes)
    ask(list, (TdbMatchRow){TDB_MATCH_VECTOR, node->slot, .value = (int32_t)node->type->bits},
        NULL);
  else
    ask(list, (TdbMatchRow){TDB_MATCH_TYPE, node->slot, .value = (int32_t)node->type->held}, NULL);
}

static void ask_bank(RowList *list, const PatternNode *node) {
  TdbBankSet banks = banks_of_class(list->model, node->reg_class);
  if (banks != ANY_BANK)
    ask(list, (TdbMatchRow){TDB_MATCH_BANK, node->slot, .operand = banks}, NULL);
}

// Most ranges need no expression.
static bool is_plain_range(const SourceTree *tree, const PatternNode *field,
                           const OperandType *range, TdbMatchRow *row) {
  if (field->order || range->test || !range->bits || range->scale & (range->scale - 1))
    return false;
  unsigned shift = (unsigned)__builtin_ctz(range->scale), width = range->bits + shift;
  unsigned kept = constant_bits(tree, field);
  if (width > 32 || (!range->is_signed && kept && width >= kept)) return false;
  *row = (TdbMatchRow){TDB_MATCH_RANGE, field->slot, (uint8_t)shift,
                       .value = range->is_signed ? (int32_t)-((int64_t)1 << (width - 1)) : 0,
                       .extent = (uint32_t)(((uint64_t)1 << width) - 1)};
  return true;
}

static void ask_number(RowList *list, const PatternTest *test) {
  const Model *model = list->model;
  const PatternNode *field = node_at(list->tree, test->node);
  TdbMatchRow row = {TDB_MATCH_LEAF, field->slot, .operand = test->expression};
  if (test->kind == TEST_ORDER) {
    ask(list,
        (TdbMatchRow){TDB_MATCH_RANGE, field->slot, .value = first_number_of(field->order),
                      .extent = field->order->choice_count - 1},
        record_name(field->order->record));
  } else if (test->kind == TEST_NUMBER && !field->order && test->number == (int32_t)test->number) {
    ask(list, (TdbMatchRow){TDB_MATCH_NUMBER, field->slot, .value = (int32_t)test->number}, NULL);
  } else if (test->kind == TEST_NUMBER) {
    ask(list, row, expr_to_string(model, NULL, expr_at(model, test->expression).b));
  } else if (test->expression != EXPR_TRUE) {
    if (test->kind == TEST_RANGE)
      is_plain_range(list->tree, field, operand_type_of(model, test->record), &row);
    ask(list, row, source_text(model, record_value(test->record), NULL));
  }
}

static bool is_number_test(const PatternTest *test) {
  return test->kind == TEST_NUMBER || test->kind == TEST_RANGE || test->kind == TEST_LEAF ||
         test->kind == TEST_ORDER;
}

static void ask_field(RowList *list, NodeId id) {
  const PatternNode *field = node_at(list->tree, id);
  if (field->field == FIELD_CONDITION && field->conditions != INTEGER_CONDITIONS &&
      field->conditions != FLOAT_CONDITIONS)
    ask(list, (TdbMatchRow){TDB_MATCH_CONDITION, field->slot, .value = (int32_t)field->conditions},
        field->text);
  FOR_EACH (const PatternTest, test, list->tree->tests)
    if (test->node == id && is_number_test(test)) ask_number(list, test);
}

static const PatternNode *first_access(const RowList *list, NodeId id) {
  const PatternNode *node = node_at(list->tree, id);
  if (node->kind != NODE_OPERATION) return NULL;
  if (node_flags(node) & ACCESS_FLAGS) return node;
  for (unsigned i = 0; i < node->child_count; i++)
    if (first_access(list, node->children[i])) return first_access(list, node->children[i]);
  return NULL;
}

static void ask_guard(RowList *list, const PatternTest *test) {
  const Model *model = list->model;
  TdbMatchRow row = {TDB_MATCH_GUARD, .operand = test->expression};
  FOR_EACH (const PatternNode, node, list->tree->nodes)
    if (node->kind == NODE_FIELD && node->field == FIELD_NUMBER && node->slot < 32)
      row.extent |= (uint32_t)expr_inputs(model, test->expression).values & 1U << node->slot;
  const PatternNode *access = first_access(list, test->node);
  bool is_about_memory = expr_inputs(model, test->expression).facts & MEMORY_FACTS;
  NodeId id = access ? (NodeId)(access - list->tree->nodes.items) : ROOT_NODE;
  if (is_about_memory && id != ROOT_NODE && is_root(list->tree, id)) {
    row.inner = (uint8_t)(TDB_OF_FIRST_PARTNER + id - 1);
  } else if (is_about_memory && access && access->type) {
    row.slot = access->slot;
    row.inner = TDB_OF_SLOT;
  }
  // Each root of a `together` has its pattern's tests.
  FOR_EACH (const MatchRow, earlier, list->rows)
    if (has_partners(list->tree) && is_same_question(earlier->row, row)) return;
  const char *words = "the test that a repeated name is one value";
  if (test->kind == TEST_PREDICATE)
    words = record_is_anonymous(test->record)
                ? source_text(model, record_field(test->record, "Test"), NULL)
                : record_name(test->record);
  if (test->kind == TEST_GUARD)
    words = format_string(model->arena, "the guard %s",
                          source_text(model, record_field(test->record, "Guard"), NULL));
  ask(list, row, words);
}

// Results and flags

static void ask_results(RowList *list, NodeId root) {
  bool may_be_flag = list->model->patterns->given_flags[node_at(list->tree, root)->opcode] &&
                     !has_partners(list->tree);
  FOR_EACH (const SourceResult, result, list->tree->results) {
    const PatternNode *node = node_at(list->tree, result->node);
    const Flag *flag = node->result_flag;
    if (node->parent != root) continue;
    if (!node_at(list->tree, root)->intrinsic) ask_type(list, node);
    ask_bank(list, node);
    if (may_be_flag)
      ask(list, (TdbMatchRow){TDB_MATCH_GIVEN_IN, node->slot, .operand = flag ? flag->id : 0},
          flag ? flag->name : "a register");
  }
}

static void ask_flag(RowList *list, const PatternNode *leaf) {
  ask(list,
      (TdbMatchRow){TDB_MATCH_FLAG, leaf->slot, can_set_flag(list->model, leaf->flag),
                    .operand = leaf->flag->id},
      leaf->flag->name);
}

// Several roots

static NodeId root_above(const SourceTree *tree, NodeId id) {
  return is_root(tree, id) ? id : root_above(tree, node_at(tree, id)->parent);
}

// The nodes of a repeated name that has a value in a register all lead back to its first.
static NodeId first_of_name(const SourceTree *tree, NodeId id) {
  FOR_EACH (const PatternTest, test, tree->tests)
    if (test->kind == TEST_SAME && test->node == id) return test->other;
  return id;
}

// A value that the partner shares with ROOT_NODE. If that has one use, no search is needed.
static const PatternNode *shared_value(const SourceTree *tree, NodeId partner) {
  for (NodeId own = 0; own < tree->nodes.count; own++)
    for (NodeId other = 0; other < tree->nodes.count; other++)
      if (node_at(tree, own)->kind == NODE_VALUE && root_above(tree, own) == ROOT_NODE &&
          root_above(tree, other) == partner &&
          first_of_name(tree, own) == first_of_name(tree, other))
        return node_at(tree, own);
  return NULL;
}

// Where ROOT_NODE's tree names the partner's result; or null.
static const PatternNode *use_of_result(const SourceTree *tree, NodeId partner) {
  FOR_EACH (const SourceResult, result, tree->results) {
    const NodeName *use =
        result->node == partner && result->name ? find_node_name(tree->names, result->name) : NULL;
    if (use && root_above(tree, use->node) == ROOT_NODE && use->node != ROOT_NODE &&
        node_at(tree, use->node)->opcode == node_at(tree, partner)->opcode)
      return node_at(tree, use->node);
  }
  return NULL;
}

static void ask_partner(RowList *list, NodeId id) {
  const PatternNode *partner = node_at(list->tree, id), *kin = use_of_result(list->tree, id);
  TdbKinship kinship = kin ? TDB_DEFINES_IT : TDB_READS_IT;
  if (!kin) kin = shared_value(list->tree, id);
  ask(list,
      (TdbMatchRow){TDB_MATCH_PARTNER, kin ? kin->slot : 0, partner->slot,
                    .operand = partner->opcode, .value = (int32_t)id - 1,
                    .extent = kin ? kinship : TDB_UNRELATED},
      record_name(partner->record));
}

// Once the node's slot is filled. Most candidates for a partner fail here, so it comes early.
static void ask_same(RowList *list, NodeId id) {
  const SourceTree *tree = list->tree;
  list->is_filled[id] = true;
  FOR_EACH (const PatternTest, test, tree->tests) {
    NodeId other = test->node == id ? test->other : test->node;
    if (test->kind != TEST_SAME || (test->node != id && test->other != id) ||
        !list->is_filled[other])
      continue;
    const PatternNode *first = node_at(tree, test->other);
    ask(list,
        (TdbMatchRow){TDB_MATCH_SAME, node_at(tree, other)->slot, .inner = node_at(tree, id)->slot},
        first->text ? first->text : node_at(tree, first->parent)->text);
  }
}

static void ask_join(RowList *list, const Pattern *pattern) {
  TdbMatchRow row = {TDB_MATCH_JOIN, .operand = (uint16_t)pattern->id,
                     .value = list->tree->root_count - 1};
  uint64_t values = values_read_by(list->model, pattern);
  FOR_EACH (const Step, step, recipe_of(list->model, pattern)->steps) {
    const Instruction *instruction = instruction_at(list->model, step->opcode);
    for (uint32_t i = 0; instruction && i < instruction->slots.count; i++) {
      TdbSource source = step->sources.items[i];
      if (instruction->slots.items[i].tied_to == NOT_TIED || source.kind != TDB_FROM_BOUND ||
          !(values >> source.index & 1))
        continue;
      row.slot = (uint8_t)source.index;
      row.extent = 1;
    }
  }
  ask(list, row, NULL);
}

// A pattern

static void ask_shape(RowList *list, NodeId id, bool is_form) {
  const PatternNode *node = node_at(list->tree, id);
  if (node->kind == NODE_FIELD) ask_field(list, id);
  if (node->kind != NODE_OPERATION) return;
  bool is_given = is_root(list->tree, id) && !is_form;
  if (!is_given)
    ask(list,
        (TdbMatchRow){TDB_MATCH_OPERATION, node->slot, node->first_inner_slot,
                      .operand = node->opcode, .value = node->overload ? node->overload->id : 0},
        record_name(node->record));
  for (unsigned i = 0; i < node->child_count && has_partners(list->tree); i++)
    ask_same(list, node->children[i]);
  // An overload has fixed types.
  for (unsigned i = 0; i < node->child_count && !node->intrinsic; i++)
    ask_type(list, node_at(list->tree, node->children[i]));
  if (is_given) ask_results(list, id);
  for (unsigned i = 0; i < node->child_count; i++) ask_shape(list, node->children[i], is_form);
}

// The shape comes first, so that patterns share it. What takes time comes last.
MatchRows rows_of(const Model *model, const Pattern *pattern) {
  const SourceTree *tree = &pattern->tree;
  RowList list = {.model = model, .tree = tree};
  bool is_form = record_is_a(pattern->record, "Form");
  list.is_type_known[node_at(tree, ROOT_NODE)->type_leader] =
      is_form || node_at(tree, ROOT_NODE)->intrinsic;
  for (NodeId root = 0; root < tree->root_count; root++) {
    if (root == ROOT_NODE)
      ask_type(&list, node_at(tree, root));
    else
      ask_partner(&list, root);
    if (has_partners(tree)) ask_same(&list, root);
    ask_shape(&list, root, is_form);
  }
  NodeOrder order = nodes_in_order(tree);
  FOR_EACH (const NodeId, id, order)
    if (node_at(tree, *id)->kind == NODE_VALUE) ask_bank(&list, node_at(tree, *id));
  FOR_EACH (const PatternTest, test, tree->tests)
    if (!is_number_test(test) && test->expression != EXPR_TRUE &&
        (test->kind != TEST_SAME || !has_partners(tree)))
      ask_guard(&list, test);
  FOR_EACH (const NodeId, id, order) {
    const PatternNode *node = node_at(tree, *id);
    if (node->kind == NODE_FLAG) ask_flag(&list, node);
    if (node->kind == NODE_COMPLEX)
      ask(&list,
          (TdbMatchRow){TDB_MATCH_COMPLEX, node->slot, node->first_inner_slot,
                        .operand = (uint16_t)node->complex->id},
          NULL);
  }
  if (has_partners(tree)) ask_join(&list, pattern);
  ask(&list, (TdbMatchRow){TDB_MATCH_ACCEPT, .operand = (uint16_t)pattern->id}, NULL);
  return list.rows;
}

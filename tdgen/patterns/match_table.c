// Each pattern becomes a list of questions. The lists of one root operation, the best first, are
// merged into a tree where they start alike, and that is laid out in rows. A row that passes leads
// to the next. For ADDI (add R:$a, uimm8:$n), ADDL (add R:$a, imm:$n) and ADD (add R:$a, R:$b):
//
//   row                                              otherwise
//   1   slot 0, the result, has 32 bits              no match
//   2    slot 0 is in R's bank                       no match
//   3     slot 2 is a constant: put it in slot 3     9
//   4      slot 3 is from 0 to 255                   7
//   5       slot 1 is in R's bank                    7
//   6        accept ADDI
//   7      slot 1 is in R's bank                     9
//   8       accept ADDL
//   9     slot 1 is in R's bank                      no match
//   10     slot 2 is in R's bank                     no match
//   11      accept ADD
//
// So what many patterns ask, as rows 1 to 3 do, is asked once.
#include "tdgen/patterns/match_table.h"

#include "tdgen/model/model.h"
#include "tdgen/patterns/lane_orders.h"
#include "tdgen/patterns/overloads.h"

// One pattern's rows

typedef struct RowList {
  const Model *model;
  const SourceTree *tree;
  ARRAY(MatchRow) rows;
  bool is_type_known[MAX_NODES]; // by type leader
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
  const PatternNode *access = first_access(list, test->node);
  if (access && access->type && expr_inputs(model, test->expression).facts & MEMORY_FACTS) {
    row.slot = access->slot;
    row.inner = 1;
  }
  FOR_EACH (const PatternNode, node, list->tree->nodes)
    if (node->kind == NODE_FIELD && node->field == FIELD_NUMBER && node->slot < 32)
      row.extent |= (uint32_t)expr_inputs(model, test->expression).values & 1U << node->slot;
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

// The shape comes first, so that patterns share it. What takes time comes last.
static RowList rows_of(const Model *model, const Pattern *pattern) {
  const SourceTree *tree = &pattern->tree;
  RowList list = {.model = model, .tree = tree};
  const PatternNode *root = node_at(tree, ROOT_NODE);
  bool is_form = record_is_a(pattern->record, "Form");
  list.is_type_known[root->type_leader] = is_form || root->intrinsic;
  ask_type(&list, root);
  NodeOrder order = nodes_in_order(tree);
  FOR_EACH (const NodeId, id, order) {
    const PatternNode *node = node_at(tree, *id);
    if (node->kind == NODE_FIELD) ask_field(&list, *id);
    if (node->kind != NODE_OPERATION) continue;
    if (*id != ROOT_NODE || is_form)
      ask(&list,
          (TdbMatchRow){TDB_MATCH_OPERATION, node->slot, node->first_inner_slot,
                        .operand = node->opcode, .value = node->overload ? node->overload->id : 0},
          record_name(node->record));
    // An overload has fixed types.
    for (unsigned i = 0; i < node->child_count && !node->intrinsic; i++)
      ask_type(&list, node_at(tree, node->children[i]));
    if (*id == ROOT_NODE && !is_form) ask_bank(&list, root);
  }
  FOR_EACH (const NodeId, id, order)
    if (node_at(tree, *id)->kind == NODE_VALUE) ask_bank(&list, node_at(tree, *id));
  FOR_EACH (const PatternTest, test, tree->tests)
    if (!is_number_test(test) && test->expression != EXPR_TRUE) ask_guard(&list, test);
  FOR_EACH (const NodeId, id, order) {
    const PatternNode *node = node_at(tree, *id);
    if (node->kind == NODE_COMPLEX)
      ask(&list,
          (TdbMatchRow){TDB_MATCH_COMPLEX, node->slot, node->first_inner_slot,
                        .operand = (uint16_t)node->complex->id},
          NULL);
  }
  ask(&list, (TdbMatchRow){TDB_MATCH_ACCEPT, .operand = (uint16_t)pattern->id}, NULL);
  return list;
}

// The tree

typedef struct Decision Decision;
typedef ARRAY(Decision *) Decisions;

struct Decision {
  MatchRow question;
  Decisions then; // tried in order
  uint32_t position;
  // Neighbours that ask one slot for different numbers form a run, which may be long.
  const Decision *first_of_run;
};

typedef struct TreeBuilder {
  Arena *arena;
  ARRAY(Decision *) numbers;
  NameMap number_rows; // from a run and a number to its row of `numbers`, plus 1
} TreeBuilder;

static bool is_same_question(TdbMatchRow a, TdbMatchRow b) {
  return a.op == b.op && a.slot == b.slot && a.inner == b.inner && a.operand == b.operand &&
         a.value == b.value && a.extent == b.extent;
}

static bool excludes(TdbMatchRow a, TdbMatchRow b) {
  if (a.op != b.op || a.slot != b.slot) return false;
  switch (a.op) {
  case TDB_MATCH_OPERATION: return a.operand != b.operand || a.value != b.value;
  case TDB_MATCH_BANK: return !(a.operand & b.operand);
  case TDB_MATCH_TYPE:
  case TDB_MATCH_VECTOR:
  case TDB_MATCH_NUMBER: return a.value != b.value;
  case TDB_MATCH_CONDITION: return !(a.value & b.value);
  default: return false;
  }
}

static Decision *add_branch(Arena *arena, Decisions *branches, MatchRow question) {
  Decision *branch = NEW(arena, Decision);
  *branch = (Decision){.question = question, .first_of_run = branch};
  PUSH(arena, *branches, branch);
  return branch;
}

static uint32_t *number_slot(TreeBuilder *builder, const Decision *first_of_run, int32_t number) {
  const intptr_t words[] = {(intptr_t)first_of_run, number};
  Text key = {arena_copy(builder->arena, words, sizeof words), sizeof words};
  return name_map_slot(builder->arena, &builder->number_rows, key);
}

static Decision *branch_for_number(TreeBuilder *builder, Decisions *branches, MatchRow question) {
  const Decision *last = branches->count ? LAST(*branches) : NULL;
  bool joins_run = last && last->question.row.op == TDB_MATCH_NUMBER &&
                   last->question.row.slot == question.row.slot;
  uint32_t known = joins_run ? *number_slot(builder, last->first_of_run, question.row.value) : 0;
  if (known) return builder->numbers.items[known - 1];
  Decision *branch = add_branch(builder->arena, branches, question);
  if (joins_run) branch->first_of_run = last->first_of_run;
  PUSH(builder->arena, builder->numbers, branch);
  *number_slot(builder, branch->first_of_run, question.row.value) = builder->numbers.count;
  return branch;
}

// A pattern may join an earlier branch only past those that it cannot match together with.
static Decision *branch_for(TreeBuilder *builder, Decisions *branches, MatchRow question) {
  if (question.row.op == TDB_MATCH_NUMBER) return branch_for_number(builder, branches, question);
  for (uint32_t i = branches->count; i--;) {
    if (is_same_question(branches->items[i]->question.row, question.row)) return branches->items[i];
    if (!excludes(branches->items[i]->question.row, question.row)) break;
  }
  return add_branch(builder->arena, branches, question);
}

static void lay_out(Arena *arena, MatchTable *table, Decisions branches, unsigned depth) {
  FOR_EACH (Decision *const, entry, branches) {
    Decision *branch = *entry;
    branch->position = table->rows.count;
    branch->question.row.depth = (uint8_t)depth;
    if (branch->question.row.op == TDB_MATCH_ACCEPT)
      table->patterns[branch->question.row.operand].accept = (TdbMatchRowId)branch->position;
    PUSH(arena, table->rows, branch->question);
    lay_out(arena, table, branch->then, depth + 1);
  }
}

// A row that fails, or whose branch is exhausted, skips the rows whose answer that gives away. A
// bank gives nothing away, since the selector may accept a copy from another.
static void link_rows(MatchTable *table, Decisions branches, uint32_t exhausted) {
  for (uint32_t i = 0, if_passed = 0; i < branches.count; i++) {
    const Decision *branch = branches.items[i];
    TdbMatchRow row = branch->question.row;
    uint32_t if_failed = i + 1;
    if (branch->first_of_run == branch) if_passed = i + 1;
    while (if_failed < branches.count &&
           is_same_question(row, branches.items[if_failed]->question.row))
      if_failed++;
    while (if_passed < branches.count && row.op != TDB_MATCH_BANK &&
           excludes(row, branches.items[if_passed]->question.row))
      if_passed++;
    table->rows.items[branch->position].row.otherwise =
        (TdbMatchRowId)(if_failed < branches.count ? branches.items[if_failed]->position
                                                   : exhausted);
    link_rows(table, branch->then,
              if_passed < branches.count ? branches.items[if_passed]->position : exhausted);
  }
}

static TdbMatchRowId add_tree(const Model *model, MatchTable *table, PatternList patterns,
                              const char *heading) {
  if (!patterns.count) return 0;
  TreeBuilder builder = {.arena = model->arena};
  Decisions top = {0};
  FOR_EACH (const Pattern *const, pattern, patterns) {
    RowList list = rows_of(model, *pattern);
    if (!fits_table(model, list.rows.count, TDB_MAX_DEPTH, "tests in this pattern",
                    (*pattern)->record))
      return 0;
    for (uint32_t depth = 0; depth < list.rows.count; depth++) {
      TdbMatchOp op = list.rows.items[depth].row.op;
      if (op == TDB_MATCH_OPERATION || op == TDB_MATCH_COMPLEX)
        table->patterns[(*pattern)->id].folding_depths |= (uint64_t)1 << depth;
    }
    Decisions *branches = &top;
    FOR_EACH (const MatchRow, row, list.rows)
      branches = &branch_for(&builder, branches, *row)->then;
  }
  uint32_t first = table->rows.count;
  lay_out(model->arena, table, top, 0);
  link_rows(table, top, 0);
  table->rows.items[first].heading = heading;
  return (TdbMatchRowId)first;
}

MatchTable build_match_table(const Model *model) {
  const PatternModel *patterns = model->patterns;
  MatchTable table = {
      .complex_rows = NEW_ARRAY(model->arena, TdbMatchRowId, patterns->complex_patterns.count),
      .intrinsic_rows =
          NEW_ARRAY(model->arena, TdbMatchRowId, model->intrinsics->overloads.count + 1),
      .patterns = NEW_ARRAY(model->arena, TdbPattern, patterns->all.count),
  };
  PUSH(model->arena, table.rows, (MatchRow){.row = {.op = TDB_MATCH_FAIL}});
  for (unsigned opcode = 1; opcode < TDB_FIRST_TARGET_OPCODE; opcode++)
    if (!calls_intrinsic((TdbOpcode)opcode))
      table.root_rows[opcode] =
          add_tree(model, &table, patterns->by_root[opcode], opcode_name(model, (TdbOpcode)opcode));
  FOR_EACH (const Overload *const, overload, model->intrinsics->overloads)
    table.intrinsic_rows[(*overload)->id] =
        add_tree(model, &table, patterns_of_overload(model, *overload),
                 record_name((*overload)->intrinsic->record));
  FOR_EACH (ComplexPattern *const, complex, patterns->complex_patterns)
    table.complex_rows[(*complex)->id] =
        add_tree(model, &table, (*complex)->forms, describe_record(model, (*complex)->record));
  fits_table(model, table.rows.count, UINT16_MAX, "rows in the match table", NULL);
  return table;
}

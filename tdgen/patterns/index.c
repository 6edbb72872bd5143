// Each shape of tree has a trie of tests. A test is a subject and the value that it must have:
//
//   (mul $a, imm:$n) ─┬─ $n = 3 ── HasFast = 1    pattern 1
//                     ├─ $n = 5                   pattern 2
//                     └─ (setult $n, 16) = 1      pattern 3
//
// A search follows the edges that are the pattern's own tests. At a point where $n is 5 it also
// evaluates the two subjects, and so reaches patterns 2 and 3, however many constants there are.
#include "tdgen/patterns/index.h"

#include "tdgen/model/model.h"

// Further subjects of a node are reached only by patterns that have the very same test. That keeps
// a search short where each pattern has a guard of its own.
enum { MAX_EVALUATED_SUBJECTS = 64 };

typedef struct Question {
  TdbExprId subject;
  bool is_truth; // any value but 0 counts as 1
  int64_t value;
} Question;

typedef ARRAY(Question) Questions;

typedef struct TrieNode {
  PatternList patterns; // whose tests are the way here
  Questions subjects;   // of its edges, each once
  ExprInputs inputs;    // at a root: what all the tests below it read
} TrieNode;

struct PatternIndex {
  Model *model;
  ARRAY(TrieNode) nodes; // row 0 means none
  NameMap roots, edges;  // to rows of `nodes`
  Buffer key;
  Questions own; // of the pattern in hand
  PatternList found;
};

PatternIndex *new_pattern_index(Model *model) {
  PatternIndex *index = NEW(model->arena, PatternIndex);
  index->model = model;
  index->key.arena = model->arena;
  PUSH(model->arena, index->nodes, (TrieNode){0});
  return index;
}

// Keys

static Text shape_key(PatternIndex *index, const Pattern *pattern) {
  index->key.size = 0;
  NodeOrder order = nodes_in_order(&pattern->tree);
  FOR_EACH (const NodeId, id, order) {
    const PatternNode *node = node_at(&pattern->tree, *id);
    if (node->kind == NODE_FIELD) continue;
    const uint32_t words[] = {node->kind, node->complex ? node->complex->id : node->opcode,
                              node->type ? node->type->bits : 0,
                              node->overload ? node->overload->id : 0};
    put_bytes(&index->key, (const char *)words, sizeof words);
  }
  return buffer_text(&index->key);
}

static Text edge_key(PatternIndex *index, uint32_t from, Question question) {
  const int64_t words[] = {(int64_t)from << 32 | question.subject << 1 | question.is_truth,
                           question.value};
  index->key.size = 0;
  put_bytes(&index->key, (const char *)words, sizeof words);
  return buffer_text(&index->key);
}

static uint32_t node_for(PatternIndex *index, NameMap *map, Text key) {
  Arena *arena = index->model->arena;
  uint32_t known = name_map_find(map, key);
  if (known) return known;
  key = copy_text(arena, key);
  PUSH(arena, index->nodes, (TrieNode){0});
  return *name_map_slot(arena, map, key) = index->nodes.count - 1;
}

static Question question_of(const Model *model, TdbExprId test) {
  TdbExpr expr = expr_at(model, test);
  int64_t value;
  if (expr.op == TDB_EXPR_EQ && expr_is_constant(model, expr.b, &value))
    return (Question){.subject = expr.a, .value = value};
  return (Question){test, true, 1};
}

static bool has_subject(Questions questions, Question wanted) {
  FOR_EACH (const Question, question, questions)
    if (question->subject == wanted.subject && question->is_truth == wanted.is_truth) return true;
  return false;
}

// Each subject once, in the order of their ids, so that patterns share the start of their ways.
static void list_own_questions(PatternIndex *index, const Pattern *pattern) {
  Questions *own = &index->own;
  own->count = 0;
  FOR_EACH (const PatternTest, test, pattern->tree.tests) {
    Question question = question_of(index->model, test->expression);
    if (test->expression == EXPR_TRUE || has_subject(*own, question)) continue;
    uint32_t place = own->count;
    PUSH(index->model->arena, *own, question);
    for (; place && own->items[place - 1].subject > question.subject; place--)
      own->items[place] = own->items[place - 1];
    own->items[place] = question;
  }
}

// Filling and searching

void index_pattern(PatternIndex *index, const Pattern *pattern) {
  Model *model = index->model;
  uint32_t root = node_for(index, &index->roots, shape_key(index, pattern)), node = root;
  list_own_questions(index, pattern);
  FOR_EACH (const Question, question, index->own) {
    ExprInputs read = expr_inputs(model, question->subject);
    index->nodes.items[root].inputs.facts |= read.facts;
    index->nodes.items[root].inputs.features |= read.features;
    Questions *subjects = &index->nodes.items[node].subjects;
    if (subjects->count < MAX_EVALUATED_SUBJECTS && !has_subject(*subjects, *question))
      PUSH(model->arena, *subjects, *question);
    node = node_for(index, &index->edges, edge_key(index, node, *question));
  }
  PatternList *patterns = &index->nodes.items[node].patterns;
  FOR_EACH (const Pattern *const, earlier, *patterns)
    if (matches_the_same(model, *earlier, pattern)) return;
  PUSH(model->arena, *patterns, pattern);
}

static void gather(PatternIndex *index, uint32_t row, const ExprScope *point) {
  if (!row) return;
  const TrieNode *node = &index->nodes.items[row];
  FOR_EACH (const Pattern *const, pattern, node->patterns)
    PUSH(index->model->arena, index->found, *pattern);
  if (!node->subjects.count) return;
  FOR_EACH (const Question, question, index->own)
    gather(index, name_map_find(&index->edges, edge_key(index, row, *question)), point);
  if (!point) return;
  FOR_EACH (const Question, subject, node->subjects) {
    if (has_subject(index->own, *subject)) continue;
    int64_t value = evaluate_expression(point, subject->subject);
    if (subject->is_truth && !value) continue;
    Question answered = {subject->subject, subject->is_truth, subject->is_truth ? 1 : value};
    gather(index, name_map_find(&index->edges, edge_key(index, row, answered)), point);
  }
}

PatternList find_candidates(PatternIndex *index, const Pattern *pattern, const ExprScope *point) {
  index->found.count = 0;
  list_own_questions(index, pattern);
  gather(index, name_map_find(&index->roots, shape_key(index, pattern)), point);
  return index->found;
}

ExprInputs inputs_of_shape(PatternIndex *index, const Pattern *pattern) {
  return index->nodes.items[name_map_find(&index->roots, shape_key(index, pattern))].inputs;
}

// Parses a pattern's source into trees, writing out its fragments.
#include "support/operation_key.h"
#include "tdgen/model/conditions.h"
#include "tdgen/model/model.h"
#include "tdgen/patterns/flags.h"
#include "tdgen/patterns/lane_orders.h"
#include "tdgen/patterns/patterns.h"
#include "tdgen/patterns/roots.h"

enum { MAX_FRAGMENT_DEPTH = 32, MAX_ALTERNATIVES = 1024 };
enum { JOINABLE_FLAGS = ACCESS_FLAGS | TDB_COMMUTABLE };

typedef struct Frame Frame;

// A dag's argument, and the frame in which its names mean something.
typedef struct DagArgument {
  const Value *value;
  const char *name;
  Frame *frame;
} DagArgument;

typedef struct Parameter {
  const char *name;
  DagArgument argument;
} Parameter;

// The pattern, or one use of a fragment.
struct Frame {
  ARRAY(Parameter) parameters;
  NodeNames names;
};

typedef struct Choice {
  uint32_t taken, count;
} Choice;

// Parses the source once for each setting of `choices`, which count up like an odometer.
typedef struct Parser {
  Model *model;
  SourceTree tree;
  ARRAY(Choice) choices;
  uint32_t choices_made, depth;
  bool has_failed;
} Parser;

static const char *term_text(const Parser *parser, DagArgument term) {
  return source_text(parser->model, term.value, term.name);
}

static void refuse(Parser *parser, DagArgument term, const char *fault) {
  if (!parser->has_failed)
    error_at(parser->model, parser->tree.owner, "in the pattern's source, %s %s",
             term_text(parser, term), fault);
  parser->has_failed = true;
}

static uint32_t choose(Parser *parser, uint32_t count) {
  if (parser->choices_made == parser->choices.count)
    PUSH(parser->model->arena, parser->choices, (Choice){0, count});
  return parser->choices.items[parser->choices_made++].taken;
}

static bool advance_choices(Parser *parser) {
  while (parser->choices.count && ++LAST(parser->choices).taken == LAST(parser->choices).count)
    parser->choices.count--;
  return parser->choices.count;
}

static DagArgument argument_of(DagArgument term, uint32_t index) {
  return (DagArgument){dag_arguments(term.value).items[index], dag_argument_name(term.value, index),
                       term.frame};
}

static PatternNode *node(const Parser *parser, NodeId id) { return node_at(&parser->tree, id); }

static void add_test(Parser *parser, PatternTest test) {
  PUSH(parser->model->arena, parser->tree.tests, test);
}

static void state_type(Parser *parser, NodeId id, const Record *type_or_class, DagArgument term) {
  if (node(parser, id)->kind == NODE_FIELD) return;
  PUSH(parser->model->arena, parser->tree.stated_types,
       (StatedType){id, type_or_class, term_text(parser, term), false});
}

static void add_conditions(Parser *parser, const Record *record, NodeId id, NodeNames names) {
  RecordList predicates = optional_def_list(parser->model, record, "Predicates");
  FOR_EACH (const Record *const, predicate, predicates)
    add_test(parser, (PatternTest){TEST_PREDICATE, id, .record = *predicate});
  if (field_is_set(record, "Guard"))
    add_test(parser, (PatternTest){TEST_GUARD, id, .record = record, .names = names});
}

static void make_field(PatternNode *field, OperandRole role) {
  field->kind = NODE_FIELD;
  switch (role) {
  case ROLE_SYMBOL: field->field = FIELD_SYMBOL; break;
  case ROLE_FRAME_OBJECT: field->field = FIELD_FRAME_OBJECT; break;
  case ROLE_BLOCK: field->field = FIELD_BLOCK; break;
  case ROLE_CONDITION:
    field->field = FIELD_CONDITION;
    field->conditions = INTEGER_CONDITIONS | FLOAT_CONDITIONS;
    break;
  default: field->field = FIELD_NUMBER;
  }
}

static bool has_room_for(Parser *parser, NodeId id, int64_t results, int64_t inputs,
                         DagArgument term) {
  bool is_operand = !is_root(&parser->tree, id);
  if (results > 1 && (is_operand || record_is_a(parser->tree.owner, "Form")))
    refuse(parser, term,
           "has several results, so it can only be a root, as in (set $first, $second, (...))");
  if (!results && is_operand) refuse(parser, term, "is an operand, but has no result");
  if (parser->tree.nodes.count + inputs + (results > 1 ? results - 1 : 0) >= MAX_NODES)
    refuse(parser, term,
           format_string(parser->model->arena, "makes more than %d nodes", MAX_NODES));
  return !parser->has_failed;
}

// A child is made as a value or a field, and the term that is parsed into it may make it more.
static PatternNode *add_child(Parser *parser, NodeId id) {
  node(parser, id)->children[node(parser, id)->child_count++] = parser->tree.nodes.count;
  PUSH(parser->model->arena, parser->tree.nodes, (PatternNode){.kind = NODE_VALUE, .parent = id});
  return &LAST(parser->tree.nodes);
}

static void add_further_results(Parser *parser, NodeId id) {
  NodeId last = id;
  for (unsigned i = 1; i < node_result_count(node(parser, id)); i++) {
    last = node(parser, last)->next_result = parser->tree.nodes.count;
    PUSH(parser->model->arena, parser->tree.nodes,
         (PatternNode){.kind = NODE_RESULT, .text = "a further result", .parent = id});
  }
}

static void make_intrinsic(Parser *parser, NodeId id, const Intrinsic *intrinsic,
                           DagArgument term) {
  if (!has_room_for(parser, id, intrinsic->result_count, intrinsic->argument_count, term)) return;
  node(parser, id)->kind = NODE_OPERATION;
  node(parser, id)->record = intrinsic->record;
  node(parser, id)->opcode = intrinsic->opcode;
  node(parser, id)->intrinsic = intrinsic;
  for (unsigned i = intrinsic->result_count; i < operand_count_of(intrinsic); i++) {
    PatternNode *child = add_child(parser, id);
    if (!intrinsic->operands[i].is_immediate) continue;
    make_field(child, ROLE_NUMBER);
    child->immediate_bits = (uint8_t)intrinsic->operands[i].type->bits;
  }
  add_further_results(parser, id);
}

static void make_operation(Parser *parser, NodeId id, const Record *operation, DagArgument term) {
  Model *model = parser->model;
  if (intrinsic_of(model, operation)) {
    make_intrinsic(parser, id, intrinsic_of(model, operation), term);
    return;
  }
  const Record *profile = def_field(model, operation, "TypeProfile");
  parser->has_failed |= !profile;
  if (!profile) return;
  TdbOpcode opcode = shared_opcode_named(string_field(model, operation, "Opcode"));
  int64_t results = value_int_or(record_field(profile, "NumResults"), 0);
  int64_t count = value_int_or(record_field(profile, "NumOperands"), 0);
  if (!opcode || calls_intrinsic(opcode) || count > TDB_MAX_INPUTS)
    refuse(parser, term, "is no operation of the engine's");
  if (!has_room_for(parser, id, results, count, term)) return;

  node(parser, id)->kind = NODE_OPERATION;
  node(parser, id)->record = operation;
  node(parser, id)->opcode = opcode;
  bool is_leaf = is_leaf_operation(node(parser, id));
  for (int64_t i = 0; i < count + is_leaf; i++) {
    PatternNode *child = add_child(parser, id);
    const OperandShape *shape = operand_shape(opcode, (uint32_t)(results + i));
    if (shape && is_immediate_shape(shape)) make_field(child, shape->role);
  }
  add_further_results(parser, id);
}

// The field that holds a number: the node itself, or the child of the constant that it becomes.
static NodeId make_number(Parser *parser, NodeId id, const Record *type, DagArgument term) {
  if (node(parser, id)->kind == NODE_FIELD) {
    if (node(parser, id)->field != FIELD_NUMBER) refuse(parser, term, "stands where no number can");
    return id;
  }
  const ValueType *value_type = value_type_of(parser->model, type);
  const char *leaf = value_type && is_float_type(value_type) ? "fpimm" : "imm";
  make_operation(parser, id, find_def(parser->model->records, text_of(leaf)), term);
  if (value_type && !parser->has_failed) {
    state_type(parser, id, type, term);
    LAST(parser->tree.stated_types).is_of_number = !value_type->lanes;
  }
  return node(parser, id)->children[0];
}

// The name of a constant or a symbol stands for the number or the symbol itself.
static NodeId named_node(const Parser *parser, NodeId id) {
  return is_leaf_operation(node(parser, id)) ? node(parser, id)->children[0] : id;
}

static void give_name(Parser *parser, DagArgument term, const char *name, NodeId id) {
  if (!name || parser->has_failed) return;
  const NodeName *earlier = find_node_name(term.frame->names, name);
  if (!earlier) {
    PUSH(parser->model->arena, term.frame->names,
         (NodeName){name, named_node(parser, id), WHOLE_NODE});
    return;
  }
  NodeId other = earlier->node;
  if (node(parser, other)->kind == NODE_FIELD && node(parser, id)->kind == NODE_VALUE &&
      node(parser, other)->field == FIELD_NUMBER)
    make_number(parser, id, NULL, term);
  id = named_node(parser, id);
  if (earlier->part != WHOLE_NODE || node(parser, id)->field != node(parser, other)->field ||
      (node(parser, id)->kind == NODE_FIELD) != (node(parser, other)->kind == NODE_FIELD) ||
      node(parser, id)->field == FIELD_SYMBOL)
    refuse(parser, term, "repeats a name for something that cannot be compared; choose another");
  add_test(parser, (PatternTest){.kind = TEST_SAME, .node = id, .other = other});
}

static void parse_term(Parser *parser, NodeId id, DagArgument term);

static bool has_argument_count(Parser *parser, DagArgument term, uint32_t wanted) {
  uint32_t given = dag_arguments(term.value).count;
  if (given != wanted)
    refuse(parser, term,
           format_string(parser->model->arena, "has %u operand%s, and takes %u", given,
                         given == 1 ? "" : "s", wanted));
  return !parser->has_failed;
}

static void parse_operation(Parser *parser, NodeId id, const Record *operation, DagArgument term) {
  make_operation(parser, id, operation, term);
  if (parser->has_failed) return;
  uint32_t count = is_leaf_operation(node(parser, id)) ? 0 : node(parser, id)->child_count;
  if (!has_argument_count(parser, term, count)) return;
  for (uint32_t i = 0; i < count; i++)
    parse_term(parser, node(parser, id)->children[i], argument_of(term, i));
}

static void parse_lane_order(Parser *parser, NodeId id, const LaneOrder *order, DagArgument term) {
  const char *operation = operation_table[order->opcode].node;
  make_operation(parser, id, find_def(parser->model->records, text_of(operation)), term);
  if (parser->has_failed) return;
  uint32_t inputs = node(parser, id)->child_count - 1U, count = inputs + (order->choice_count > 1);
  NodeId field = node(parser, id)->children[inputs];
  node(parser, field)->order = order;
  node(parser, field)->text = record_name(order->record);
  add_test(parser, (PatternTest){TEST_ORDER, field, .record = order->record});
  if (!has_argument_count(parser, term, count)) return;
  for (uint32_t i = 0; i < count; i++)
    parse_term(parser, node(parser, id)->children[i], argument_of(term, i));
}

static void parse_fragment(Parser *parser, NodeId id, const Record *fragment, DagArgument term) {
  Model *model = parser->model;
  const Value *operands = dag_field(model, fragment, "Operands");
  ValueList trees = dag_list_field(model, fragment, "Fragments");
  if (!trees.count) refuse(parser, term, "uses a fragment that has no tree");
  if (!has_argument_count(parser, term, dag_arguments(operands).count)) return;

  Frame *frame = NEW(model->arena, Frame);
  for (uint32_t i = 0; i < dag_arguments(operands).count; i++) {
    const char *name = dag_argument_name(operands, i);
    PUSH(model->arena, frame->parameters, (Parameter){name ? name : "", argument_of(term, i)});
  }
  parse_term(parser, id, (DagArgument){trees.items[choose(parser, trees.count)], NULL, frame});
  if (!find_node_name(frame->names, "x")) give_name(parser, (DagArgument){.frame = frame}, "x", id);
  add_conditions(parser, fragment, id, frame->names);
}

static bool is_bare_value(const Value *source) {
  const Record *head = dag_head(source);
  ValueList inner = dag_arguments(source);
  if (head && record_is_a(head, "ValueType") && inner.count == 1)
    return is_bare_value(inner.items[0]);
  const Record *def = head ? head : value_def(source);
  return def ? record_is_a(def, "RegisterClass") || record_is_a(def, "ValueType") ||
                   def_is(def, "node")
             : value_kind(source) == VALUE_UNSET;
}

// As a whole source, a ComplexPattern is each of its forms that has an operation at the root.
static void parse_root_form(Parser *parser, const Record *complex, DagArgument term) {
  Model *model = parser->model;
  ARRAY(const Record *) forms = {0};
  RecordList all = def_list_field(model, complex, "Forms");
  FOR_EACH (const Record *const, form, all)
    if (!is_bare_value(record_field(*form, "PatternToMatch"))) PUSH(model->arena, forms, *form);
  if (!forms.count || parser->tree.root_form) {
    refuse(parser, term, "is a whole source, so it needs forms that start with an operation");
    return;
  }
  const Record *form = parser->tree.root_form = forms.items[choose(parser, forms.count)];
  Frame *frame = NEW(model->arena, Frame);
  parse_term(parser, ROOT_NODE, (DagArgument){record_field(form, "PatternToMatch"), NULL, frame});
  add_conditions(parser, form, ROOT_NODE, frame->names);
  parser->tree.form_names = frame->names;
}

static void parse_complex(Parser *parser, NodeId id, const Record *def, DagArgument term) {
  const ComplexPattern *complex = complex_pattern_of(parser->model, def);
  if (complex && !complex->type) complex = NULL;
  parser->has_failed |= !complex;
  uint32_t part_count = dag_arguments(term.value).count;
  if (!complex || (part_count && !has_argument_count(parser, term, complex->operand_count))) return;
  for (uint32_t i = 0; i < part_count; i++) {
    const char *name = dag_argument_name(term.value, i);
    if (name) PUSH(parser->model->arena, term.frame->names, (NodeName){name, id, (int)i});
  }
  state_type(parser, id, complex->type->record, term);
  if (is_root(&parser->tree, id) && has_partners(&parser->tree)) {
    refuse(parser, term, "is a ComplexPattern, and a root of together must be an operation");
  } else if (id == ROOT_NODE && !record_is_a(parser->tree.owner, "Form")) {
    parse_root_form(parser, def, term);
  } else {
    node(parser, id)->kind = NODE_COMPLEX;
    node(parser, id)->complex = complex;
  }
}

// Whether the def is a leaf that matches a number.
static bool parse_number(Parser *parser, NodeId id, const Record *def, DagArgument term) {
  Model *model = parser->model;
  const OperandType *range = operand_type_of(model, def);
  if (record_is_a(def, "ImmLeaf")) {
    NodeId field = make_number(parser, id, def_field(model, def, "LeafType"), term);
    add_test(parser, (PatternTest){TEST_LEAF, field, .record = def});
  } else if (range && range->value_type && !range->reg_class && !range->is_block) {
    NodeId field = make_number(parser, id, range->value_type->record, term);
    node(parser, field)->range = range;
    add_test(parser, (PatternTest){TEST_RANGE, field, .record = def});
  } else if (record_is_a(def, "Constant")) {
    add_test(parser, (PatternTest){TEST_NUMBER, make_number(parser, id, NULL, term),
                                   .number = int_field(model, def, "Value", INT64_MIN, INT64_MAX)});
  } else {
    return false;
  }
  return true;
}

static void parse_field(Parser *parser, NodeId id, const Record *def, DagArgument term) {
  Model *model = parser->model;
  FieldKind field = node(parser, id)->field;
  const OperandType *type = operand_type_of(model, def);
  if (field == FIELD_CONDITION &&
      (record_is_a(def, "CondCode") || record_is_a(def, "Conditions"))) {
    node(parser, id)->conditions = conditions_named(model, def);
  } else if (field == FIELD_CONDITION) {
    if (!def_is(def, "cond")) refuse(parser, term, "must be cond, a CondCode or a Conditions");
  } else if (field == FIELD_BLOCK) {
    if (!def_is(def, "bb") && !(type && type->is_block)) refuse(parser, term, "must be bb");
  } else if (value_type_of(model, def) && !node(parser, id)->immediate_bits) {
    add_test(parser, (PatternTest){TEST_NUMBER, id, .number = value_type_of(model, def)->bits});
  } else if (!def_is(def, "timm") && !def_is(def, "imm") && !parse_number(parser, id, def, term)) {
    refuse(parser, term, "must be timm or a number, which stands in the instruction");
  }
}

static void parse_def(Parser *parser, NodeId id, const Record *def, DagArgument term) {
  Model *model = parser->model;
  bool has_arguments = dag_arguments(term.value).count;
  if (value_type_of(model, def) && has_arguments) {
    if (has_argument_count(parser, term, 1)) parse_term(parser, id, argument_of(term, 0));
    state_type(parser, id, def, term);
  } else if (record_is_a(def, "PatFrags")) {
    parse_fragment(parser, id, def, term);
  } else if (node(parser, id)->kind == NODE_FIELD) {
    parse_field(parser, id, def, term);
  } else if (record_is_a(def, "LaneOrder")) {
    parse_lane_order(parser, id, lane_order_of(model, def), term);
  } else if (moves_lanes(opcode_of_node(def))) {
    refuse(parser, term, "names no order of lanes; define a LaneOrder, and use it as the operator");
  } else if (record_is_a(def, "SDNode") || intrinsic_of(model, def)) {
    parse_operation(parser, id, def, term);
  } else if (record_is_a(def, "ComplexPattern")) {
    parse_complex(parser, id, def, term);
  } else if (has_arguments) {
    refuse(parser, term, "does not start with an operation, a fragment or a type");
  } else if (record_is_a(def, "Symbol")) {
    make_operation(parser, id, def_field(model, def, "Kind"), term);
    add_conditions(parser, def, named_node(parser, id), (NodeNames){0});
  } else if (class_of(model, def)) {
    node(parser, id)->reg_class = class_of(model, def);
    state_type(parser, id, class_of(model, def)->record, term);
  } else if (register_of(model, def) && register_of(model, def)->base_class) {
    node(parser, id)->fixed_register = register_of(model, def);
    node(parser, id)->reg_class = register_of(model, def)->base_class;
    state_type(parser, id, node(parser, id)->reg_class->record, term);
  } else if (value_type_of(model, def)) {
    state_type(parser, id, def, term);
  } else if (!parse_number(parser, id, def, term)) {
    refuse(parser, term, "is no class, type, constant, symbol or ComplexPattern");
  }
}

// A fragment's operand is parsed where the fragment first names it.
static bool parse_parameter(Parser *parser, NodeId id, const Record *def, DagArgument term) {
  if (!term.name || find_node_name(term.frame->names, term.name)) return false;
  FOR_EACH (const Parameter, parameter, term.frame->parameters) {
    if (strcmp(parameter->name, term.name) != 0) continue;
    parse_term(parser, id, parameter->argument);
    if (!def || def_is(def, "node") || parser->has_failed) return true;
    if (node(parser, id)->kind != NODE_OPERATION) parse_def(parser, id, def, term);
    return true;
  }
  return false;
}

static const Record *prelude_def(const Parser *parser, const char *name) {
  return find_def(parser->model->records, text_of(name));
}

// A root that is only a flag, or that only sets one, is a copy. Gives its input.
static NodeId make_flag_copy(Parser *parser, NodeId id, DagArgument term) {
  make_operation(parser, id, prelude_def(parser, "flag_copy"), term);
  node(parser, id)->text = term_text(parser, term);
  return node(parser, id)->children[0];
}

static void parse_flag(Parser *parser, NodeId id, DagArgument term) {
  if (node(parser, id)->kind == NODE_FIELD) refuse(parser, term, "stands where no value can");
  if (is_root(&parser->tree, id) && !record_is_a(parser->tree.owner, "Form"))
    id = make_flag_copy(parser, id, term);
  PatternNode *leaf = node(parser, id);
  leaf->kind = NODE_FLAG;
  leaf->text = term_text(parser, term);
  leaf->flag = flag_named(parser->model, parser->tree.owner, term.value);
  parser->has_failed |= !leaf->flag;
  state_type(parser, id, prelude_def(parser, "i1"), term);
}

static void parse_term(Parser *parser, NodeId id, DagArgument term) {
  if (parser->depth == MAX_FRAGMENT_DEPTH) refuse(parser, term, "is nested too deeply");
  if (parser->has_failed) return;
  parser->depth++;
  const Record *def = dag_head(term.value) ? dag_head(term.value) : value_def(term.value);
  int64_t number;
  if (value_kind(term.value) != VALUE_DAG && parse_parameter(parser, id, def, term)) {
    // Messages name the argument, which is what the pattern's author wrote.
  } else if (names_flag(term.value)) {
    parse_flag(parser, id, term);
  } else if (value_as_int(term.value, &number)) {
    add_test(parser,
             (PatternTest){TEST_NUMBER, make_number(parser, id, NULL, term), .number = number});
    node(parser, id)->text = term_text(parser, term);
  } else {
    if (def && !def_is(def, "node")) parse_def(parser, id, def, term);
    if (!def && value_kind(term.value) != VALUE_UNSET) refuse(parser, term, "matches nothing");
    node(parser, id)->text = term_text(parser, term);
  }
  give_name(parser, term, term.name, id);
  give_name(parser, term, dag_operator_name(term.value), id);
  parser->depth--;
}

// Roots

static void place_result(Parser *parser, SourceResult *result, DagArgument place) {
  Model *model = parser->model;
  const Record *def = value_def(place.value);
  result->name = place.name;
  if (names_flag(place.value)) {
    if (given_flag(&parser->tree)) refuse(parser, place, "is a second result in a flag");
    if (has_partners(&parser->tree)) refuse(parser, place, "is a flag, which together cannot set");
    node(parser, result->node)->result_flag = flag_named(model, parser->tree.owner, place.value);
    state_type(parser, result->node, prelude_def(parser, "i1"), place);
  } else if (instruction_of(model, parser->tree.owner) && !has_partners(&parser->tree) &&
             !node(parser, ROOT_NODE)->next_result) {
    return; // the instruction's own operand says all of a lone result
  } else if (register_of(model, def)) {
    result->reg = register_of(model, def);
  } else if (class_of(model, def) || value_type_of(model, def)) {
    state_type(parser, result->node, class_of(model, def) ? class_of(model, def)->record : def,
               place);
  } else if (value_kind(place.value) != VALUE_UNSET) {
    refuse(parser, place, "is no place for a result: write a $name, a class, a type or a flag");
  }
  if (node(parser, result->node)->kind == NODE_RESULT)
    node(parser, result->node)->text = term_text(parser, place);
}

static void add_results(Parser *parser, NodeId id, const WrittenRoot *root) {
  uint32_t count = node_result_count(node(parser, id));
  if (root->set && place_count(root) != count && (count || place_count(root) > 1))
    refuse(parser, (DagArgument){.value = root->tree},
           format_string(parser->model->arena, "has %u result%s, and its set has places for %u",
                         count, count == 1 ? "" : "s", place_count(root)));
  for (uint32_t i = 0; i < count && !parser->has_failed; i++) {
    SourceResult result = {.node = operand_node(&parser->tree, id, i)};
    if (root->set) place_result(parser, &result, argument_of((DagArgument){.value = root->set}, i));
    PUSH(parser->model->arena, parser->tree.results, result);
  }
}

static void parse_root(Parser *parser, NodeId id, const WrittenRoot *root, Frame *frame) {
  DagArgument term = {root->tree, root->name, frame};
  bool only_sets_flag = place_count(root) == 1 && names_flag(dag_arguments(root->set).items[0]) &&
                        is_bare_value(root->tree);
  parse_term(parser, only_sets_flag ? make_flag_copy(parser, id, term) : id, term);
  if (record_is_a(parser->tree.owner, "Form")) return;
  if (node(parser, id)->kind != NODE_OPERATION)
    refuse(parser, term, "must be an operation, a constant or a symbol");
  else if (has_partners(&parser->tree) &&
           (node_flags(node(parser, id)) & ~JOINABLE_FLAGS ||
            has_property(node(parser, id)->opcode, OPERATION_ATOMIC | OPERATION_LEAF) ||
            key_shape(node(parser, id)->opcode) == KEY_NONE))
    refuse(parser, term,
           "cannot be a root of together, which joins computations, loads and stores");
  if (!parser->has_failed) add_results(parser, id, root);
}

// In the other roots, the name of a root's one result stands for its tree.
static void name_root_values(Parser *parser, const WrittenRoots *roots, Frame *frame) {
  FOR_EACH (const WrittenRoot, root, *roots)
    if (place_count(root) == 1 && dag_argument_name(root->set, 0))
      PUSH(parser->model->arena, frame->parameters,
           (Parameter){dag_argument_name(root->set, 0), {root->tree, NULL, frame}});
}

// The root that stands last in the code, to which the selector comes first.
static uint32_t choose_last_root(Parser *parser, const WrittenRoots *roots) {
  uint32_t candidates[TDB_MAX_ROOTS] = {0}, count = 0;
  for (uint32_t i = 0; i < roots->count; i++)
    if (!feeds_another(roots, &roots->items[i])) candidates[count++] = i;
  uint32_t taken = choose(parser, count);
  parser->tree.is_rotated = taken;
  return candidates[taken];
}

static void parse_roots(Parser *parser, const WrittenRoots *roots) {
  SourceTree *tree = &parser->tree;
  Frame frame = {0};
  uint32_t last = choose_last_root(parser, roots);
  tree->root_count = (uint8_t)roots->count;
  for (NodeId id = 0; id < roots->count; id++) {
    PUSH(parser->model->arena, tree->nodes, (PatternNode){.kind = NODE_VALUE, .parent = id});
    tree->written_roots[id] = id == last ? ROOT_NODE : id + (id < last);
  }
  if (has_partners(tree)) name_root_values(parser, roots, &frame);
  for (uint32_t i = 0; i < roots->count; i++)
    parse_root(parser, tree->written_roots[i], &roots->items[i], &frame);
  // Each root has memory facts of its own.
  for (NodeId id = 0; id < roots->count && !parser->has_failed; id++)
    add_conditions(parser, tree->owner, id, frame.names);
  tree->names = frame.names;
}

SourceTrees parse_source(Model *model, const Record *owner, const Value *source) {
  Parser parser = {.model = model};
  SourceTrees trees = {0};
  uint32_t errors_before = model->diagnostics->error_count;
  WrittenRoots roots = read_roots(model, owner, source);
  if (!roots.count) return trees;
  do {
    parser.tree = (SourceTree){.owner = owner};
    parser.choices_made = 0;
    parse_roots(&parser, &roots);
    if (trees.count == MAX_ALTERNATIVES)
      refuse(&parser, (DagArgument){roots.items[0].tree, roots.items[0].name, NULL},
             "has too many alternatives");
    if (parser.has_failed || model->diagnostics->error_count != errors_before)
      return (SourceTrees){0};
    PUSH(model->arena, trees, parser.tree);
  } while (advance_choices(&parser));
  return trees;
}

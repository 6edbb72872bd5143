#include "tdgen/legality/tree_reader.h"

#include "tdgen/model/model.h"

enum { MAX_FRAGMENT_DEPTH = 32 };

uint8_t refuse_tree(TreeReader *reader, const char *what, const char *subject) {
  if (!reader->has_failed)
    error_at(reader->model, reader->lowering->record, "in this %s, %s %s",
             noun_of(reader->lowering), subject, what);
  reader->has_failed = true;
  return 0;
}

const char *tree_text(const TreeReader *reader, const Value *value) {
  return value_to_string(reader->model->arena, value);
}

const BoundNode *bind_node(const TreeReader *reader, const BoundNode *names, const char *name,
                           uint8_t node) {
  if (!name) return names;
  BoundNode *binding = NEW(reader->model->arena, BoundNode);
  *binding = (BoundNode){name, node, names};
  return binding;
}

const BoundNode *find_node(const BoundNode *names, const char *name) {
  while (names && strcmp(names->name, name) != 0) names = names->earlier;
  return names;
}

uint8_t add_node(TreeReader *reader, TdbLoweringNode node) {
  if (reader->lowering->nodes.count == TDB_MAX_LOWERING_NODES)
    return refuse_tree(reader, "have more than 255 nodes; divide the work among lowerings",
                       "the steps");
  PUSH(reader->model->arena, reader->lowering->nodes, node);
  return (uint8_t)(reader->lowering->nodes.count - 1);
}

TdbWidth width_named(const Model *model, const Record *def) {
  const ValueType *type = value_type_of(model, def);
  if (type) return fixed_width(type->bits);
  if (!def || !record_is_a(def, "LoweringWidth")) return (TdbWidth){0};
  const char *base = string_field(model, def, "Base");
  return (TdbWidth){!strcmp(base, "wide")    ? TDB_WIDTH_WIDE
                    : !strcmp(base, "input") ? TDB_WIDTH_INPUT
                                             : TDB_WIDTH_RESULT,
                    (uint16_t)int_field(model, def, "Eighths", 1, 64)};
}

uint8_t read_operand_tree(TreeReader *reader, const BoundNode *names, const Value *dag,
                          uint32_t index) {
  const char *name = dag_argument_name(dag, index);
  const Value *tree = dag_arguments(dag).items[index];
  if (!name) return read_tree(reader, names, tree);
  if (reader->read_named && !reader->depth) return reader->read_named(reader, name, tree);
  const BoundNode *found = find_node(names, name);
  if (found) return found->node;
  return refuse_tree(reader, "is named neither in the source nor by an earlier step",
                     format_string(reader->model->arena, "$%s", name));
}

static uint8_t read_leaf(TreeReader *reader, const Value *leaf) {
  const Record *def = value_def(leaf);
  TdbLoweringNode node = {.kind = TDB_NODE_NUMBER, .counted = width_named(reader->model, def)};
  if (node.counted.eighths)
    node.kind = TDB_NODE_BIT_COUNT;
  else if (!value_as_int(def && record_is_a(def, "Constant") ? record_field(def, "Value") : leaf,
                         &node.value))
    return refuse_tree(reader, "is no name, number, width or condition", tree_text(reader, leaf));
  return add_node(reader, node);
}

bool has_operands(TreeReader *reader, const Value *dag, uint32_t count) {
  if (dag_arguments(dag).count == count) return true;
  return refuse_tree(
      reader,
      format_string(reader->model->arena, "must have %u operand%s", count, count == 1 ? "" : "s"),
      tree_text(reader, dag));
}

static uint8_t read_fragment(TreeReader *reader, const BoundNode *names, const Value *dag) {
  const Value *parameters = record_field(dag_head(dag), "Operands");
  ValueList bodies = value_list(record_field(dag_head(dag), "Fragments"));
  const Value *guard = record_field(dag_head(dag), "Guard");
  if (bodies.count != 1 || dag_arguments(guard).count)
    return refuse_tree(reader, "has a guard or alternatives, which only a pattern can match",
                       record_name(dag_head(dag)));
  if (!has_operands(reader, dag, dag_arguments(parameters).count)) return 0;
  const BoundNode *inner = NULL;
  for (uint32_t i = 0; i < dag_arguments(dag).count; i++)
    inner = bind_node(reader, inner, dag_argument_name(parameters, i),
                      read_operand_tree(reader, names, dag, i));
  if (reader->depth == MAX_FRAGMENT_DEPTH)
    return refuse_tree(reader, "is nested too deeply in other fragments",
                       record_name(dag_head(dag)));
  reader->depth++;
  uint8_t node = read_tree(reader, inner, bodies.items[0]);
  reader->depth--;
  return node;
}

static uint8_t read_operation(TreeReader *reader, const BoundNode *names, const Value *dag) {
  const Record *head = dag_head(dag);
  TdbLoweringNode node = {.kind = TDB_NODE_OPERATION, .opcode = opcode_of_node(head)};
  const OperationSignature *signature = signature_of(node.opcode);
  uint32_t count = signature->input_count;
  if (head && record_is_a(head, "Routine")) {
    node.kind = TDB_NODE_CALL;
    while (reader->set->routines.items[node.value] != head) node.value++;
    count = value_list(record_field(head, "ParameterTypes")).count;
    if (count > TDB_MAX_INPUTS)
      return refuse_tree(reader, "has more than 3 parameters", tree_text(reader, dag));
  } else if (node.opcode && !operation_table[node.opcode].node && node.opcode != TDB_G_BITCAST) {
    return refuse_tree(reader, "is an operation that only the engine can make",
                       tree_text(reader, dag));
  } else if (!node.opcode || !count || (signature->result_count > 1 && reader->read_named)) {
    return refuse_tree(reader,
                       reader->read_named ? "is no operation that has inputs and at most one result"
                                          : "is no operation that has inputs",
                       tree_text(reader, dag));
  }
  if (!has_operands(reader, dag, count)) return 0;
  node.input_count = (uint8_t)count;
  for (uint32_t i = 0; i < count; i++) node.inputs[i] = read_operand_tree(reader, names, dag, i);
  return add_node(reader, node);
}

uint8_t read_tree(TreeReader *reader, const BoundNode *names, const Value *tree) {
  if (reader->has_failed) return 0;
  uint8_t own;
  if (reader->read_own && reader->read_own(reader, tree, &own)) return own;
  if (value_kind(tree) != VALUE_DAG) return read_leaf(reader, tree);
  const Record *head = dag_head(tree);
  if (head && record_is_a(head, "PatFrags")) return read_fragment(reader, names, tree);
  TdbWidth stated = width_named(reader->model, head);
  if (!stated.eighths) return read_operation(reader, names, tree);
  if (!has_operands(reader, tree, 1)) return 0;
  uint8_t node = read_operand_tree(reader, names, tree, 0);
  if (reader->has_failed) return 0;
  TdbWidth *width = &reader->lowering->nodes.items[node].width;
  if (!width->eighths)
    *width = stated;
  else if (reader->restate)
    reader->restate(reader, node, stated);
  return node;
}

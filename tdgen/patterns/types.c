// Each node starts with the set of all types. Constraints narrow the sets, and nodes that must have
// one type share theirs. For (add R64:$a, (sext $b)) => (ADDX $a, $b), where ADDX takes $b in R32:
//
//   constraint                 add, $a and sext      $b
//   R64:$a                     i64                   any
//   sext, of integers          i64                   an integer
//   ADDX's class; sext widens  i64                   an integer that R32 can hold
//   R32 lists only i32         i64                   i32
//
// A set that becomes empty is an error, which names this constraint and the last that narrowed it.
// Where sets still have several sizes at the end, each choice becomes a pattern of its own.
#include "tdgen/patterns/types.h"

#include <stdlib.h>

#include "tdgen/model/data_layout.h"

enum { MAX_TYPES = 64, MAX_TYPINGS = 256 };

typedef uint64_t TypeSet; // a bit for each row of the model's value types

// A constraint, for messages: "GPR32:$b" "is" i32.
typedef struct Cause {
  const char *text;
  const Record *origin;
} Cause;

// Nodes that must have one type share the variable of their leader.
typedef struct Variable {
  NodeId leader;
  TypeSet types;
  Cause cause; // of its last narrowing
  bool is_fixed_by_operation;
} Variable;

typedef struct SizeOrder {
  NodeId smaller, larger, operation;
  // If it is set, it alone says how the type of the first node follows from that of the second.
  const IntrinsicOperand *derived;
} SizeOrder;

typedef struct Inference {
  Model *model;
  const SourceTree *tree;
  Variable variables[MAX_NODES];
  SizeOrder orders[MAX_NODES];
  uint32_t order_count;
  bool has_failed, is_quiet;
} Inference;

static const ValueType *type_at(const Model *model, unsigned row) {
  return &model->value_types.items[row];
}

static TypeSet only(const ValueType *type) {
  return type && type->row < MAX_TYPES ? (TypeSet)1 << type->row : 0;
}

static TypeSet types_where(const Model *model, bool test(const Model *, const ValueType *)) {
  TypeSet set = 0;
  FOR_EACH (const ValueType, type, model->value_types)
    if (type->bits && test(model, type)) set |= only(type);
  return set;
}

static bool is_integer(const Model *model, const ValueType *type) {
  (void)model;
  return is_integer_type(type);
}

static bool is_float(const Model *model, const ValueType *type) { return !is_integer(model, type); }

static bool is_pointer(const Model *model, const ValueType *type) {
  return is_integer_type(type) && is_pointer_size(model, type->bits);
}

static TypeSet listed_types(const RegisterClass *reg_class) {
  TypeSet set = 0;
  FOR_EACH (const ValueType *const, type, reg_class->types) set |= (*type)->bits ? only(*type) : 0;
  return set;
}

static TypeSet taken_types(const Model *model, const RegisterClass *reg_class) {
  TypeSet set = 0;
  FOR_EACH (const ValueType, type, model->value_types)
    if (type->bits && class_takes_type(reg_class, type)) set |= only(type);
  return set;
}

static const char *describe_types(const Model *model, TypeSet set) {
  if (set == types_where(model, is_integer)) return "an integer";
  if (set == types_where(model, is_float)) return "a float";
  Buffer out = {.arena = model->arena};
  for (; set; set &= set - 1) {
    const char *separator = !out.size ? "" : set & (set - 1) ? ", " : " or ";
    put_format(&out, "%s%s", separator, type_at(model, (unsigned)__builtin_ctzll(set))->name);
  }
  return out.size ? buffer_string(&out) : "no type";
}

static Variable *variable_of(Inference *inference, NodeId id) {
  while (inference->variables[id].leader != id) id = inference->variables[id].leader;
  return &inference->variables[id];
}

static void note_cause(const Inference *inference, Cause cause, TypeSet types) {
  const Model *model = inference->model;
  if (cause.origin && cause.origin != inference->tree->owner)
    note_at(model, cause.origin, "%s comes from here, through %s", describe_types(model, types),
            cause.text);
}

static const char *describe_constraint(const Model *model, const char *subject, TypeSet types,
                                       Cause cause) {
  if (!strcmp(subject, cause.text))
    return format_string(model->arena, "is %s", describe_types(model, types));
  return format_string(model->arena, "must be %s because of %s", describe_types(model, types),
                       cause.text);
}

static void narrow(Inference *inference, NodeId id, TypeSet types, Cause cause) {
  Variable *variable = variable_of(inference, id);
  if (variable->types & types) {
    if (variable->types & ~types) variable->cause = cause;
    variable->types &= types;
    return;
  }
  if (!inference->has_failed && !inference->is_quiet) {
    const Model *model = inference->model;
    const char *subject = node_at(inference->tree, id)->text;
    error_at(model, inference->tree->owner, "%s %s, but %s [pattern-type]", subject,
             describe_constraint(model, subject, variable->types, variable->cause),
             describe_constraint(model, subject, types, cause));
    note_cause(inference, variable->cause, variable->types);
    note_cause(inference, cause, types);
  }
  inference->has_failed = true;
}

static void unify(Inference *inference, NodeId a, NodeId b) {
  Variable *first = variable_of(inference, a), *second = variable_of(inference, b);
  if (first == second) return;
  narrow(inference, a, second->types, second->cause);
  first->is_fixed_by_operation |= second->is_fixed_by_operation;
  second->leader = first->leader;
}

// A profile numbers the result and the operands together.
static NodeId profile_node(const Inference *inference, NodeId id, const Record *constraint,
                           const char *field) {
  const PatternNode *node = node_at(inference->tree, id);
  int64_t input = value_int_or(record_field(constraint, field), 0) -
                  opcode_result_count(inference->model, node->opcode);
  return input >= 0 && input < node->child_count ? node->children[input] : id;
}

static void apply_profile(Inference *inference, NodeId id) {
  Model *model = inference->model;
  const Record *operation = node_at(inference->tree, id)->record;
  Cause cause = {record_name(operation), operation};
  RecordList constraints =
      optional_def_list(model, def_field(model, operation, "TypeProfile"), "Constraints");
  FOR_EACH (const Record *const, item, constraints) {
    const Record *constraint = *item;
    NodeId subject = profile_node(inference, id, constraint, "OperandNum");
    if (record_is_a(constraint, "SDTCisSameAs")) {
      unify(inference, subject, profile_node(inference, id, constraint, "OtherOperandNum"));
    } else if (record_is_a(constraint, "SDTCisInt")) {
      narrow(inference, subject, types_where(model, is_integer), cause);
    } else if (record_is_a(constraint, "SDTCisFP")) {
      narrow(inference, subject, types_where(model, is_float), cause);
    } else if (record_is_a(constraint, "SDTCisPtrTy")) {
      narrow(inference, subject, types_where(model, is_pointer), cause);
    } else if (record_is_a(constraint, "SDTCisVT")) {
      narrow(inference, subject, only(value_type_of(model, def_field(model, constraint, "VT"))),
             cause);
      variable_of(inference, subject)->is_fixed_by_operation = true;
    } else if (record_is_a(constraint, "SDTCisOpSmallerThanOp") &&
               inference->order_count < MAX_NODES) {
      inference->orders[inference->order_count++] =
          (SizeOrder){subject, profile_node(inference, id, constraint, "BigOperandNum"), id, NULL};
    }
  }
}

static void apply_intrinsic(Inference *inference, NodeId id) {
  const Intrinsic *intrinsic = node_at(inference->tree, id)->intrinsic;
  Cause cause = {record_name(intrinsic->record), intrinsic->record};
  for (unsigned i = 0; i < operand_count_of(intrinsic); i++) {
    const IntrinsicOperand *operand = &intrinsic->operands[i];
    NodeId subject = operand_node(inference->tree, id, i);
    TypeSet admitted = 0;
    FOR_EACH (const ValueType, type, inference->model->value_types)
      if (admits_type(operand, type)) admitted |= only(type);
    narrow(inference, subject, admitted, cause);
    if (operand->rule < TYPE_SAME) continue;
    NodeId other = operand_node(inference->tree, id, operand->other);
    if (operand->rule == TYPE_SAME)
      unify(inference, subject, other);
    else if (inference->order_count < MAX_NODES)
      inference->orders[inference->order_count++] = (SizeOrder){subject, other, id, operand};
  }
}

static void apply_conditions(Inference *inference, const PatternNode *field) {
  const PatternNode *comparison = node_at(inference->tree, field->parent);
  Cause cause = {field->text, NULL};
  if (!(field->conditions & FLOAT_CONDITIONS))
    narrow(inference, comparison->children[0], types_where(inference->model, is_integer), cause);
  else if (!(field->conditions & INTEGER_CONDITIONS))
    narrow(inference, comparison->children[0], types_where(inference->model, is_float), cause);
}

static void apply_order(Inference *inference, SizeOrder order) {
  const Model *model = inference->model;
  TypeSet below = 0, above = 0;
  FOR_EACH (const ValueType, small, model->value_types)
    FOR_EACH (const ValueType, large, model->value_types) {
      if (order.derived ? !follows_from(order.derived, small, large)
                        : !small->bits || small->bits >= large->bits)
        continue;
      if (variable_of(inference, order.larger)->types & only(large)) below |= only(small);
      if (variable_of(inference, order.smaller)->types & only(small)) above |= only(large);
    }
  const Record *operation = node_at(inference->tree, order.operation)->record;
  Cause cause = {record_name(operation), operation};
  narrow(inference, order.smaller, below, cause);
  narrow(inference, order.larger, above, cause);
}

static void apply_orders(Inference *inference) {
  for (uint32_t round = 0; round < inference->order_count; round++)
    for (uint32_t i = 0; i < inference->order_count; i++)
      apply_order(inference, inference->orders[i]);
}

static bool has_type(const PatternNode *node) {
  return node->kind == NODE_OPERATION ? node_result_count(node) : node->kind != NODE_FIELD;
}

static void apply_source(Inference *inference) {
  Model *model = inference->model;
  const SourceTree *tree = inference->tree;
  FOR_EACH (const StatedType, stated, tree->stated_types) {
    const RegisterClass *reg_class = class_of(model, stated->type_or_class);
    // A type that is stated around a class picks one of those that the class can hold.
    if (reg_class)
      narrow(inference, stated->node, taken_types(model, reg_class),
             (Cause){stated->text, reg_class->record});
    else
      narrow(inference, stated->node, only(value_type_of(model, stated->type_or_class)),
             (Cause){stated->text, NULL});
  }
  FOR_EACH (const StatedType, stated, tree->stated_types) {
    const RegisterClass *reg_class = class_of(model, stated->type_or_class);
    TypeSet types = variable_of(inference, stated->node)->types;
    if (reg_class && types & (types - 1) && listed_types(reg_class))
      narrow(inference, stated->node, listed_types(reg_class),
             (Cause){stated->text, reg_class->record});
  }
  for (NodeId id = tree->nodes.count; id--;) {
    const PatternNode *node = node_at(tree, id);
    if (node->intrinsic)
      apply_intrinsic(inference, id);
    else if (node->kind == NODE_OPERATION)
      apply_profile(inference, id);
    if (node->kind == NODE_FIELD && node->field == FIELD_CONDITION)
      apply_conditions(inference, node);
  }
  FOR_EACH (const PatternTest, test, tree->tests)
    if (test->kind == TEST_SAME && has_type(node_at(tree, test->node)))
      unify(inference, test->node, test->other);
}

static void apply_demands(Inference *inference, TypeDemands demands) {
  FOR_EACH (const TypeDemand, demand, demands)
    if (!demand->is_preference)
      narrow(inference, demand->node,
             demand->type ? only(demand->type) : taken_types(inference->model, demand->reg_class),
             (Cause){demand->text, demand->origin});
  apply_orders(inference);
  // Only a stated type makes a value narrower than its class.
  FOR_EACH (const TypeDemand, demand, demands) {
    Variable *variable = variable_of(inference, demand->node);
    if (demand->reg_class && variable->types & listed_types(demand->reg_class))
      variable->types &= listed_types(demand->reg_class);
  }
  apply_orders(inference);
}

static bool is_compared(Inference *inference, const Variable *variable) {
  FOR_EACH (const PatternNode, node, inference->tree->nodes)
    if (node->kind == NODE_OPERATION && node->opcode == TDB_G_ICMP &&
        variable_of(inference, node->children[0]) == variable)
      return true;
  return false;
}

static bool names_overload(Inference *inference, const Variable *variable) {
  for (NodeId id = 0; id < inference->tree->nodes.count; id++) {
    const Intrinsic *intrinsic = node_at(inference->tree, id)->intrinsic;
    for (unsigned i = 0; intrinsic && i < operand_count_of(intrinsic); i++)
      if (variable_of(inference, operand_node(inference->tree, id, i)) == variable) return true;
  }
  return false;
}

static const Overload *overload_at(Model *model, const SourceTree *tree, NodeId id) {
  const Intrinsic *intrinsic = node_at(tree, id)->intrinsic;
  const ValueType *types[MAX_INTRINSIC_OPERANDS];
  for (unsigned i = 0; i < operand_count_of(intrinsic); i++)
    types[i] = intrinsic->operands[i].is_immediate ? intrinsic->operands[i].type
                                                   : node_at(tree, operand_node(tree, id, i))->type;
  return intern_overload(model, intrinsic, types);
}

// The engine tells an integer from a float of its size only by the operation.
static TypeSet distinct_types(Inference *inference, const Variable *variable) {
  TypeSet set = variable->types;
  if (is_compared(inference, variable) || names_overload(inference, variable)) return set;
  FOR_EACH (const ValueType, kept, inference->model->value_types)
    FOR_EACH (const ValueType, twin, inference->model->value_types)
      if (set & only(kept) && twin->row > kept->row && twin->bits == kept->bits) set &= ~only(twin);
  return set;
}

static void append_typed_tree(Inference *inference, SourceTrees *typed) {
  Model *model = inference->model;
  SourceTree tree = copy_tree(model, inference->tree);
  for (NodeId id = 0; id < tree.nodes.count; id++) {
    PatternNode *node = node_at(&tree, id);
    const Variable *variable = variable_of(inference, id);
    if (!has_type(node)) continue;
    node->type = type_at(model, (unsigned)__builtin_ctzll(variable->types));
    node->type_leader = variable->leader;
    node->is_type_fixed = variable->is_fixed_by_operation;
  }
  FOR_EACH (PatternNode, node, tree.nodes) {
    if (node->kind != NODE_OPERATION || node->opcode != TDB_G_ICMP) continue;
    bool compares_floats = is_float_type(node_at(&tree, node->children[0])->type);
    node->opcode = compares_floats ? TDB_G_FCMP : TDB_G_ICMP;
    node_at(&tree, node->children[2])->conditions &=
        compares_floats ? FLOAT_CONDITIONS : INTEGER_CONDITIONS;
  }
  for (NodeId id = 0; id < tree.nodes.count; id++)
    if (node_at(&tree, id)->intrinsic) node_at(&tree, id)->overload = overload_at(model, &tree, id);
  tree.is_typed = true;
  PUSH(model->arena, *typed, tree);
}

static void enumerate_typings(Inference inference, NodeId id, SourceTrees *typed) {
  if (inference.has_failed || typed->count > MAX_TYPINGS * MAX_TYPINGS) return;
  if (id == inference.tree->nodes.count) {
    append_typed_tree(&inference, typed);
    return;
  }
  TypeSet choices = distinct_types(&inference, variable_of(&inference, id));
  if (!has_type(node_at(inference.tree, id))) choices &= -choices;
  for (; choices; choices &= choices - 1) {
    Inference chosen = inference;
    variable_of(&chosen, id)->types = choices & -choices;
    apply_orders(&chosen);
    enumerate_typings(chosen, id + 1, typed);
  }
}

// One instruction cannot serve accesses of several sizes.
static void require_sized_accesses(Inference *inference) {
  const SourceTree *tree = inference->tree;
  for (NodeId id = 0; id < tree->nodes.count && !inference->has_failed; id++) {
    const PatternNode *node = node_at(tree, id);
    if (node->intrinsic || !(node_flags(node) & ACCESS_FLAGS)) continue;
    TypeSet types = distinct_types(
        inference, variable_of(inference, node->opcode == TDB_G_STORE ? node->children[0] : id));
    inference->has_failed = types & (types - 1);
    if (inference->has_failed)
      error_at(inference->model, tree->owner,
               "%s may access %s; state which, as in (i32 ...) [pattern-type]", node->text,
               describe_types(inference->model, types));
  }
}

// Whether the operation does the same to that value whatever its bits stand for. The value is the
// operation itself or one of its inputs.
static bool only_moves_bits(const SourceTree *tree, NodeId operation, NodeId value) {
  const PatternNode *node = node_at(tree, operation);
  switch (node->opcode) {
  case TDB_COPY:
  case TDB_G_AND:
  case TDB_G_OR:
  case TDB_G_XOR:
  case TDB_G_SELECT:
  case TDB_G_MERGE_VALUES:
  case TDB_G_EXTRACT: return true;
  case TDB_G_LOAD: return value == operation;
  case TDB_G_STORE: return value == node->children[0];
  case TDB_G_CONSTANT:
    FOR_EACH (const PatternTest, test, tree->tests)
      if (test->kind == TEST_NUMBER && test->node == node->children[0])
        return test->number == 0 || test->number == -1;
    return false;
  default: return false;
  }
}

typedef struct OpaqueNumber {
  const ValueType *type; // null if there is none
  const PatternNode *reader;
} OpaqueNumber;

static OpaqueNumber find_opaque_number(const SourceTree *tree) {
  for (NodeId id = 0; id < tree->nodes.count; id++) {
    const PatternNode *node = node_at(tree, id);
    if (!node->type || !node->type->is_opaque) continue;
    if (node->kind == NODE_OPERATION && !node->intrinsic && !only_moves_bits(tree, id, id))
      return (OpaqueNumber){node->type, node};
    if (id != ROOT_NODE && !node_at(tree, node->parent)->intrinsic &&
        !only_moves_bits(tree, node->parent, id))
      return (OpaqueNumber){node->type, node_at(tree, node->parent)};
  }
  return (OpaqueNumber){0};
}

// The engine matches by size, so such a typing would select the scalar operation. It is left out
// where the pattern has other typings, and refused where it has none.
static bool drop_opaque_numbers(const Model *model, SourceTrees *typed, uint32_t first) {
  uint32_t kept = first;
  for (uint32_t i = first; i < typed->count; i++)
    if (!find_opaque_number(&typed->items[i]).type) typed->items[kept++] = typed->items[i];
  if (kept == first && typed->count > first) {
    OpaqueNumber fault = find_opaque_number(&typed->items[first]);
    require_scalar_type(model, fault.type, typed->items[first].owner,
                        record_name(fault.reader->record));
    return false;
  }
  typed->count = kept;
  return true;
}

bool infer_types(Model *model, const SourceTree *tree, TypeDemands demands, SourceTrees *typed) {
  if (!fits_table(model, model->value_types.count, MAX_TYPES, "value types", NULL)) return false;
  Inference inference = {.model = model, .tree = tree};
  TypeSet any = types_where(model, is_integer) | types_where(model, is_float);
  for (NodeId id = 0; id < tree->nodes.count; id++)
    inference.variables[id] =
        (Variable){.leader = id, .types = any, .cause = {"being a value", NULL}};
  apply_source(&inference);
  apply_demands(&inference, demands);
  if (demands.count) require_sized_accesses(&inference);
  if (inference.has_failed) return false;

  uint32_t count_before = typed->count;
  inference.is_quiet = true;
  enumerate_typings(inference, ROOT_NODE, typed);
  if (!drop_opaque_numbers(model, typed, count_before)) return false;
  if (typed->count - count_before <= MAX_TYPINGS) return true;
  error_at(model, tree->owner, "%s leaves too many types open; state some [pattern-type]",
           node_at(tree, ROOT_NODE)->text);
  return false;
}

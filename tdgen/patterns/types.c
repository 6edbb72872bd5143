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
#include "tdgen/patterns/lane_types.h"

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

// What an operation asks of the types of two nodes.
typedef struct Relation {
  TypeRelationTest *holds;
  NodeId first, second, operation;
  const IntrinsicOperand *derived; // in place of `holds`: how an intrinsic derives the first
} Relation;

enum { MAX_RELATIONS = 3 * MAX_NODES };

typedef struct Inference {
  Model *model;
  const SourceTree *tree;
  Variable variables[MAX_NODES];
  Relation *relations;
  uint32_t relation_count;
  bool names_vectors;    // it states a vector type, or a class of nothing else
  bool may_have_vectors; // that, or one of its operations or instructions may need them
  bool has_failed, is_quiet;
} Inference;

static const ValueType *type_at(const Model *model, unsigned row) {
  return &model->value_types.items[row];
}

#define FOR_EACH_TYPE(type, set, model)                                                            \
  for (TypeSet type##_rest = (set); type##_rest; type##_rest &= type##_rest - 1)                   \
    for (const ValueType *type = type_at(model, (unsigned)__builtin_ctzll(type##_rest)); type;     \
         (type) = NULL)

static TypeSet only(const ValueType *type) {
  return type && type->row < MAX_TYPES ? (TypeSet)1 << type->row : 0;
}

static TypeSet types_where(const Model *model, bool test(const Model *, const ValueType *)) {
  TypeSet set = 0;
  FOR_EACH (const ValueType, type, model->value_types)
    if (type->bits && test(model, type)) set |= only(type);
  return set;
}

static bool has_size(const Model *model, const ValueType *type) {
  (void)model;
  return type->bits;
}

static bool is_vector(const Model *model, const ValueType *type) {
  (void)model;
  return type->lanes;
}

static bool is_integer(const Model *model, const ValueType *type) {
  (void)model;
  return is_integer_type(type);
}

static bool is_float(const Model *model, const ValueType *type) { return !is_integer(model, type); }

static bool is_pointer(const Model *model, const ValueType *type) {
  return is_integer_type(type) && !type->lanes && is_pointer_size(model, type->bits);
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
  TypeSet vectors = types_where(model, is_vector);
  if ((set | vectors) == (types_where(model, is_integer) | vectors)) return "an integer";
  if ((set | vectors) == (types_where(model, is_float) | vectors)) return "a float";
  if (set == vectors) return "a vector";
  if (set == (types_where(model, has_size) & ~vectors)) return "a scalar";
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
    if (!inference->may_have_vectors) types &= ~types_where(model, is_vector);
    error_at(model, inference->tree->owner, "%s %s, but %s [pattern-type]", subject,
             describe_constraint(model, subject, variable->types, variable->cause),
             describe_constraint(model, subject, types, cause));
    note_cause(inference, variable->cause, variable->types);
    note_cause(inference, cause, types);
    if (variable->types & types_where(model, is_vector) && def_is(cause.origin, "select"))
      report_note(
          model->diagnostics, NOWHERE,
          "a choice of vectors reaches the selector as (vselect $mask, $a, $b); match that");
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
  int64_t operand = value_int_or(record_field(constraint, field), 0);
  return operand >= 0 && operand < node_result_count(node) + node->child_count
             ? operand_node(inference->tree, id, (unsigned)operand)
             : id;
}

static void relate(Inference *inference, NodeId operation, TypeRelationTest *holds, NodeId first,
                   NodeId second) {
  if (inference->relation_count < MAX_RELATIONS)
    inference->relations[inference->relation_count++] =
        (Relation){holds, first, second, operation, NULL};
}

// Which of an operation's values may be vectors, and how their lanes go together.
static void apply_lanes(Inference *inference, NodeId id) {
  const PatternNode *node = node_at(inference->tree, id);
  const OperationSignature *signature = signature_of(node->opcode);
  TypeSet vectors = types_where(inference->model, is_vector);
  Cause cause = {record_name(node->record), node->record};
  NodeId nodes[MAX_SIGNATURE_OPERANDS] = {0};
  unsigned results = signature->result_count, count = results + signature->input_count;
  if (results > 1 || count != results + node->child_count - is_leaf_operation(node)) return;
  for (unsigned i = 0; i < count; i++) nodes[i] = i < results ? id : node->children[i - results];
  for (unsigned i = 0; i < count; i++) {
    const OperandShape *shape = &signature->operands[i];
    if (shape->role != ROLE_VALUE) continue;
    if (shape->lanes == LANES_SOME) narrow(inference, nodes[i], vectors, cause);
    if (shape->lanes == LANES_NONE || !takes_vectors(node->opcode))
      narrow(inference, nodes[i], ~vectors & types_where(inference->model, has_size), cause);
    if (is_lane_index(node->opcode, i)) {
      const Record *index = find_def(inference->model->records, TEXT("i32"));
      narrow(inference, nodes[i], only(value_type_of(inference->model, index)), cause);
    }
    unsigned other;
    TypeRelationTest *holds = lane_relation(node->opcode, i, &other);
    if (holds) relate(inference, id, holds, nodes[i], nodes[other]);
  }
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
      // A vector of floats has constants too, by their bits.
      bool is_number = node_at(inference->tree, id)->opcode == TDB_G_CONSTANT;
      narrow(inference, subject,
             types_where(model, is_integer) | (is_number ? types_where(model, is_vector) : 0),
             cause);
    } else if (record_is_a(constraint, "SDTCisFP")) {
      narrow(inference, subject, types_where(model, is_float), cause);
    } else if (record_is_a(constraint, "SDTCisPtrTy")) {
      narrow(inference, subject, types_where(model, is_pointer), cause);
    } else if (record_is_a(constraint, "SDTCisVT")) {
      bool compares = key_shape(node_at(inference->tree, id)->opcode) == KEY_COMPARISON;
      narrow(inference, subject,
             only(value_type_of(model, def_field(model, constraint, "VT"))) |
                 (compares && inference->names_vectors ? types_where(model, is_vector) : 0),
             cause);
      variable_of(inference, subject)->is_fixed_by_operation = true;
    } else if (record_is_a(constraint, "SDTCisOpSmallerThanOp")) {
      relate(inference, id, has_narrower_lanes, subject,
             profile_node(inference, id, constraint, "BigOperandNum"));
    }
  }
  if (inference->may_have_vectors) apply_lanes(inference, id);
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
    else if (inference->relation_count < MAX_RELATIONS)
      inference->relations[inference->relation_count++] =
          (Relation){NULL, subject, other, id, operand};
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

static bool is_related(Relation relation, const ValueType *first, const ValueType *second) {
  return relation.derived ? follows_from(relation.derived, first, second)
                          : relation.holds(first, second);
}

static void apply_relation(Inference *inference, Relation relation) {
  const Model *model = inference->model;
  TypeSet firsts = 0, seconds = 0;
  TypeSet all = types_where(model, has_size);
  FOR_EACH_TYPE (own, variable_of(inference, relation.second)->types, model)
    FOR_EACH_TYPE (other, all, model) firsts |= is_related(relation, other, own) ? only(other) : 0;
  FOR_EACH_TYPE (own, variable_of(inference, relation.first)->types, model)
    FOR_EACH_TYPE (other, all, model) seconds |= is_related(relation, own, other) ? only(other) : 0;
  const Record *operation = node_at(inference->tree, relation.operation)->record;
  Cause cause = {record_name(operation), operation};
  narrow(inference, relation.first, firsts, cause);
  narrow(inference, relation.second, seconds, cause);
}

// Nearly always each type of either node has a partner, and nothing need be narrowed.
static bool is_met(Inference *inference, Relation relation) {
  const Model *model = inference->model;
  TypeSet firsts = variable_of(inference, relation.first)->types, partners = 0;
  TypeSet seconds = variable_of(inference, relation.second)->types;
  FOR_EACH_TYPE (first, firsts, model) {
    TypeSet own = 0;
    FOR_EACH_TYPE (second, seconds, model)
      own |= is_related(relation, first, second) ? only(second) : 0;
    if (!own) return false;
    partners |= own;
  }
  return partners == seconds;
}

static void apply_relations(Inference *inference) {
  for (bool has_narrowed = true; has_narrowed && !inference->has_failed;) {
    has_narrowed = false;
    for (uint32_t i = 0; i < inference->relation_count; i++) {
      if (is_met(inference, inference->relations[i])) continue;
      apply_relation(inference, inference->relations[i]);
      has_narrowed = true;
    }
  }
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
    else if (!stated->is_of_number || !inference->names_vectors)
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
  apply_relations(inference);
  // Only a stated type makes a value narrower than its class.
  FOR_EACH (const TypeDemand, demand, demands) {
    Variable *variable = variable_of(inference, demand->node);
    if (demand->reg_class && variable->types & listed_types(demand->reg_class))
      variable->types &= listed_types(demand->reg_class);
  }
  apply_relations(inference);
}

static bool takes_any_lanes(Inference *inference, const Variable *variable) {
  for (NodeId id = 0; id < inference->tree->nodes.count; id++)
    if (variable_of(inference, id) == variable && !is_read_as_bits(inference->tree, id))
      return false;
  return true;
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
  if (!(set & (set - 1)) || is_compared(inference, variable) || names_overload(inference, variable))
    return set;
  bool any_lanes = takes_any_lanes(inference, variable);
  FOR_EACH_TYPE (kept, variable->types, inference->model)
    FOR_EACH_TYPE (twin, variable->types, inference->model)
      if (twin->row > kept->row && twin->bits == kept->bits &&
          (twin->lanes == kept->lanes || (any_lanes && twin->lanes && kept->lanes)))
        set &= ~only(twin);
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
    node->is_type_fixed = variable->is_fixed_by_operation && !node->type->lanes;
    node->takes_any_lanes = node->type->lanes && takes_any_lanes(inference, variable);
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
    apply_relations(&chosen);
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
    FOR_EACH_TYPE (type, types, inference->model)
      inference->has_failed |=
          type->bits != type_at(inference->model, (unsigned)__builtin_ctzll(types))->bits;
    if (inference->has_failed)
      error_at(inference->model, tree->owner,
               "%s may access %s; state which, as in (i32 ...) [pattern-type]", node->text,
               describe_types(inference->model, types));
  }
}

typedef struct OpaqueNumber {
  const ValueType *type; // null if there is none
  const PatternNode *reader;
} OpaqueNumber;

static OpaqueNumber find_opaque_number(const SourceTree *tree) {
  for (NodeId id = 0; id < tree->nodes.count; id++) {
    const PatternNode *node = node_at(tree, id);
    if (!node->type || !node->type->is_opaque || node->type->lanes) continue;
    if (node->kind == NODE_OPERATION && !node->intrinsic && !only_moves_bits(tree, id, id))
      return (OpaqueNumber){node->type, node};
    if (!is_root(tree, id) && !node_at(tree, node->parent)->intrinsic &&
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

// A class that lists a scalar too stands for that, unless something in the pattern needs a vector.
static void look_for_vectors(Inference *inference, TypeDemands demands) {
  const Model *model = inference->model;
  TypeSet vectors = types_where(model, is_vector);
  FOR_EACH (const StatedType, stated, inference->tree->stated_types) {
    const RegisterClass *reg_class = class_of(model, stated->type_or_class);
    TypeSet types =
        reg_class ? listed_types(reg_class) : only(value_type_of(model, stated->type_or_class));
    inference->names_vectors |= types && !(types & ~vectors);
  }
  inference->may_have_vectors = inference->names_vectors;
  FOR_EACH (const TypeDemand, demand, demands) {
    TypeSet types = demand->reg_class ? listed_types(demand->reg_class) : only(demand->type);
    inference->may_have_vectors |= types && !(types & ~vectors);
  }
  FOR_EACH (const PatternNode, node, inference->tree->nodes)
    inference->may_have_vectors |=
        node->intrinsic || (node->kind == NODE_OPERATION && needs_vector(node->opcode));
}

bool infer_types(Model *model, const SourceTree *tree, TypeDemands demands, SourceTrees *typed) {
  if (!fits_table(model, model->value_types.count, MAX_TYPES, "value types", NULL)) return false;
  Relation relations[MAX_RELATIONS];
  Inference inference = {.model = model, .tree = tree, .relations = relations};
  look_for_vectors(&inference, demands);
  TypeSet any = types_where(model, has_size);
  if (!inference.may_have_vectors) any &= ~types_where(model, is_vector);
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

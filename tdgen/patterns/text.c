// Patterns' sources as text, for messages and comments.
#include "tdgen/model/model.h"
#include "tdgen/patterns/flags.h"
#include "tdgen/patterns/lane_orders.h"

static void put_def(const Model *model, Buffer *out, const Record *def) {
  if (!record_is_anonymous(def) || !record_parents(def).count) {
    put_string(out, record_name(def));
    return;
  }
  put_string(out, record_name(record_parents(def).items[0]));
  const OperandType *range = operand_type_of(model, def);
  if (range && range->value_type && range->bits)
    put_format(out, "<%s, %u%s>", range->value_type->name, range->bits,
               range->scale > 1 ? format_string(model->arena, ", %u", range->scale) : "");
  if (record_is_a(def, "Symbol"))
    put_format(out, "<%s>", record_name(def_field(model, def, "Kind")));
}

static void put_source(const Model *model, Buffer *out, const Value *value, const char *name) {
  if (dag_head(value)) {
    put_char(out, '(');
    put_source(model, out, dag_operator(value), dag_operator_name(value));
    for (uint32_t i = 0; i < dag_arguments(value).count; i++) {
      put_string(out, i ? ", " : " ");
      put_source(model, out, dag_arguments(value).items[i], dag_argument_name(value, i));
    }
    put_char(out, ')');
  } else if (value_def(value)) {
    put_def(model, out, value_def(value));
  } else if (value_kind(value) != VALUE_UNSET) {
    put_value(out, value);
  } else if (!name) {
    put_char(out, '?');
  }
  if (name) put_format(out, "%s$%s", value_kind(value) == VALUE_UNSET ? "" : ":", name);
}

const char *source_text(const Model *model, const Value *value, const char *name) {
  Buffer out = {.arena = model->arena};
  put_source(model, &out, value, name);
  return buffer_string(&out);
}

static void put_subtree(Buffer *out, const SourceTree *tree, NodeId id) {
  const PatternNode *node = node_at(tree, id);
  if (node->kind != NODE_OPERATION || is_leaf_operation(node)) {
    put_string(out, node->text);
    return;
  }
  // The operands may not tell the type of a conversion or a load.
  bool states_type =
      node->type && !node->is_type_fixed && node->child_count &&
      node_at(tree, node->children[node->child_count - 1])->type_leader != node->type_leader;
  if (node->intrinsic && node->intrinsic->operands[0].rule != TYPE_ANY) states_type = false;
  if (states_type) put_format(out, "(%s ", node->type->name);
  const LaneOrder *order =
      node->child_count ? node_at(tree, node->children[node->child_count - 1])->order : NULL;
  put_format(out, "(%s", record_name(order ? order->record : node->record));
  for (unsigned i = 0; i + (order && order->choice_count == 1) < node->child_count; i++) {
    put_string(out, i ? ", " : " ");
    put_subtree(out, tree, node->children[i]);
  }
  put_string(out, states_type ? "))" : ")");
}

const char *tree_to_string(const Model *model, const SourceTree *tree) {
  Buffer out = {.arena = model->arena};
  if (has_partners(tree)) put_string(&out, "(together ");
  for (unsigned i = 0; i < tree->root_count; i++) {
    if (i) put_string(&out, ", ");
    put_subtree(&out, tree, tree->written_roots[i]);
  }
  if (has_partners(tree)) put_char(&out, ')');
  if (given_flag(tree)) put_format(&out, " into %s", given_flag(tree)->name);
  return buffer_string(&out);
}

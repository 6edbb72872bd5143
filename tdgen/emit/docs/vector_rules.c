#include "tdgen/emit/docs/vector_rules.h"

#include "support/conditions.h"
#include "tdgen/emit/describe.h"
#include "tdgen/emit/docs/markdown.h"
#include "tdgen/legality/legality.h"
#include "tdgen/patterns/lane_orders.h"
#include "tdgen/patterns/patterns.h"

typedef ARRAY(const VectorRule *) RuleList;

// One for each record and source, since a pattern that takes any lanes has a rule for each.
static RuleList rules_for(const Model *model, TdbOpcode opcode) {
  RuleList rules = {0};
  FOR_EACH (const VectorRule, rule, model->legality->vectors.rules)
    if (rule->row.opcode == opcode && !rule->pattern->is_commuted &&
        (!rules.count || LAST(rules)->pattern != rule->pattern))
      PUSH(model->arena, rules, rule);
  return rules;
}

static const char *type_text(const Model *model, const PatternNode *node) {
  return node->takes_any_lanes ? format_string(model->arena, "%u bits", node->type->bits)
                               : node->type->name;
}

// "v4i32", "v8i16 from v16i8"
static const char *describe_types(const Model *model, const SourceTree *tree) {
  const PatternNode *root = node_at(tree, ROOT_NODE), *input = node_at(tree, root->children[0]);
  if (!is_vector_type(root->type)) return type_text(model, input);
  if (!root->child_count || !is_vector_type(input->type) || input->type == root->type)
    return type_text(model, root);
  return format_string(model->arena, "%s from %s", type_text(model, root), type_text(model, input));
}

// What it asks beside types and features: "SETGT", "with a constant".
static const char *describe_form(const Model *model, const VectorRule *rule) {
  const TdbVectorRule *row = &rule->row;
  Buffer form = {.arena = model->arena};
  if (moves_lanes(row->opcode))
    put_string(&form, describe_record(model, model->lane_orders.items[row->order]->record));
  for (unsigned i = 0; row->conditions != UINT32_MAX && i < TDB_CONDITION_COUNT; i++) {
    if (!(row->conditions >> i & 1)) continue;
    put_separator(&form, ", ");
    put_string(&form, condition_table[i].name);
  }
  if (row->constants || row->splats) {
    put_separator(&form, " ");
    put_string(&form, row->constants ? "with a constant" : "with a splat");
  }
  return buffer_string(&form);
}

void explain_vector_rules(const Model *model, Buffer *out, TdbOpcode opcode) {
  RuleList rules = rules_for(model, opcode);
  if (rules.count) put_string(out, "  vectors\n");
  FOR_EACH (const VectorRule *const, rule, rules) {
    const Pattern *pattern = (*rule)->pattern;
    const char *form = describe_form(model, *rule);
    const char *features = describe_guard(model, 0, (*rule)->row.features);
    put_format(out, "    %s%s%s%s%s: selected by %s (%s)\n", describe_types(model, &pattern->tree),
               *form ? ", " : "", form, *features ? ", if " : "", features,
               describe_record(model, pattern->record), describe_place(model, pattern->record));
  }
}

// The types that share a form and their features.
typedef struct Row {
  const char *form;
  TdbExprId features;
  NameMap listed;
  Buffer types;
} Row;

typedef ARRAY(Row) Rows;

static Row *row_for(const Model *model, Rows *rows, const VectorRule *rule) {
  const char *form = describe_form(model, rule);
  FOR_EACH (Row, row, *rows)
    if (row->features == rule->row.features && !strcmp(row->form, form)) return row;
  PUSH(model->arena, *rows, (Row){form, rule->row.features, .types = {.arena = model->arena}});
  return &LAST(*rows);
}

static Rows rows_of(const Model *model, TdbOpcode opcode) {
  Rows rows = {0};
  RuleList rules = rules_for(model, opcode);
  FOR_EACH (const VectorRule *const, rule, rules) {
    Row *row = row_for(model, &rows, *rule);
    const char *types = describe_types(model, &(*rule)->pattern->tree);
    if ((*name_map_slot(model->arena, &row->listed, text_of(types)))++) continue;
    put_separator(&row->types, ", ");
    put_string(&row->types, types);
  }
  return rows;
}

void put_vector_operations(Buffer *out, const Model *model) {
  MarkdownTable table = {out, "Operations on vectors", "Operation | Form | Types | Needs", false};
  for (unsigned opcode = 0; model->legality && opcode < TDB_FIRST_TARGET_OPCODE; opcode++) {
    Rows rows = rows_of(model, opcode);
    FOR_EACH (Row, row, rows) {
      begin_table_row(&table);
      put_code_cell(&table, opcode_name(model, opcode));
      put_text_cell(&table, row->form);
      put_text_cell(&table, buffer_string(&row->types));
      put_code_cell(&table, describe_guard(model, 0, row->features));
      end_table_row(&table);
    }
  }
}

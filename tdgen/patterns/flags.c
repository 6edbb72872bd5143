#include "tdgen/patterns/flags.h"

#include "tdgen/model/model.h"
#include "tdgen/patterns/patterns.h"

static bool wraps(const Value *value, const char *head) {
  return def_is(dag_head(value), head) && dag_arguments(value).count == 1;
}

static bool is_inversion(const Value *value) { return wraps(value, "not"); }

static const Record *field_in(const Value *value) {
  if (is_inversion(value) || wraps(value, "i1")) value = dag_arguments(value).items[0];
  const Record *def = value_def(value);
  return def && record_is_a(def, "RegisterField") ? def : NULL;
}

bool names_flag(const Value *value) { return field_in(value); }

const Flag *flag_named(Model *model, const Record *owner, const Value *value) {
  const Record *field = field_in(value);
  Flag wanted = {.name =
                     source_text(model, is_inversion(value) ? value : record_value(field), NULL),
                 .reg = register_of(model, def_field(model, field, "Whole")),
                 .offset = (uint16_t)int_field(model, field, "Offset", 0, UINT8_MAX),
                 .is_inverted = is_inversion(value)};
  if (value_int_or(record_field(field, "Size"), 0) != 1) {
    error_at(model, owner, "%s is no single bit, so it cannot hold an i1 [pattern-type]",
             wanted.name);
    return NULL;
  }
  FOR_EACH (const Flag *const, known, model->patterns->flags)
    if ((*known)->reg == wanted.reg && (*known)->offset == wanted.offset &&
        (*known)->is_inverted == wanted.is_inverted)
      return *known;
  wanted.id = (TdbFlag)(model->patterns->flags.count + 1);
  if (!wanted.reg || !fits_table(model, wanted.id, TDB_MAX_FLAGS, "flags in patterns", owner))
    return NULL;
  PUSH(model->arena, model->patterns->flags, arena_copy(model->arena, &wanted, sizeof wanted));
  return LAST(model->patterns->flags);
}

const Flag *given_flag(const SourceTree *tree) {
  FOR_EACH (const SourceResult, result, tree->results)
    if (node_at(tree, result->node)->result_flag) return node_at(tree, result->node)->result_flag;
  return NULL;
}

bool can_set_flag(const Model *model, const Flag *flag) {
  FOR_EACH (const Pattern *const, pattern, model->patterns->by_root[TDB_G_FLAG_COPY]) {
    const SourceTree *tree = &(*pattern)->tree;
    if (given_flag(tree) == flag && !tree->tests.count &&
        node_at(tree, node_at(tree, ROOT_NODE)->children[0])->kind == NODE_VALUE)
      return true;
  }
  return false;
}

// Steps and their operands as text, for messages and comments.
#include "tdgen/model/model.h"

static const char *local_name(const Model *model, const Recipe *recipe, TdbSource source) {
  FOR_EACH (const ScopeEntry, entry, recipe->scope.entries) {
    const TdbSource *named = entry->sources.items;
    if (entry->sources.count == 1 && named->kind == source.kind && named->index == source.index)
      return format_string(model->arena, "$%s", entry->name);
  }
  return format_string(model->arena, "$%s%u", source.kind == TDB_FROM_LABEL ? "label" : "temporary",
                       source.index);
}

static const char *bound_to_string(const Model *model, const Scope *scope, TdbSource source) {
  const char *text = bound_operand_name(model, scope, source.index);
  if (source.expression)
    text = format_string(model->arena, "(displaced %s, %s)", text,
                         expr_to_string(model, scope, source.expression));
  if (source.reg_class)
    text = format_string(model->arena, "(super %s, %s)",
                         model->classes.items[source.reg_class].name, text);
  return text;
}

static const char *unchanged_to_string(const Model *model, const Recipe *recipe, TdbSource source) {
  switch (source.kind) {
  case TDB_FROM_BOUND: return bound_to_string(model, &recipe->scope, source);
  case TDB_FROM_REGISTER:
    return source.index ? model->registers.items[source.index].name : "zero_reg";
  case TDB_FROM_EXPRESSION: return expr_to_string(model, &recipe->scope, source.expression);
  case TDB_FROM_POOL:
    return format_string(model->arena, "(pooled %u, %s)", source.index,
                         expr_to_string(model, &recipe->scope, source.expression));
  case TDB_FROM_EXTERNAL:
    return format_string(model->arena, "(external \"%s\")", model->externals.items[source.index]);
  default: return local_name(model, recipe, source);
  }
}

const char *source_to_string(const Model *model, const Recipe *recipe, TdbSource source) {
  const char *text = unchanged_to_string(model, recipe, source);
  if (source.sub_index)
    text = format_string(model->arena, "(subreg %s, %s)",
                         model->sub_indices.items[source.sub_index].name, text);
  if (source.relocation)
    text = format_string(model->arena, "(%s %s)",
                         record_name(model->relocations.items[source.relocation].record), text);
  return text;
}

const char *step_to_string(const Model *model, const Recipe *recipe, const Step *step) {
  Buffer out = {.arena = model->arena};
  put_format(&out, "(%s", step->opcode ? opcode_name(model, step->opcode) : "label");
  for (uint32_t i = 0; i < step->sources.count; i++)
    put_format(&out, "%s%s", i ? ", " : " ",
               source_to_string(model, recipe, step->sources.items[i]));
  put_char(&out, ')');
  return buffer_string(&out);
}

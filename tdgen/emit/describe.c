#include "tdgen/emit/describe.h"

#include <ctype.h>
#include <stdlib.h>

void put_separator(Buffer *list, const char *separator) {
  if (list->size) put_string(list, separator);
}

const char *describe_place(const Model *model, const Record *record) {
  return location_text(model->diagnostics->sources, record_location(record));
}

// Whether the names differ only in a last number, which is one higher in the second.
static bool is_next_name(const char *name, const char *next) {
  size_t stem = strlen(name);
  while (stem && isdigit((unsigned char)name[stem - 1])) stem--;
  if (!name[stem] || strncmp(name, next, stem) != 0 || !isdigit((unsigned char)next[stem]))
    return false;
  char *end;
  return strtoull(next + stem, &end, 10) == strtoull(name + stem, NULL, 10) + 1 && !*end;
}

const char *describe_registers(const Model *model, RegisterArray registers) {
  enum { SHORTEST_RANGE = 3 };
  const Register *all = model->registers.items;
  Buffer out = {.arena = model->arena};
  for (uint32_t first = 0; first < registers.count; first++) {
    uint32_t last = first;
    while (last + 1 < registers.count &&
           is_next_name(all[registers.items[last]].name, all[registers.items[last + 1]].name))
      last++;
    put_separator(&out, ", ");
    put_string(&out, all[registers.items[first]].name);
    if (last - first + 1 < SHORTEST_RANGE) continue;
    put_format(&out, "-%s", all[registers.items[last]].name);
    first = last;
  }
  return buffer_string(&out);
}

const char *describe_difference(const Model *model, const RegisterClass *whole,
                                const RegisterClass *part) {
  RegisterArray lacking = {0};
  FOR_EACH (const TdbRegister, member, whole->members)
    if (!class_has(part, *member)) PUSH(model->arena, lacking, *member);
  return describe_registers(model, lacking);
}

const char *describe_class_types(const Model *model, const RegisterClass *reg_class) {
  Buffer out = {.arena = model->arena};
  FOR_EACH (const ValueType *const, type, reg_class->types) {
    put_separator(&out, ", ");
    put_string(&out, (*type)->name);
  }
  return buffer_string(&out);
}

// Classes of one size are numbered from the largest down.
static bool is_within(const RegisterClass *part, const RegisterClass *whole) {
  return part->id > whole->id && is_subclass(part, whole);
}

bool is_directly_within(const Model *model, const RegisterClass *part, const RegisterClass *whole) {
  if (!is_within(part, whole)) return false;
  for (uint32_t id = whole->id + 1U; id < part->id; id++) {
    const RegisterClass *between = &model->classes.items[id];
    if (is_within(part, between) && is_within(between, whole)) return false;
  }
  return true;
}

const char *describe_flags(const Model *model, TdbInstrFlags flags) {
  Buffer out = {.arena = model->arena};
  for (const InstructionFlag *row = INSTRUCTION_FLAGS; row->field; row++) {
    if (!(flags & row->flag)) continue;
    put_separator(&out, ", ");
    put_string(&out, row->field);
  }
  return buffer_string(&out);
}

const char *describe_guard(const Model *model, TdbRecipeId recipe, TdbExprId guard) {
  if (guard == EXPR_TRUE) return "";
  return expr_to_string(model, &model->recipes.items[recipe].scope, guard);
}

const char *describe_steps(const Model *model, TdbRecipeId id, const char *separator) {
  const Recipe *recipe = &model->recipes.items[id];
  Buffer out = {.arena = model->arena};
  FOR_EACH (const Step, step, recipe->steps) {
    put_separator(&out, separator);
    const char *text = step_to_string(model, recipe, step);
    if (step->guard == EXPR_TRUE)
      put_string(&out, text);
    else
      put_format(&out, "(when %s, %s)", describe_guard(model, id, step->guard), text);
  }
  return buffer_string(&out);
}

static void put_written(Buffer *out, const Value *value, const char *name) {
  const Record *def = value_def(value);
  ValueList arguments = dag_arguments(value);
  if (value_kind(value) == VALUE_DAG) {
    put_char(out, '(');
    put_written(out, dag_operator(value), dag_operator_name(value));
    for (uint32_t i = 0; i < arguments.count; i++) {
      put_string(out, i ? ", " : " ");
      put_written(out, arguments.items[i], dag_argument_name(value, i));
    }
    put_char(out, ')');
  } else if (value_kind(value) == VALUE_LIST) {
    ValueList items = value_list(value);
    for (uint32_t i = 0; i < items.count; i++) {
      put_string(out, i ? ", " : "");
      put_written(out, items.items[i], NULL);
    }
  } else if (def && record_is_anonymous(def) && record_parents(def).count) {
    put_format(out, "%s<...>", record_name(record_parents(def).items[0]));
  } else if (value_kind(value) != VALUE_UNSET || !name) {
    put_value(out, value);
  }
  if (name) put_format(out, "%s$%s", value_kind(value) == VALUE_UNSET ? "" : ":", name);
}

const char *describe_dag(const Model *model, const Value *dag) {
  Buffer out = {.arena = model->arena};
  put_written(&out, dag, NULL);
  return buffer_string(&out);
}

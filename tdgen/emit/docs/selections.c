#include "tdgen/emit/docs/selections.h"

static void add_selection(const Model *model, Selections *by_row, const Value *value,
                          Selection selection) {
  const Instruction *named = instruction_of(model, dag_head(value));
  if (named) {
    Selections *known = &by_row[instruction_row(named)];
    if (!known->count || LAST(*known).record != selection.record)
      PUSH(model->arena, *known, selection);
  }
  ValueList parts = value_kind(value) == VALUE_LIST ? value_list(value) : dag_arguments(value);
  FOR_EACH (const Value *const, part, parts) add_selection(model, by_row, *part, selection);
}

static void add_selections(const Model *model, Selections *by_row, const char *class_name,
                           const char *field) {
  RecordList defs = defs_derived_from(model->records, class_name);
  FOR_EACH (const Record *const, def, defs) {
    const Value *result = record_field(*def, field);
    const Value *source = record_field(*def, "PatternToMatch");
    if (source) add_selection(model, by_row, result, (Selection){*def, source, result});
  }
}

const Selections *list_selections(const Model *model) {
  Selections *by_row = NEW_ARRAY(model->arena, Selections, model->instructions.count);
  for (uint32_t row = 0; row < model->instructions.count; row++) {
    const Record *def = model->instructions.items[row].record;
    ValueList own = value_list(record_field(def, "Pattern"));
    FOR_EACH (const Value *const, source, own)
      PUSH(model->arena, by_row[row], (Selection){def, *source, NULL});
  }
  add_selections(model, by_row, "Pattern", "ResultInstrs");
  add_selections(model, by_row, "Form", "Setup");
  return by_row;
}

#include "tdgen/target/hazards.h"

#include <limits.h>

#include "tdgen/target/model.h"

enum { MAX_KINDS = sizeof(TdbKinds) * CHAR_BIT };

static TdbKinds kind_bit(const Model *model, const Record *def) {
  RecordList kinds = model->hazards->kind_defs;
  for (uint32_t bit = 0; bit < kinds.count; bit++)
    if (kinds.items[bit] == def) return (TdbKinds)1 << bit;
  return 0;
}

// A rule for a kind that no instruction has would silently do nothing.
static TdbKinds kind_field(const Model *model, const Record *rule, const char *name) {
  const Record *def = def_field(model, rule, name);
  TdbKinds kind = kind_bit(model, def);
  for (uint32_t row = 0; row < model->instructions.count; row++)
    if (model->hazards->kinds[row] & kind) return kind;
  if (def)
    error_at(model, rule, "no instruction is of the kind %s; add OfKind<[%s]> to those that are",
             record_name(def), record_name(def));
  return 0;
}

static void read_hazard(Model *model, const Record *def) {
  TdbHazard hazard = {.after = kind_field(model, def, "After"),
                      .at_entry = flag_field(def, "AtEntry")};
  if (!dag_list_field(model, def, "Steps").count) error_at(model, def, "the Hazard has no Steps");
  hazard.recipe = read_recipe_field(model, def, "Steps", (const char *[]){NULL}, NO_TEMPORARIES);
  PUSH(model->arena, model->hazards->hazards, hazard);
}

static void read_limit(Model *model, const Record *def) {
  TdbOperandLimit limit = {.kind = kind_field(model, def, "Kind"),
                           .numbers = EXPR_FALSE,
                           .count = (uint16_t)int_field(model, def, "Count", 0, UINT8_MAX)};
  RecordList banks = def_list_field(model, def, "Banks");
  FOR_EACH (const Record *const, bank_def, banks) {
    const Bank *bank = bank_of(model, *bank_def);
    if (bank) limit.banks |= 1U << bank->id;
  }
  if (field_is_set(def, "Numbers")) {
    Scope scope = scope_of_names(model, def, (const char *[]){"x", NULL});
    limit.numbers = compile_guard(model, &scope, record_field(def, "Numbers"));
  }
  PUSH(model->arena, model->hazards->limits, limit);
}

void read_hazards(Model *model) {
  HazardModel *hazards = model->hazards = NEW(model->arena, HazardModel);
  hazards->kind_defs = defs_derived_from(model->records, "InstructionKind");
  hazards->kinds = NEW_ARRAY(model->arena, TdbKinds, model->instructions.count);
  if (!fits_table(model, hazards->kind_defs.count, MAX_KINDS, "kinds of instructions", NULL))
    return;
  for (uint32_t row = 0; row < model->instructions.count; row++) {
    RecordList kinds = optional_def_list(model, model->instructions.items[row].record, "Kinds");
    FOR_EACH (const Record *const, kind, kinds) hazards->kinds[row] |= kind_bit(model, *kind);
  }
  read_each(model, "Hazard", read_hazard);
  read_each(model, "OperandLimit", read_limit);
}

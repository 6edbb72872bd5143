#include "tdgen/model/settings.h"

#include <stdlib.h>

#include "tdgen/model/model.h"

static const char *const CLASSES[TDB_SETTING_KIND_COUNT] = {
    [TDB_SETTING_SYSTEM] = "KnownSystems",       [TDB_SETTING_FEATURE] = "KnownFeatures",
    [TDB_SETTING_ATTRIBUTE] = "KnownAttributes", [TDB_SETTING_MODULE_FLAG] = "KnownModuleFlags",
    [TDB_SETTING_METADATA] = "HarmlessMetadata", [TDB_SETTING_CODE_MODEL] = "KnownCodeModels",
    [TDB_SETTING_OPTION] = "HarmlessOptions",    [TDB_SETTING_CONSTRAINT] = "HarmlessConstraints",
};

// As the engine will look it up.
static const char *spelled_name(const Model *model, TdbSettingKind kind, Text word) {
  bool lacks_sign = kind == TDB_SETTING_FEATURE && *word.bytes != '+' && *word.bytes != '-';
  char *name = format_string(model->arena, "%s%.*s", lacks_sign ? "+" : "", TEXT_ARGS(word));
  for (char *tilde = name; kind == TDB_SETTING_MODULE_FLAG && (tilde = strchr(tilde, '~'));)
    *tilde = ' ';
  return name;
}

static void read_names(Model *model, TdbSettingKind kind, const Record *def) {
  SettingModel *settings = model->settings;
  const char *names = string_field(model, def, "Names");
  const char *refusal = string_field(model, def, "Refusal");
  TdbSettingEffect effect = {features_field(model, def, "Features"), *refusal ? refusal : NULL,
                             kind == TDB_SETTING_ATTRIBUTE && flag_field(def, "RefusesCalls")};
  if (effect.features && effect.refusal)
    error_at(model, def, "these settings both turn features on and are refused; choose one");
  if (strchr(names, ','))
    error_at(model, def, "the Names hold a comma; put only spaces between them");
  for (Text rest = text_of(names); rest.size;) {
    Text word = take_until(&rest, ' ');
    if (word.size)
      PUSH(model->arena, settings->known[kind],
           (TdbSetting){spelled_name(model, kind, word), settings->effects.count});
  }
  PUSH(model->arena, settings->effects, (SettingEffect){effect, def});
}

static int by_name_then_latest(const void *a, const void *b) {
  const TdbSetting *left = a, *right = b;
  int order = strcmp(left->name, right->name);
  return order ? order : (left->effect < right->effect) - (left->effect > right->effect);
}

static void keep_latest_of_each_name(SettingArray *list) {
  if (!list->count) return;
  qsort(list->items, list->count, sizeof *list->items, by_name_then_latest);
  uint32_t kept = 1;
  for (uint32_t i = 1; i < list->count; i++)
    if (strcmp(list->items[i].name, list->items[kept - 1].name) != 0)
      list->items[kept++] = list->items[i];
  list->count = kept;
}

static void add_restriction(Model *model, const Record *def, TdbRestriction row) {
  row.guard = feature_guard_field(model, def, "Guard");
  row.reason = string_field(model, def, "Reason");
  if (!*row.reason) error_at(model, def, "give a Reason: the compiler will repeat it");
  PUSH(model->arena, model->settings->restrictions, (Restriction){row, def});
}

static void read_unsupported_features(Model *model, const Record *def) {
  add_restriction(model, def, (TdbRestriction){0});
}

static void read_reservation(Model *model, const Record *def) {
  const Value *set = dag_field(model, def, "Registers");
  RecordList members = set ? evaluate_set(model->sets, set, def) : (RecordList){0};
  TdbRegister *registers = NEW_ARRAY(model->arena, TdbRegister, members.count);
  for (uint32_t i = 0; i < members.count; i++) {
    const Register *reg = register_of(model, members.items[i]);
    if (reg)
      registers[i] = reg->id;
    else
      error_at(model, def, "%s is not a Register, so it cannot be reserved",
               describe_record(model, members.items[i]));
  }
  if (!members.count) error_at(model, def, "this reserves no register; name at least one");
  add_restriction(
      model, def,
      (TdbRestriction){.registers = registers, .register_count = (uint16_t)members.count});
}

void read_settings(Model *model) {
  SettingModel *settings = model->settings = NEW(model->arena, SettingModel);
  for (TdbSettingKind kind = 0; kind < TDB_SETTING_KIND_COUNT; kind++) {
    RecordList defs = defs_derived_from(model->records, CLASSES[kind]);
    FOR_EACH (const Record *const, def, defs) read_names(model, kind, *def);
    keep_latest_of_each_name(&settings->known[kind]);
  }
  read_each(model, "ReservedWhere", read_reservation);
  read_each(model, "UnsupportedFeatures", read_unsupported_features);
  settings->strict_alignment = field_is_set(model->record, "StrictAlignment")
                                   ? feature_guard_field(model, model->record, "StrictAlignment")
                                   : EXPR_FALSE;
  settings->refuses_unlisted = flag_field(model->record, "RefusesUnlistedSettings");
  settings->default_system = string_field(model, model->record, "DefaultSystem");
}

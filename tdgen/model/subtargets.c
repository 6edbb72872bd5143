#include "tdgen/model/subtargets.h"

#include <limits.h>

#include "support/name_map.h"
#include "tdgen/model/model.h"

const Feature *feature_of(const Model *model, const Record *def) {
  uint32_t row;
  return entity_row(model, def, ENTITY_FEATURE, &row) ? &model->features.items[row] : NULL;
}

TdbFeatures baseline_features(const Model *model) {
  return model->processors.count ? model->processors.items[0].features : 0;
}

TdbFeatures with_implied_features(const Model *model, TdbFeatures features) {
  FOR_EACH (const Feature, feature, model->features)
    if (features & feature->bit) features |= feature->implies;
  return features;
}

// A feature can name only earlier ones, whose implications are already complete.
TdbFeatures features_field(const Model *model, const Record *record, const char *name) {
  TdbFeatures features = 0;
  RecordList defs = def_list_field(model, record, name);
  FOR_EACH (const Record *const, def, defs) {
    const Feature *feature = feature_of(model, *def);
    if (feature) features |= feature->implies;
  }
  return features;
}

TdbExprId feature_guard_field(Model *model, const Record *record, const char *name) {
  TdbExprId guard = compile_guard(model, &(Scope){.owner = record}, record_field(record, name));
  uint32_t facts = expr_inputs(model, guard).facts;
  if (facts)
    error_at(model, record, "the %s of %s asks about %s, and it can test only features", name,
             describe_record(model, record), fact_name((TdbFact)__builtin_ctz(facts)));
  return guard;
}

// `owners` has, for each name that is taken, one more than the index of its def.
static const char *unique_name(const Model *model, NameMap *owners, RecordList defs,
                               uint32_t index) {
  const Record *def = defs.items[index];
  const char *name = string_field(model, def, "Name");
  uint32_t *owner = name_map_slot(model->arena, owners, text_of(name));
  if (*owner) {
    const Record *earlier = defs.items[*owner - 1];
    error_at(model, def, "the name \"%s\" is taken; choose another", name);
    note_at(model, earlier, "%s has it", describe_record(model, earlier));
  } else if (!record_is_a(def, "KnownExtension")) {
    *owner = index + 1;
  }
  return name;
}

static void read_features(Model *model) {
  RecordList defs = defs_derived_from(model->records, "SubtargetFeature");
  size_t limit = sizeof(TdbFeatures) * CHAR_BIT;
  if (!fits_table(model, defs.count, limit, "features",
                  defs.count > limit ? defs.items[limit] : NULL))
    return;
  NameMap owners = {0};
  for (uint32_t i = 0; i < defs.count; i++) {
    TdbFeatures bit = (TdbFeatures)1 << i;
    Feature feature = {.record = defs.items[i],
                       .name = unique_name(model, &owners, defs, i),
                       .bit = bit,
                       .implies = bit | features_field(model, defs.items[i], "Implies")};
    PUSH(model->arena, model->features, feature);
    set_entity(model, feature.record, ENTITY_FEATURE, i);
  }
}

void read_subtargets(Model *model) {
  read_features(model);
  RecordList defs = def_list_field(model, model->record, "Processors");
  if (!defs.count)
    error_at(model, model->record, "%s has no Processors; the first gives the baseline features",
             model->name);
  if (!fits_table(model, defs.count, UINT16_MAX, "processors", NULL)) return;
  NameMap owners = {0};
  for (uint32_t i = 0; i < defs.count; i++) {
    PUSH(model->arena, model->processors,
         (Processor){.record = defs.items[i],
                     .name = unique_name(model, &owners, defs, i),
                     .features = features_field(model, defs.items[i], "Features")});
  }
}

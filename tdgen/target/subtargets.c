#include "tdgen/target/subtargets.h"

#include <limits.h>

#include "tdgen/target/model.h"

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
static TdbFeatures features_field(const Model *model, const Record *record, const char *name) {
  TdbFeatures features = 0;
  RecordList defs = def_list_field(model, record, name);
  FOR_EACH (const Record *const, def, defs) {
    const Feature *feature = feature_of(model, *def);
    if (feature) features |= feature->implies;
  }
  return features;
}

static const char *unique_name(const Model *model, RecordList defs, uint32_t index) {
  const char *name = string_field(model, defs.items[index], "Name");
  for (uint32_t i = 0; i < index; i++) {
    if (!text_is(value_text(record_field(defs.items[i], "Name")), name)) continue;
    error_at(model, defs.items[index], "the name \"%s\" is taken; choose another", name);
    note_at(model, defs.items[i], "%s has it", describe_record(model, defs.items[i]));
    break;
  }
  return name;
}

static void read_features(Model *model) {
  RecordList defs = defs_derived_from(model->records, "SubtargetFeature");
  size_t limit = sizeof(TdbFeatures) * CHAR_BIT;
  if (!fits_table(model, defs.count, limit, "features",
                  defs.count > limit ? defs.items[limit] : NULL))
    return;
  for (uint32_t i = 0; i < defs.count; i++) {
    TdbFeatures bit = (TdbFeatures)1 << i;
    Feature feature = {.record = defs.items[i],
                       .name = unique_name(model, defs, i),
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
  for (uint32_t i = 0; i < defs.count; i++) {
    PUSH(model->arena, model->processors,
         (Processor){.record = defs.items[i],
                     .name = unique_name(model, defs, i),
                     .features = features_field(model, defs.items[i], "Features")});
  }
}

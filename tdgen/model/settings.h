// The settings that a description knows, and what its features take away: td/tdgen/Settings.td.
#ifndef TDGEN_MODEL_SETTINGS_H
#define TDGEN_MODEL_SETTINGS_H

#include "tdbackend/tables/settings.h"
#include "tdgen/model/fields.h"

typedef struct SettingEffect {
  TdbSettingEffect row;
  const Record *record;
} SettingEffect;

typedef struct Restriction {
  TdbRestriction row;
  const Record *record;
} Restriction;

typedef ARRAY(TdbSetting) SettingArray;

typedef struct SettingModel {
  SettingArray known[TDB_SETTING_KIND_COUNT]; // sorted, without repeats
  ARRAY(SettingEffect) effects;
  ARRAY(Restriction) restrictions;
  TdbExprId strict_alignment;
  bool refuses_unlisted;
  const char *default_system;
} SettingModel;

void read_settings(Model *model);

#endif

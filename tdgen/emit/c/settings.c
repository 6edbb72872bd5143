// The part `settings`: tdbackend/tables/settings.h.
#include "tdgen/model/settings.h"
#include "tdgen/emit/c/gen_c.h"

static const char *const KINDS[] = {
    NAMED(TDB_SETTING_SYSTEM),      NAMED(TDB_SETTING_FEATURE),    NAMED(TDB_SETTING_ATTRIBUTE),
    NAMED(TDB_SETTING_MODULE_FLAG), NAMED(TDB_SETTING_METADATA),   NAMED(TDB_SETTING_CODE_MODEL),
    NAMED(TDB_SETTING_OPTION),      NAMED(TDB_SETTING_CONSTRAINT),
};

static void write_known(CWriter *writer) {
  const SettingModel *settings = writer->model->settings;
  begin_table(writer, "TdbSettingEffect", "setting_effects");
  FOR_EACH (const SettingEffect, effect, settings->effects)
    write_row(writer, record_label(writer, effect->record), "[%u] = {%s, %s, %s}",
              writer->row_count, c_features(writer, effect->row.features),
              c_string(writer, effect->row.refusal), c_bool(effect->row.refuses_calls));
  end_table(writer);

  begin_table(writer, "TdbSetting", "known_settings");
  for (TdbSettingKind kind = 0; kind < TDB_SETTING_KIND_COUNT; kind++)
    FOR_EACH (const TdbSetting, setting, settings->known[kind])
      write_row(writer, setting == settings->known[kind].items ? KINDS[kind] : NULL, "{%s, %u}",
                c_string(writer, setting->name), setting->effect);
  end_table(writer);
}

static void write_restrictions(CWriter *writer) {
  const SettingModel *settings = writer->model->settings;
  begin_table(writer, "TdbRegister", "restricted_registers");
  FOR_EACH (const Restriction, restriction, settings->restrictions) {
    for (uint32_t i = 0; i < restriction->row.register_count; i++)
      write_item(writer, i, c_register(writer, restriction->row.registers[i]));
    if (restriction->row.register_count) end_row(writer, record_label(writer, restriction->record));
  }
  end_list_table(writer);

  begin_table(writer, "TdbRestriction", "restrictions");
  uint32_t first = 0;
  FOR_EACH (const Restriction, restriction, settings->restrictions) {
    begin_row(writer);
    begin_struct(writer);
    write_number(writer, "guard", restriction->row.guard);
    write_slice(writer, "registers", "register_count", "restricted_registers", first,
                restriction->row.register_count);
    write_member(writer, "reason", c_string(writer, restriction->row.reason));
    end_struct(writer);
    end_row(writer, record_label(writer, restriction->record));
    first += restriction->row.register_count;
  }
  end_table(writer);
}

void write_setting_tables(CWriter *writer) {
  const SettingModel *settings = writer->model->settings;
  write_heading(writer, "Settings");
  write_known(writer);
  write_restrictions(writer);
  put_string(writer->out, "\nstatic const TdbSettingTables settings_tables = {\n");
  uint32_t first = 0;
  for (TdbSettingKind kind = 0; kind < TDB_SETTING_KIND_COUNT; kind++) {
    put_format(writer->out, "    .known[%s] = {&known_settings[%u], %u},\n", KINDS[kind], first,
               settings->known[kind].count);
    first += settings->known[kind].count;
  }
  put_format(writer->out,
             "    .effects = setting_effects,\n"
             "    .restrictions = restrictions,\n"
             "    .restriction_count = %u,\n"
             "    .strict_alignment = %u,\n"
             "    .refuses_unlisted = %s,\n"
             "    .default_system = %s,\n"
             "};\n",
             settings->restrictions.count, settings->strict_alignment,
             c_bool(settings->refuses_unlisted), c_string(writer, settings->default_system));
}

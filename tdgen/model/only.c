#include "tdgen/model/only.h"

#include <stdlib.h>

#include "tdgen/records/records.h"

static bool names_location(const Model *model, const char *name, Location location) {
  if (location == NOWHERE) return false;
  Place place = place_of(model->diagnostics->sources, location);
  if (ends_with_path(text_of(place.file->path), text_of(name))) return true;
  const char *colon = strrchr(name, ':');
  char *end = NULL;
  return colon && strtoul(colon + 1, &end, 10) == place.line && !*end &&
         ends_with_path(text_of(place.file->path), (Text){name, (size_t)(colon - name)});
}

static bool names_record(const Model *model, const char *name, const Record *def) {
  LocationList trail = record_trail(def);
  FOR_EACH (const Location, location, trail)
    if (names_location(model, name, *location)) return true;
  return names_location(model, name, record_location(def));
}

const BitWord *records_named(const Model *model, StringList names) {
  RecordList defs = all_defs(model->records);
  BitWord *named = bitset_new(model->arena, defs.count);
  for (uint32_t i = 0; i < defs.count && !names.count; i++) bitset_add(named, i);
  FOR_EACH (const char *const, name, names) {
    const Record *exact = find_latest_def(model->records, text_of(*name));
    if (exact) {
      bitset_add(named, record_index(exact));
      continue;
    }
    bool fits_any = false;
    Speller speller = speller_for(text_of(*name));
    FOR_EACH (const Record *const, def, defs) {
      if (!fits_any) speller_consider(&speller, text_of(record_name(*def)));
      if (!names_record(model, *name, *def)) continue;
      bitset_add(named, record_index(*def));
      fits_any = true;
    }
    if (!fits_any)
      report_error(model->diagnostics, NOWHERE,
                   "--only=%s names no def, and no file or line that has one%s", *name,
                   did_you_mean(model->diagnostics, &speller));
  }
  return named;
}

#include "tdgen/records/suggest.h"

void mark_faulty_prefix(Records *records, Text prefix) {
  PUSH(records->arena, records->faulty_prefixes, text_to_string(records->arena, prefix));
}

void abandon_if_faulty(Records *records, Text name) {
  if (declared_as(records, existing_name(&records->names, name))->is_faulty) abandon(records);
  FOR_EACH (const char *const, prefix, records->faulty_prefixes)
    if (text_starts_with(name, *prefix)) abandon(records);
}

void consider_defs(const Records *records, Speller *speller) {
  FOR_EACH (const Record *const, def, records->defs)
    if (!(*def)->is_anonymous) speller_consider(speller, text_in((*def)->name));
}

void consider_fields(const Records *records, Speller *speller, const Layout *layout) {
  for (uint32_t i = 0; i < layout->count; i++)
    speller_consider(speller, name_text(&records->names, layout->fields[i].name));
}

const char *suggest_def(Records *records, Text name) {
  Speller speller = speller_for(name);
  consider_defs(records, &speller);
  return did_you_mean(records->diagnostics, &speller);
}

const char *suggest_class(Records *records, Name name) {
  if (declared_as(records, name)->as_multiclass) return "; it is a multiclass, which needs defm";
  if (find_latest_def(records, name_text(&records->names, name))) return "; it is a def";
  Speller speller = speller_for(name_text(&records->names, name));
  FOR_EACH (const Record *const, class, records->classes)
    speller_consider(&speller, text_in((*class)->name));
  return did_you_mean(records->diagnostics, &speller);
}

const char *suggest_multiclass(Records *records, Name name) {
  if (declared_as(records, name)->as_class) return "; it is a class, which needs def";
  Speller speller = speller_for(name_text(&records->names, name));
  for (Name other = NO_NAME; other < records->names.heads.count; other++)
    if (declared_as(records, other)->as_multiclass)
      speller_consider(&speller, name_text(&records->names, other));
  return did_you_mean(records->diagnostics, &speller);
}

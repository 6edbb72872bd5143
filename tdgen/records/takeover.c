#include "tdgen/records/takeover.h"

#include "tdgen/records/entries.h"
#include "tdgen/records/store.h"

bool yields_name(Records *records, Name name, NameSpace space, Location holder, Location claimant) {
  NameClash clash = {name_text(&records->names, name), space, holder, claimant};
  return records->name_rule && records->name_rule(records->diagnostics->sources, clash);
}

// A def of a multiclass belongs to whoever wrote the outermost `defm`.
static Location origin_of(const Record *def) { return def->trail ? def->trail->at : def->at; }

// Names stay unique, since printed records, JSON and generated C all tell records apart by them.
static Name rename_record(Record *record) {
  Records *records = record->records;
  const char *name = record_name(record);
  do name = format_string(records->arena, "%s_replaced", name);
  while (existing_name(&records->names, text_of(name)));
  Name fresh = intern_name(&records->names, text_of(name));
  record->name = name_as_string(records, fresh);
  records->has_renamed = true;
  return fresh;
}

static void displace_def(Records *records, Name name, Location claimant) {
  Record *def = def_named(records, name_as_string(records, name));
  if (!def || !yields_name(records, name, NAMES_OF_VALUES, origin_of(def), claimant)) return;
  string_place(records, rename_record(def))->as.named_def = def->value;
  string_place(records, name)->as.named_def = NULL;
  declare(records, name)->replaced_def = def;
}

// A def hides a global variable of its name anyway.
void free_def_name(Records *records, const Record *claimant) {
  const Value *name = name_string(claimant->name);
  if (name && !claimant->is_anonymous && def_named(records, name))
    displace_def(records, intern_name(&records->names, text_in(name)), origin_of(claimant));
}

void free_global_name(Records *records, Name name, Location claimant) {
  displace_def(records, name, claimant);
  const Declared *declared = declared_as(records, name);
  if (declared->as_global &&
      yields_name(records, name, NAMES_OF_VALUES, declared->global_at, claimant))
    declare(records, name)->as_global = NULL;
}

void free_type_name(Records *records, Name name, Location claimant) {
  Declared *declared = declare(records, name);
  if (declared->as_type && yields_name(records, name, NAMES_OF_TYPES, declared->type_at, claimant))
    declared->as_type = NULL;
  Record *class = declared->as_class;
  if (!class || !yields_name(records, name, NAMES_OF_TYPES, class->at, claimant)) return;
  declare(records, rename_record(class))->as_class = class;
  declared->replaced_class = class;
  declared->as_class = NULL;
}

void free_multiclass_name(Records *records, Name name, Location claimant) {
  Declared *declared = declare(records, name);
  if (declared->as_multiclass &&
      yields_name(records, name, NAMES_OF_MULTICLASSES, declared->as_multiclass->at, claimant))
    declared->as_multiclass = NULL;
}

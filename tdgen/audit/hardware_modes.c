// Reads the types and classes whose sizes LLVM chooses by hardware mode, as in the default mode.
#include "tdgen/audit/readers.h"

// Of a choice by mode, what the default mode takes; of any other def, itself.
static const Record *in_default_mode(const Record *def) {
  ValueList modes = value_list(record_field(def, "Modes"));
  ValueList choices = value_list(record_field(def, "Objects"));
  if (!choices.count || choices.count != modes.count) return def;
  const Record *choice = value_def(choices.items[0]);
  for (uint32_t i = 0; i < modes.count; i++)
    if (def_is(value_def(modes.items[i]), "DefaultMode")) choice = value_def(choices.items[i]);
  return choice ? choice : def;
}

void read_llvm_value_types(Model *model) {
  RecordList defs = defs_derived_from(model->records, "ValueType");
  FOR_EACH (const Record *const, def, defs) add_value_type(model, *def, in_default_mode(*def));
}

static SizeFields size_fields_of(const Record *def) {
  const Record *by_mode = value_def(record_field(def, "RegInfos"));
  return by_mode ? (SizeFields){in_default_mode(by_mode), "RegSize", "SpillAlignment"}
                 : (SizeFields){def, "Size", "Alignment"};
}

// LLVM's banks are not read, since they do not say where a value of each size lives.
void read_llvm_register_classes(Model *model) {
  if (list_classes(model, size_fields_of)) relate_classes(model);
}

#include "tdgen/records/store.h"

void start_record(Record *record, Records *records, const Value *name, Location at) {
  *record = (Record){.records = records,
                     .name = name,
                     .layout = records->shapes.no_fields,
                     .lineage = records->shapes.no_parents,
                     .at = at};
}

const Value *def_as_value(Record *def) {
  if (!def->value)
    def->value = make_def_value(def->records, def, lineage_type(def->records, def->lineage));
  return def->value;
}

const Value *name_string(const Value *name) {
  if (is_form(name, FORM_ANONYMOUS_NAME)) return name->operands[0];
  return name->kind == VALUE_STRING ? name : NULL;
}

Record *def_named(const Records *records, const Value *string) {
  if (string->is_code) string = find_string(records, text_in(string));
  return string && string->as.named_def ? string->as.named_def->as.record : NULL;
}

const char *record_name(const Record *record) { return text_in(name_string(record->name)).bytes; }
bool record_is_class(const Record *record) { return record->as_class; }
bool record_is_anonymous(const Record *record) { return record->is_anonymous; }
uint32_t record_index(const Record *record) { return record->index; }
Location record_location(const Record *record) { return record->at; }
const Value *record_value(const Record *record) { return record->value; }
RecordList record_parents(const Record *record) { return record->lineage->parents; }

RecordList record_ancestors(const Record *record) {
  return lineage_ancestors(record->records, record->lineage);
}

bool record_derives_from(const Record *record, const Record *base) {
  RecordList ancestors = record_ancestors(record);
  for (uint32_t i = 0; i < ancestors.count; i++)
    if (ancestors.items[i] == base) return true;
  return false;
}

bool record_is_a(const Record *record, const char *class_name) {
  if (!record) return false;
  const NameUses *uses = uses_of_name(record->records, asked_name(record->records, class_name));
  return record_derives_from(record, first_class_of(uses->declared));
}

static LocationList collect_trail(const Record *record, bool with_loops) {
  uint32_t count = 0;
  for (const Trail *step = record->trail; step; step = step->inner)
    count += with_loops || !step->is_through_loop;
  Location *items = NEW_ARRAY(record->records->arena, Location, count), *item = items + count;
  for (const Trail *step = record->trail; step; step = step->inner)
    if (with_loops || !step->is_through_loop) *--item = step->at;
  return (LocationList){items, count};
}

LocationList record_trail(const Record *record) { return collect_trail(record, true); }

LocationList record_trail_outside_loops(const Record *record) {
  return collect_trail(record, false);
}

void note_record_trail(Diagnostics *diagnostics, const Record *record) {
  LocationList trail = record_trail(record);
  FOR_EACH (const Location, at, trail) report_note(diagnostics, *at, "instantiated by this defm");
}

uint32_t record_field_count(const Record *record) { return record->layout->count; }

Field record_field_at(const Record *record, uint32_t index) {
  const FieldShape *shape = &record->layout->fields[index];
  const Slot *slot = slot_at(record, index);
  return (Field){.name = spelling_of(record->records, shape->name),
                 .type = shape->type,
                 .value = slot->value,
                 .set_at = slot->set_at,
                 .set_by_let = slot->let != NO_LET,
                 .has_field_keyword = shape->has_field_keyword};
}

static uint32_t index_of(const Record *record, const char *name) {
  if (!record) return NO_FIELD;
  Records *records = record->records;
  return find_field(records, record->layout, asked_name(records, name));
}

const Value *record_field(const Record *record, const char *name) {
  uint32_t index = index_of(record, name);
  return index == NO_FIELD ? NULL : slot_at(record, index)->value;
}

bool record_find_field(const Record *record, const char *name, Field *field) {
  uint32_t index = index_of(record, name);
  if (index != NO_FIELD) *field = record_field_at(record, index);
  return index != NO_FIELD;
}

uint32_t class_parameter_count(const Record *record) {
  return record->as_class ? record->as_class->head.parameters.count : 0;
}

Field class_parameter_at(const Record *record, uint32_t index) {
  const Parameter *parameter = &record->as_class->head.parameters.items[index];
  return (Field){.name = variable_spelling(parameter->variable),
                 .type = parameter->variable->type,
                 .value = parameter->default_value,
                 .set_at = parameter->at};
}

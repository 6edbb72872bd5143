// Finding records, and reading values.
#include <ctype.h>
#include <stdlib.h>

#include "tdgen/records/bits.h"
#include "tdgen/records/store.h"

static const Declared *find_declared(const Records *records, Text name) {
  return uses_of_name(records, existing_name(&records->names, name))->declared;
}

const Record *find_latest_def(const Records *records, Text name) {
  const Value *string = find_string(records, name);
  return string ? def_named(records, string) : NULL;
}

const Record *find_latest_class(const Records *records, Text name) {
  const Declared *declared = find_declared(records, name);
  return declared ? declared->as_class : NULL;
}

const Record *find_def(const Records *records, Text name) {
  const Declared *declared = records->has_renamed ? find_declared(records, name) : NULL;
  return declared && declared->replaced_def ? declared->replaced_def
                                            : find_latest_def(records, name);
}

const Record *find_class(const Records *records, Text name) {
  return first_class_of(find_declared(records, name));
}

bool def_is(const Record *def, const char *name) {
  if (!def) return false;
  if (def->records->has_renamed) return def == find_def(def->records, text_of(name));
  const char *own = record_name(def);
  return *own == *name && !strcmp(own, name);
}

RecordList all_defs(const Records *records) {
  return (RecordList){records->defs.items, records->defs.count};
}

RecordList all_classes(const Records *records) {
  return (RecordList){records->classes.items, records->classes.count};
}

RecordList defs_derived_from(const Records *records, const char *class_name) {
  return defs_of_class(records, find_class(records, text_of(class_name)));
}

RecordList defs_of_class(const Records *records, const Record *base) {
  if (!base) return (RecordList){0};
  RecordArray derived = {0};
  FOR_EACH (const Record *const, def, records->defs) {
    Lineage *lineage = (*def)->lineage;
    if (lineage->asked_base != base) lineage->has_asked_base = record_derives_from(*def, base);
    lineage->asked_base = base;
    if (lineage->has_asked_base) PUSH(records->arena, derived, *def);
  }
  return (RecordList){derived.items, derived.count};
}

// Sorting these touches no record.
typedef struct NamedRecord {
  const char *name;
  const Record *record;
} NamedRecord;

static int compare_bytes(const void *a, const void *b) {
  return strcmp(((const NamedRecord *)a)->name, ((const NamedRecord *)b)->name);
}

static size_t count_digits(const char *text) {
  size_t count = 0;
  while (isdigit((unsigned char)text[count])) count++;
  return count;
}

// Of two runs of digits at the same place, the longer is the greater.
static int compare_numbers(const void *left, const void *right) {
  const char *a = ((const NamedRecord *)left)->name, *b = ((const NamedRecord *)right)->name;
  while (*a && *b) {
    size_t digits = count_digits(a), other_digits = count_digits(b);
    if (digits && other_digits && digits != other_digits) return digits < other_digits ? -1 : 1;
    size_t step = digits && other_digits ? digits : 1;
    int order = memcmp(a, b, step);
    if (order) return order;
    a += step;
    b += step;
  }
  return strcmp(a, b);
}

RecordList sorted_by_name(const Records *records, RecordList list, NameOrder order) {
  NamedRecord *named = NEW_ARRAY(records->arena, NamedRecord, list.count);
  for (uint32_t i = 0; i < list.count; i++) {
    // Copies lie side by side, so the sort finds them in the cache.
    Text name = text_in(name_string(list.items[i]->name));
    named[i] = (NamedRecord){text_to_string(records->arena, name), list.items[i]};
  }
  qsort(named, list.count, sizeof *named, order == ORDER_BYTES ? compare_bytes : compare_numbers);
  const Record **sorted = NEW_ARRAY(records->arena, const Record *, list.count);
  for (uint32_t i = 0; i < list.count; i++) sorted[i] = named[i].record;
  return (RecordList){sorted, list.count};
}

// In three stages, since each needs what the one before has fetched.
void prefetch_records(RecordList list, uint32_t index) {
  enum { CACHE_LINE = 64 };
  if (list.count - index <= 3) return;
  const Record *const *ahead = list.items + index;
  __builtin_prefetch(ahead[3]);
  __builtin_prefetch(&ahead[3]->as_class);
  __builtin_prefetch(ahead[2]->name->operands);
  __builtin_prefetch(ahead[2]->lineage);
  __builtin_prefetch(ahead[2]->own);
  for (uint32_t line = 1; line <= 3; line++)
    __builtin_prefetch((const char *)ahead[2]->slots + line * CACHE_LINE);
  uint32_t count = own_slot_count(ahead[1]);
  for (uint32_t i = 0; i < count; i++) __builtin_prefetch(ahead[1]->slots[i].value);
}

ValueKind value_kind(const Value *value) { return value ? value->kind : VALUE_UNSET; }

bool value_as_int(const Value *value, int64_t *result) { return value && known_int(value, result); }

int64_t value_int_or(const Value *value, int64_t otherwise) {
  int64_t integer;
  return value_as_int(value, &integer) ? integer : otherwise;
}

Text value_text(const Value *value) {
  return value_kind(value) == VALUE_STRING ? text_in(value) : (Text){0};
}

const char *value_string(const Value *value) { return value_text(value).bytes; }

const Record *value_def(const Value *value) {
  return value_kind(value) == VALUE_DEF ? value->as.record : NULL;
}

ValueList value_list(const Value *value) {
  return value_kind(value) == VALUE_LIST ? operands_of(value) : (ValueList){0};
}

const char *value_variable_name(const Value *value) {
  return value_kind(value) == VALUE_VARIABLE ? variable_spelling(value) : NULL;
}

Bit value_as_selected_bit(const Value *value) {
  if (!value || !is_form(value, FORM_BIT)) return (Bit){.state = BIT_UNSET};
  return (Bit){BIT_REFERENCE, value->operands[0], (int32_t)value->as.integer};
}

const Value *dag_operator(const Value *value) {
  return value_kind(value) == VALUE_DAG ? value->operands[0] : NULL;
}

const char *dag_operator_name(const Value *value) {
  return value_kind(value) == VALUE_DAG ? value_string(dag_name_at(value, 0)) : NULL;
}

ValueList dag_arguments(const Value *value) {
  if (value_kind(value) != VALUE_DAG) return (ValueList){0};
  return (ValueList){value->operands + 1, dag_positions(value) - 1};
}

const char *dag_argument_name(const Value *value, uint32_t index) {
  return index < dag_arguments(value).count ? value_string(dag_name_at(value, index + 1)) : NULL;
}

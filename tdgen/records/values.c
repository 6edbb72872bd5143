#include "tdgen/records/bits.h"
#include "tdgen/records/store.h"

// A value that may not exist yet. The tail is its operands, bytes or runs.
typedef struct Key {
  ValueKind kind;
  Operator op;
  bool is_code;
  uint32_t count, hash;
  const Type *type;
  Payload as;
  const void *tail;
  size_t tail_size;
} Key;

static uint64_t mix(uint64_t hash, uint64_t word) {
  hash = (hash ^ word) * 0x9e3779b97f4a7c15;
  return hash ^ hash >> 32;
}

static inline uint32_t hash_of(const Key *key) {
  if (key->kind == VALUE_STRING) return text_hash((Text){key->tail, key->tail_size}) + key->is_code;
  uint64_t hash = mix((uintptr_t)key->type + ((uint64_t)key->op << 48), (uint64_t)key->as.integer);
  for (size_t at = 0; at < key->tail_size; at += sizeof(uintptr_t)) {
    uintptr_t word;
    memcpy(&word, (const char *)key->tail + at, sizeof word);
    hash = mix(hash, word);
  }
  return (uint32_t)mix(hash, key->kind);
}

static inline bool matches(const Value *value, const Key *key) {
  return value->kind == key->kind && value->op == key->op && value->is_code == key->is_code &&
         value->count == key->count && value->type == key->type &&
         value->as.integer == key->as.integer &&
         (!key->tail_size || !memcmp(value->operands, key->tail, key->tail_size));
}

static inline ValueEntry *probe(const Values *values, Key *key) {
  key->hash = hash_of(key);
  for (uint32_t i = key->hash;; i++) {
    ValueEntry *entry = &values->entries[i & (values->capacity - 1)];
    if (!entry->value || (entry->hash == key->hash && matches(entry->value, key))) return entry;
  }
}

static void grow(Records *records) {
  enum { SMALLEST = 1 << 12 };
  Values *values = &records->values;
  uint32_t capacity = values->capacity ? 2 * values->capacity : SMALLEST;
  ValueEntry *entries = NEW_ARRAY(records->arena, ValueEntry, capacity);
  for (uint32_t i = 0; i < values->capacity; i++) {
    if (!values->entries[i].value) continue;
    uint32_t at = values->entries[i].hash;
    while (entries[at & (capacity - 1)].value) at++;
    entries[at & (capacity - 1)] = values->entries[i];
  }
  values->entries = entries;
  values->capacity = capacity;
}

static Value *allocate(Records *records, const Key *key) {
  bool is_terminated = key->kind == VALUE_STRING;
  Value *value = arena_alloc(records->arena, sizeof *value + key->tail_size + is_terminated);
  *value = (Value){.kind = key->kind,
                   .op = key->op,
                   .is_code = key->is_code,
                   .count = key->count,
                   .type = key->type,
                   .as = key->as,
                   .size = 1};
  if (key->tail_size) memcpy(value->operands, key->tail, key->tail_size);
  if (is_terminated) ((char *)value->operands)[key->tail_size] = '\0';
  return value;
}

static const Value *insert(Records *records, ValueEntry *entry, const Key *key,
                           const Value *value) {
  Values *values = &records->values;
  *entry = (ValueEntry){key->hash, value};
  if (++values->count > values->capacity / 4 * 3) grow(records);
  return value;
}

typedef struct Totals {
  VariableMask variables;
  uint32_t depth;
  uint64_t size;
} Totals;

static void add_part(Totals *totals, const Value *part) {
  totals->variables |= part->variables;
  totals->size += part->size;
  if (part->depth > totals->depth) totals->depth = part->depth;
}

static void set_totals(Records *records, Value *value, Totals totals) {
  if (totals.depth >= MAX_NESTING) fail(records, "a value nests more than %d deep", MAX_NESTING);
  if (totals.size >= MAX_VALUE_SIZE)
    fail(records, "a value has more than %d parts when written out", MAX_VALUE_SIZE);
  value->variables = totals.variables;
  value->depth = totals.depth + 1;
  value->size = (uint32_t)totals.size + 1;
}

static inline const Value *make_leaf(Records *records, Key key, VariableMask variables) {
  ValueEntry *entry = probe(&records->values, &key);
  if (entry->value) return entry->value;
  Value *value = allocate(records, &key);
  value->variables = variables;
  value->size += key.count;
  return insert(records, entry, &key, value);
}

static VariableMask own_variables(const Value *value) {
  if (value->kind != VALUE_EXPRESSION) return 0;
  if (is_form(value, FORM_ANONYMOUS_NAME)) return HOLDS_ANONYMOUS_NAME;
  bool is_decided = (is_form(value, BANG_AND) && value_int_or(value->operands[0], 1) == 0) ||
                    (is_form(value, BANG_OR) && value_int_or(value->operands[0], 0) == -1);
  return HOLDS_EXPRESSION | (is_decided ? HOLDS_UNSETTLED : 0);
}

static inline const Value *make_compound(Records *records, Key key, ValueList parts) {
  key.count = parts.count;
  key.tail = parts.items;
  key.tail_size = parts.count * sizeof *parts.items;
  ValueEntry *entry = probe(&records->values, &key);
  if (entry->value) return entry->value;
  Value *value = allocate(records, &key);
  Totals totals = {.variables = own_variables(value)};
  FOR_EACH (const Value *const, part, parts)
    if (*part) add_part(&totals, *part);
  set_totals(records, value, totals);
  return insert(records, entry, &key, value);
}

const Value *make_int(Records *records, int64_t integer) {
  const Value **common = records->values.common_integers;
  bool is_common = integer >= 0 && integer < COMMON_INTEGERS;
  if (is_common && common[integer]) return common[integer];
  const Value *value = make_leaf(
      records, (Key){.kind = VALUE_INT, .type = records->types.integer, .as.integer = integer}, 0);
  if (is_common) common[integer] = value;
  return value;
}

void check_string_size(Records *records, uint64_t size) {
  if (size > MAX_STRING_SIZE) fail(records, "a string is longer than %d bytes", MAX_STRING_SIZE);
}

void check_list_size(Records *records, uint64_t size) {
  if (size > MAX_LIST_SIZE) fail(records, "a list has more than %d elements", MAX_LIST_SIZE);
}

static Key text_key(const Records *records, Text text, bool is_code) {
  return (Key){.kind = VALUE_STRING,
               .is_code = is_code,
               .count = (uint32_t)text.size,
               .type = records->types.string,
               .tail = text.bytes,
               .tail_size = text.size};
}

const Value *make_text(Records *records, Text text, bool is_code) {
  check_string_size(records, text.size);
  return make_leaf(records, text_key(records, text, is_code), 0);
}

const Value *make_string(Records *records, Text text) { return make_text(records, text, false); }

const Value *find_string(const Records *records, Text text) {
  Key key = text_key(records, text, false);
  return probe(&records->values, &key)->value;
}

const Value *make_list(Records *records, const Type *element, ValueList elements) {
  check_list_size(records, elements.count);
  return make_compound(records, (Key){.kind = VALUE_LIST, .type = list_type(records, element)},
                       elements);
}

const Value *make_dag(Records *records, ValueList parts) {
  check_list_size(records, parts.count / 2);
  return make_compound(records, (Key){.kind = VALUE_DAG, .type = records->types.dag}, parts);
}

const Value *make_expression(Records *records, Operator op, const Type *type, Payload payload,
                             ValueList operands) {
  return make_compound(
      records, (Key){.kind = VALUE_EXPRESSION, .op = op, .type = type, .as = payload}, operands);
}

const Value *make_bits(Records *records, const BitRun *runs, uint32_t count) {
  int64_t width = 0;
  for (uint32_t i = 0; i < count; i++) width += runs[i].width;
  Key key = {.kind = VALUE_BITS,
             .count = count,
             .type = bits_type(records, width),
             .tail = runs,
             .tail_size = count * sizeof *runs};
  ValueEntry *entry = probe(&records->values, &key);
  if (entry->value) return entry->value;
  Value *value = allocate(records, &key);
  Totals totals = {.size = (uint64_t)width};
  for (const BitRun *run = runs; run < runs + count; run++) {
    if (!has_source(run)) continue;
    add_part(&totals, run->source);
    if (run->kind == RUN_WHOLE && !is_its_own_bit(run->source)) totals.variables |= HOLDS_UNSETTLED;
  }
  set_totals(records, value, totals);
  return insert(records, entry, &key, value);
}

const Value *make_def_value(Records *records, Record *def, const Type *type) {
  return allocate(records, &(Key){.kind = VALUE_DEF, .type = type, .as.record = def});
}

const Value *make_parameter(Records *records, Name name, const Type *type, uint32_t position,
                            VariableMask template_bit) {
  Key key = {.kind = VALUE_VARIABLE, .type = type, .as = {.name = name, .position = position}};
  Value *variable = (Value *)make_leaf(records, key, template_bit);
  variable->spelling = spelling_of(records, name);
  return variable;
}

const Value *make_variable(Records *records, Name name, const Type *type) {
  return make_parameter(records, name, type, 0, plain_name_bit(name));
}

void start_values(Records *records) {
  Values *values = &records->values;
  grow(records);
  values->unset = allocate(records, &(Key){.kind = VALUE_UNSET});
  for (int bit = 0; bit <= 1; bit++)
    values->bit[bit] =
        allocate(records, &(Key){.kind = VALUE_BIT, .type = records->types.bit, .as.integer = bit});
  values->empty_string = make_string(records, TEXT(""));
}

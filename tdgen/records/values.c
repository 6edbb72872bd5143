// Hash-consing: a value is looked for before it is made, so each exists once. Its operands are
// shared already, so the search hashes and compares their addresses, and never walks a tree.
//
// That search often misses the cache, and many values have only one user. So the first value that
// is made with some largest operand hangs on that operand, and stays out of the table:
//
//   making         the first_user of "long"   so
//   ["long", "a"]  is null                    it cannot exist yet, and is made as that user
//   ["long", "a"]  matches                    that is the answer
//   ["long", "b"]  is another                 it is looked for in the table, and added there
//
// Any operand would do, if equal values choose the same one. The largest is the least likely to be
// shared with other values.
#include "support/bits.h"
#include "tdgen/records/bits.h"
#include "tdgen/records/store.h"

// The functions here are small and hot, and each caller knows the kind.
#define SPECIALISED static inline __attribute__((always_inline))

// A value that may not exist yet. The tail is its operands, bytes or runs. Strings that are not
// code are shared as names instead.
typedef struct Key {
  ValueKind kind;
  Operator op;
  uint32_t count;
  const Type *type;
  Payload as;
  const void *tail;
  size_t tail_size;
} Key;

SPECIALISED uint64_t mix(uint64_t hash, uint64_t word) {
  hash = (hash ^ word) * HASH_MULTIPLIER;
  return hash ^ hash >> 32;
}

SPECIALISED uintptr_t word_at(const void *words, size_t offset) {
  uintptr_t word;
  memcpy(&word, (const char *)words + offset, sizeof word);
  return word;
}

SPECIALISED uint32_t hash_of(const Key *key) {
  if (key->kind == VALUE_STRING) return text_hash((Text){key->tail, key->tail_size});
  uint64_t hash = mix((uintptr_t)key->type + ((uint64_t)key->op << 48), (uint64_t)key->as.integer);
  for (size_t at = 0; at < key->tail_size; at += sizeof(uintptr_t))
    hash = mix(hash, word_at(key->tail, at));
  return (uint32_t)hash;
}

SPECIALISED bool matches(const Value *value, const Key *key) {
  if (value->kind != key->kind || value->count != key->count) return false;
  if (key->kind == VALUE_STRING)
    return text_equal(text_in(value), (Text){key->tail, key->tail_size});
  if (value->op != key->op || value->type != key->type || value->as.integer != key->as.integer)
    return false;
  for (size_t at = 0; at < key->tail_size; at += sizeof(uintptr_t))
    if (word_at(value->operands, at) != word_at(key->tail, at)) return false;
  return true;
}

// Null if there is no such value.
SPECIALISED const Value *find(const TagTable *table, const Key *key, uint32_t hash) {
  for (Candidates candidates = first_candidates(table, hash); has_candidate(table, &candidates);) {
    const Value *value = take_candidate(table, &candidates);
    if (matches(value, key)) return value;
  }
  return NULL;
}

// What a value's parts add up to.
typedef struct Totals {
  VariableMask variables;
  uint32_t depth;
  uint64_t size;
} Totals;

SPECIALISED void add_part(Totals *totals, const Value *part) {
  totals->variables |= part->variables;
  totals->size += part->size;
  if (part->depth > totals->depth) totals->depth = part->depth;
}

static VariableMask own_variables(Operator op, const Type *type, const Value *first) {
  if (op == BANG_EXISTS || op == BANG_INSTANCES || (op == BANG_CAST && type->kind == TYPE_RECORD) ||
      ((op == BANG_HEAD || op == BANG_TAIL) && value_kind(first) == VALUE_LIST))
    return HOLDS_EXPRESSION | HOLDS_POSTPONED;
  bool is_decided = (op == BANG_AND && value_int_or(first, 1) == 0) ||
                    (op == BANG_OR && value_int_or(first, 0) == -1);
  return HOLDS_EXPRESSION | (is_decided ? HOLDS_UNSETTLED : 0);
}

SPECIALISED Totals totals_of(const Key *key) {
  Totals totals = {0};
  const Value *const *parts = key->tail;
  const BitRun *runs = key->tail;
  if (key->kind == VALUE_STRING) return (Totals){.size = key->count};
  if (key->kind == VALUE_EXPRESSION)
    totals.variables = own_variables(key->op, key->type, key->count ? parts[0] : NULL);
  if (key->kind == VALUE_BITS) totals.size = key->type->width;
  for (uint32_t i = 0; i < key->count; i++) {
    if (key->kind != VALUE_BITS) {
      if (parts[i]) add_part(&totals, parts[i]);
    } else if (has_source(&runs[i])) {
      add_part(&totals, runs[i].source);
      if (runs[i].kind == RUN_WHOLE && !is_its_own_bit(runs[i].source))
        totals.variables |= HOLDS_UNSETTLED;
    }
  }
  return totals;
}

SPECIALISED void count_memory(Records *records, size_t size) {
  if ((records->values.memory += size) > MAX_VALUE_MEMORY)
    fail(records, "the values take more than %d MiB in all", MAX_VALUE_MEMORY >> 20);
}

SPECIALISED Value *allocate(Records *records, const Key *key, Totals totals) {
  if (totals.depth >= MAX_NESTING) fail(records, "a value nests more than %d deep", MAX_NESTING);
  if (totals.size >= MAX_VALUE_SIZE)
    fail(records, "a value has more than %d parts when written out", MAX_VALUE_SIZE);
  size_t memo_size = totals.variables ? sizeof(Memo) : 0, is_terminated = key->kind == VALUE_STRING;
  size_t size = memo_size + sizeof(Value) + key->tail_size + is_terminated;
  count_memory(records, size);
  char *block = arena_alloc(records->arena, size);
  Value *value = (Value *)(block + memo_size);
  if (memo_size) *memo_of(value) = (Memo){0};
  *value = (Value){.kind = key->kind,
                   .op = key->op,
                   .depth = totals.depth + 1,
                   .is_code = key->kind == VALUE_STRING,
                   .count = key->count,
                   .type = key->type,
                   .as = key->as,
                   .variables = totals.variables,
                   .size = (uint32_t)totals.size + 1};
  if (key->tail_size) memcpy(value->operands, key->tail, key->tail_size);
  if (is_terminated) ((char *)value->operands)[key->tail_size] = '\0';
  return value;
}

// Null if it has no operands.
SPECIALISED Value *largest_operand(const Key *key) {
  if (key->kind == VALUE_STRING || key->kind == VALUE_BITS) return NULL;
  const Value *const *parts = key->tail, *largest = NULL;
  uint32_t size = 0, count = key->kind == VALUE_DAG ? key->count / 2 : key->count;
  for (uint32_t i = 0; i < count; i++) {
    largest = parts[i]->size >= size ? parts[i] : largest;
    size = largest->size;
  }
  return (Value *)largest;
}

// `variables` are those that its parts do not account for.
SPECIALISED const Value *intern(Records *records, Key key, VariableMask variables) {
  // Many values have one user, which then needs no search.
  Value *largest = largest_operand(&key);
  bool is_first_user = largest && !largest->first_user;
  TagTable *table = &records->values.table;
  uint32_t hash = 0;
  if (!is_first_user) {
    if (largest && matches(largest->first_user, &key)) return largest->first_user;
    const Value *known = find(table, &key, hash = hash_of(&key));
    if (known) return known;
  }
  Totals totals = totals_of(&key);
  totals.variables |= variables;
  const Value *value = allocate(records, &key, totals);
  if (is_first_user) return largest->first_user = value;
  add_to_table(records->arena, table, value, hash);
  return value;
}

SPECIALISED Key with_parts(Key key, ValueList parts) {
  key.count = parts.count;
  key.tail = parts.items;
  key.tail_size = parts.count * sizeof *parts.items;
  return key;
}

const Value *make_int(Records *records, int64_t integer) {
  const Value **common = records->values.common_integers;
  bool is_common = integer >= 0 && integer < COMMON_INTEGERS;
  if (is_common && common[integer]) return common[integer];
  const Value *value = intern(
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

const Value *start_string(Records *records, Name name) {
  size_t size = name_text(&records->names, name).size;
  count_memory(records, sizeof(Value) + size);
  Value *string = string_place(records, name);
  *string = (Value){.kind = VALUE_STRING,
                    .depth = 1,
                    .count = (uint32_t)size,
                    .type = records->types.string,
                    .size = (uint32_t)size + 1};
  return string;
}

const Value *make_text(Records *records, Text text, bool is_code) {
  enum { BYTES_PER_STEP = 256 };
  check_string_size(records, text.size);
  take_steps(records, text.size / BYTES_PER_STEP);
  if (!is_code) return name_as_string(records, intern_name(&records->names, text));
  Key key = {.kind = VALUE_STRING,
             .count = (uint32_t)text.size,
             .type = records->types.string,
             .tail = text.bytes,
             .tail_size = text.size};
  return intern(records, key, 0);
}

const Value *make_string(Records *records, Text text) { return make_text(records, text, false); }

const Value *find_string(const Records *records, Text text) {
  const Value *string = string_place(records, existing_name(&records->names, text));
  return string->kind == VALUE_STRING ? string : NULL;
}

const Value *make_list(Records *records, const Type *element, ValueList elements) {
  enum { ELEMENTS_PER_STEP = 8 };
  check_list_size(records, elements.count);
  take_steps(records, elements.count / ELEMENTS_PER_STEP);
  Key key = {.kind = VALUE_LIST, .type = list_type(records, element)};
  return intern(records, with_parts(key, elements), 0);
}

const Value *make_dag(Records *records, ValueList parts) {
  check_list_size(records, parts.count / 2);
  Key key = {.kind = VALUE_DAG, .type = records->types.dag};
  return intern(records, with_parts(key, parts), 0);
}

const Value *make_expression(Records *records, Operator op, const Type *type, Payload payload,
                             ValueList operands) {
  Key key = {.kind = VALUE_EXPRESSION, .op = op, .type = type, .as = payload};
  return intern(records, with_parts(key, operands), 0);
}

const Value *make_bits(Records *records, const BitRun *runs, uint32_t count) {
  int64_t width = 0;
  for (uint32_t i = 0; i < count; i++) width += runs[i].width;
  Key key = {.kind = VALUE_BITS,
             .count = count,
             .type = bits_type(records, width),
             .tail = runs,
             .tail_size = count * sizeof *runs};
  return intern(records, key, 0);
}

const Value *make_variable(Records *records, Name name, const Type *type, uint32_t position,
                           VariableMask bit) {
  Key key = {.kind = VALUE_VARIABLE, .type = type, .as = {.name = name, .position = position}};
  return intern(records, with_parts(key, OPERANDS(name_as_string(records, name))), bit);
}

const Value *make_plain_variable(Records *records, Name name, const Type *type) {
  return make_variable(records, name, type, 0, plain_bit(name));
}

// These are made once each, so the table need not know them.

const Value *make_def_value(Records *records, Record *def, const Type *type) {
  return allocate(records, &(Key){.kind = VALUE_DEF, .type = type, .as.record = def}, (Totals){0});
}

const Value *make_anonymous_name(Records *records, const Value *string) {
  Key key =
      with_parts((Key){.kind = VALUE_EXPRESSION, .op = FORM_ANONYMOUS_NAME, .type = string->type},
                 (ValueList){&string, 1});
  return allocate(records, &key, (Totals){.variables = HOLDS_ANONYMOUS_NAME});
}

void start_values(Records *records) {
  Values *values = &records->values;
  grow_table(records->arena, &values->table);
  values->unset = allocate(records, &(Key){.kind = VALUE_UNSET}, (Totals){0});
  for (int bit = 0; bit <= 1; bit++) {
    Key key = {.kind = VALUE_BIT, .type = records->types.bit, .as.integer = bit};
    values->bit[bit] = allocate(records, &key, (Totals){0});
  }
  values->empty_string = make_string(records, TEXT(""));
}

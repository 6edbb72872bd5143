// Everything that one evaluation owns. For the files of this folder only.
//
// All that is known of a name lies in one block, so the search that interns it finds the rest too.
// After `def R3 : Reg;`:
//
//   NameHead     NameUses                         Value                        bytes
//   its number   a class, multiclass or global;   the string "R3", and the     R 3 \0
//                where it last was as a field;    def that it names
//                the local variable in scope
//
// So `!cast<Reg>("R" # 3)` searches once, to make the string, and then only follows a pointer.
#ifndef TDGEN_RECORDS_STORE_H
#define TDGEN_RECORDS_STORE_H

#include <regex.h>

#include "tdgen/records/errors.h"
#include "tdgen/records/lets.h"
#include "tdgen/records/print.h"
#include "tdgen/records/quirks.h"
#include "tdgen/records/record.h"
#include "tdgen/records/resolve.h"
#include "tdgen/syntax/input.h"
#include "tdgen/syntax/limits.h"

typedef struct Multiclass Multiclass;
typedef struct Draft Draft;

// Each of these has a namespace of its own.
typedef struct Declared {
  Record *as_class;
  Multiclass *as_multiclass;
  const Value *as_global; // A top-level `defvar`, or a `defset`.
  const Type *as_type;
  Location global_at, type_at;
  const Record *replaced_def, *replaced_class; // Those that yielded the name.
  bool is_faulty; // Its declaration had an error, which its uses do not repeat.
} Declared;

// It lies before the name as a string value, whose bytes are the name's own.
typedef struct NameUses {
  Declared *declared;
  uint32_t field_hint; // 1 + its index in the last layout that had it; 0 if none has it.
  uint32_t local;      // 1 + the index of the innermost local variable of this name, or 0.
} NameUses;

typedef ARRAY(const Record *) RecordArray;

// A `defset` whose body is being read.
typedef struct Defset {
  struct Defset *outer;
  Location at;
  const Type *element;
  ARRAY(const Value *) members;
} Defset;

// What the body of a !foreach, !filter or !sort gave for an item.
typedef struct Application {
  const Value *variable, *body, *item, *result;
} Application;

enum { REMEMBERED_APPLICATIONS = 1 << 10, ASKED_NAME_BITS = 10 };

struct Records {
  Arena *arena;
  Diagnostics *diagnostics;
  Names names;
  Types types;
  Values values;
  Shapes shapes;
  Lets lets;
  RecordArray defs, classes;
  uint32_t anonymous_count, template_count;
  ARRAY(const char *) faulty_prefixes;
  Quirks quirks;
  NameRule *name_rule;
  bool has_renamed; // Some record has yielded its name.

  // Working state. Nested work uses the stacks above what its caller has on them.
  ARRAY(const Value *) stack;
  ARRAY(BitRun) runs;
  ARRAY(Binding) bindings;
  ARRAY(const Value *const *) sort_keys; // Places on `stack`.
  ARRAY(Draft *) drafts;
  uint32_t drafts_in_use;
  Buffer text;
  ARRAY(PrintedField) printed_fields;
  Activity activity;
  Defset *defset;
  const Value *compiled_pattern; // What `regex` holds, if anything.
  regex_t regex;
  uint64_t step_count;
  uint32_t cycle_count;
  uint32_t search_count;                  // For defs by name, whose results may change with time.
  Name asked_names[1 << ASKED_NAME_BITS]; // By a hash of the address of the reader's string.
  Application applications[REMEMBERED_APPLICATIONS];
  uint32_t record_count, waiting_count; // Those kept for good, and those of this statement.
};

static inline NameUses *uses_of_name(const Records *records, Name name) {
  return name_room(&records->names, name);
}

// Its kind is VALUE_UNSET until it is first needed.
static inline Value *string_place(const Records *records, Name name) {
  return (Value *)(uses_of_name(records, name) + 1);
}

// Like existing_name, and quicker for the readers' literals, which come again and again.
Name asked_name(Records *records, const char *spelling);

// The class that find_class gives.
static inline const Record *first_class_of(const Declared *declared) {
  if (!declared) return NULL;
  return declared->replaced_class ? declared->replaced_class : declared->as_class;
}

// All null if nothing is declared under the name.
const Declared *declared_as(Records *records, Name name);
Declared *declare(Records *records, Name name);

static inline const char *spelling_of(const Records *records, Name name) {
  return name_text(&records->names, name).bytes;
}

static inline const Value *name_as_string(Records *records, Name name) {
  const Value *string = string_place(records, name);
  return string->kind == VALUE_STRING ? string : start_string(records, name);
}

// NO_FIELD if there is none.
static inline uint32_t find_field(Records *records, const Layout *layout, Name name) {
  NameUses *uses = uses_of_name(records, name);
  if (!uses->field_hint) return NO_FIELD;
  uint32_t hint = uses->field_hint - 1;
  if (hint < layout->count && layout->fields[hint].name == name) return hint;
  uint32_t field = search_layout(layout, name);
  if (field != NO_FIELD) uses->field_hint = field + 1;
  return field;
}

static inline void push_value(Records *records, const Value *value) {
  PUSH(records->arena, records->stack, value);
}

static inline void push_binding(Records *records, const Value *variable, const Value *value) {
  PUSH(records->arena, records->bindings, (Binding){.variable = variable, .value = value});
}

// What was pushed since the stack had `base` values. It stays valid while more is pushed.
static inline ValueList values_since(const Records *records, uint32_t base) {
  return (ValueList){records->stack.items + base, records->stack.count - base};
}

// The same, but taken off the stack: valid until the next push.
static inline ValueList pop_values(Records *records, uint32_t base) {
  ValueList values = values_since(records, base);
  records->stack.count = base;
  return values;
}

static inline void take_steps(Records *records, uint64_t count) {
  records->step_count += count;
  if (records->step_count > MAX_STEPS)
    fail(records, "the evaluation takes more than %d steps", MAX_STEPS);
}

static inline void check_bits_width(Records *records, uint64_t width) {
  if (width > MAX_BITS_WIDTH) fail(records, "bits may be at most %d wide", MAX_BITS_WIDTH);
}

// Around each recursive step, so that the C stack cannot overflow.
static inline void descend(Records *records) {
  if (++records->activity.depth > MAX_EVALUATION_DEPTH)
    fail(records, "the evaluation goes more than %d deep", MAX_EVALUATION_DEPTH);
}

static inline void ascend(Records *records) { records->activity.depth--; }

// Like name_map_slot, for a key that is the bytes of an array without padding. It copies the key.
uint32_t *memo_slot(Arena *arena, NameMap *map, const void *key, size_t size);

Records *new_records(Arena *arena, Diagnostics *diagnostics);

#endif

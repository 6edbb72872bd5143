// The evaluated records of a description, as the model, the checks and the emitters read them.
// Everything is immutable and lives as long as the arena that it was loaded into.
#ifndef TDGEN_RECORDS_RECORDS_H
#define TDGEN_RECORDS_RECORDS_H

#include "tdgen/syntax/diagnostics.h"

typedef struct Records Records; // All classes and defs.
typedef struct Record Record;   // A class or a def.
typedef struct Value Value;
typedef struct Type Type;

typedef struct RecordList {
  const Record *const *items;
  uint32_t count;
} RecordList;

typedef struct ValueList {
  const Value *const *items;
  uint32_t count;
} ValueList;

// Finding records

// Null if there is none. Where a name has passed to a later record (takeover.h), these give the
// first, which is the one that a reader knows by that name.
const Record *find_def(const Records *records, Text name);
const Record *find_class(const Records *records, Text name);
// Whether find_def gives that def, which may be null.
bool def_is(const Record *def, const char *name);

// For a name that the user wrote: what it means at the end of the description.
const Record *find_latest_def(const Records *records, Text name);
const Record *find_latest_class(const Records *records, Text name);

// In the order of definition.
RecordList all_defs(const Records *records);
RecordList all_classes(const Records *records);

// In the order of definition; empty if there is no such class. Each call scans all defs.
RecordList defs_derived_from(const Records *records, const char *class_name);
RecordList defs_of_class(const Records *records, const Record *base);

typedef enum NameOrder {
  ORDER_BYTES,   // R1, R10, R2
  ORDER_NUMERIC, // R1, R2, R10: the order of LLVM's enums
} NameOrder;

RecordList sorted_by_name(const Records *records, RecordList list, NameOrder order);

Arena *records_arena(const Records *records);
Diagnostics *records_diagnostics(const Records *records);

// For a walk in another order than that of definition: starts to fetch the records after `index`.
void prefetch_records(RecordList list, uint32_t index);

// A record

// Terminated. An anonymous def is `anonymous_N`.
const char *record_name(const Record *record);
bool record_is_class(const Record *record);
bool record_is_anonymous(const Record *record);

// Its position in all_defs or all_classes, to index tables of your own.
uint32_t record_index(const Record *record);

// Where its `def`, `class` or `Class<...>` stands.
Location record_location(const Record *record);

// The `defm`s that instantiated a def, innermost first.
typedef struct LocationList {
  const Location *items;
  uint32_t count;
} LocationList;

LocationList record_trail(const Record *record);
// As llvm-tblgen knows it: without a `defm` whose multiclass makes the def in a `foreach` or `if`.
LocationList record_trail_outside_loops(const Record *record);

// Adds a note for each step of that trail to the last error or warning.
void note_record_trail(Diagnostics *diagnostics, const Record *record);

// Whether it derives from the class, at any distance. A null class gives false.
bool record_derives_from(const Record *record, const Record *base);
// So does a null record here.
bool record_is_a(const Record *record, const char *class_name);

// The classes after its colon; and all of them, each after its own bases.
RecordList record_parents(const Record *record);
RecordList record_ancestors(const Record *record);

// The def as a value.
const Value *record_value(const Record *record);

// Fields

// Null if the record is null or has no such field. A field that was never set holds VALUE_UNSET, or
// for `bits`, bits that are all BIT_UNSET.
const Value *record_field(const Record *record, const char *name);

typedef struct Field {
  const char *name;
  const Type *type;
  const Value *value;
  Location set_at; // The declaration or `let` that gave the value; of several bit ranges, the last.
  bool set_by_let;
  bool has_field_keyword; // Declared with `field`, so it may stay unresolved.
} Field;

// In the order of declaration, inherited fields first.
uint32_t record_field_count(const Record *record);
Field record_field_at(const Record *record, uint32_t index);

// False if the record has no such field.
bool record_find_field(const Record *record, const char *name, Field *field);

// A class's template parameters, under their qualified names, with their defaults.
uint32_t class_parameter_count(const Record *record);
Field class_parameter_at(const Record *record, uint32_t index);

// Values
//
// Values without references are shared: two are equal exactly if their pointers are. A string and
// the same text in `[{ }]` differ, and so do lists of different element types.

typedef enum ValueKind {
  VALUE_UNSET, // `?`
  VALUE_BIT,
  VALUE_BITS,
  VALUE_INT,
  VALUE_STRING, // Also `[{ code }]`.
  VALUE_LIST,
  VALUE_DAG,
  VALUE_DEF,
  VALUE_VARIABLE,   // This and the next are unresolved: found in classes, and in fields declared
  VALUE_EXPRESSION, // with `field`.
} ValueKind;

// Each reader below takes null and values of any kind, and then answers false, null or empty. So
// `value_def(record_field(record, "Name"))` needs one test.

// VALUE_UNSET for null.
ValueKind value_kind(const Value *value);

// Reads an int, a bit, or bits that are all 0 or 1 (zero-extended).
bool value_as_int(const Value *value, int64_t *result);
int64_t value_int_or(const Value *value, int64_t otherwise);

// Terminated.
const char *value_string(const Value *value);
Text value_text(const Value *value);

const Record *value_def(const Value *value);
ValueList value_list(const Value *value);

// The name of a VALUE_VARIABLE.
const char *value_variable_name(const Value *value);

typedef enum BitState { BIT_ZERO, BIT_ONE, BIT_UNSET, BIT_REFERENCE } BitState;

enum { WHOLE_SOURCE = -1 };

typedef struct Bit {
  BitState state;
  // For BIT_REFERENCE. In `let Inst{4-0} = Rd`, bit 3 is bit 3 of the variable Rd.
  const Value *source;
  int32_t source_bit; // WHOLE_SOURCE if the source is itself one bit.
} Bit;

uint32_t bits_width(const Value *value);
// Bit 0 is the least significant. The index must be below the width.
Bit bits_at(const Value *value, uint32_t index);
// BIT_REFERENCE if the value is an unresolved `source{index}` of type bit; otherwise BIT_UNSET.
Bit value_as_selected_bit(const Value *value);

// `(operator:$name argument:$name, ...)`. A bare `$name` is an argument of VALUE_UNSET. Names come
// without the `$`, and are null where none is written.
const Value *dag_operator(const Value *value);
const char *dag_operator_name(const Value *value);
ValueList dag_arguments(const Value *value);
const char *dag_argument_name(const Value *value, uint32_t index);

// Printing, as TableGen writes it

void put_value(Buffer *buffer, const Value *value);
void put_type(Buffer *buffer, const Type *type);
// From the name to the closing brace and its newline.
void put_record(Buffer *buffer, const Record *record);
const char *value_to_string(Arena *arena, const Value *value);

// Lets that had no effect

// A `let` in a multiclass whose value reached no def, because a `let` around a `defm` replaced it.
typedef struct DeadLet {
  const char *field;
  Location location, overridden_at;
  const Value *value, *overriding_value; // From the first def in which the two differed, if any.
} DeadLet;

typedef ARRAY(DeadLet) DeadLetArray;

// In source order.
DeadLetArray find_dead_lets(const Records *records);

#endif

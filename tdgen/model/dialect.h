// A dialect is the Target.td that a description is written on: tdgen's own, or one that is only
// audited. Dialects differ mostly in their readers, which state what they find as facts of the
// model, so that what works on a model need not ask where it came from.
#ifndef TDGEN_MODEL_DIALECT_H
#define TDGEN_MODEL_DIALECT_H

#include "tdgen/model/expressions/scope.h"

typedef void Reader(Model *model);

typedef enum Purpose { TO_WRITE_TABLES, TO_WRITE_TESTS, TO_EXPLAIN_LEGALITY } Purpose;

// What --gen-c is asked for.
typedef struct TableChoice {
  StringList parts;       // as --gen-c= spells them
  const char *byte_order; // as --byte-order does; or null
} TableChoice;

typedef struct Dialect {
  const char *prelude; // for messages: what a description includes
  // Ends with null. Each may use what those before it have read, and runs only if they found no
  // error.
  Reader *const *readers;

  // What an operand that is declared with that def takes. Null if it is no type.
  const OperandType *(*slot_type)(const Model *model, const Record *def);
  // Where all the Predicates of an instruction or a rule hold.
  TdbExprId (*compile_predicates)(Model *model, const Scope *scope, const Record *record);
  bool tolerates_engine_faults; // see engine_error_at

  void (*check)(Model *model); // --check
  // If not, it reports why. It may read what only the chosen tables need.
  bool (*is_fit)(Model *model, Purpose purpose, TableChoice tables);
} Dialect;

#endif

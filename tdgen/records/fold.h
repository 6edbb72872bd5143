// Evaluates one operator.
#ifndef TDGEN_RECORDS_FOLD_H
#define TDGEN_RECORDS_FOLD_H

#include "tdgen/records/bits.h"
#include "tdgen/records/store.h"

typedef struct Operation {
  Records *records;
  Operator op;
  const Type *type; // Of the result.
  Payload as;
  ValueList operands;
  const Record *record; // In which it stands, if in any.
  bool is_final;
} Operation;

// The result; or while the operands are not known well enough, the expression.
const Value *fold(const Operation *operation);

// The operators by topic. Each gives null where `fold` gives the expression.
const Value *fold_number(const Operation *operation);
const Value *fold_string(const Operation *operation);
const Value *fold_list(const Operation *operation);
const Value *fold_iteration(const Operation *operation);
const Value *fold_dag(const Operation *operation);
const Value *fold_record(const Operation *operation);

const Value *join_strings(Records *records, ValueList strings);

typedef enum Order { LESS, EQUAL, GREATER, UNEQUAL, UNKNOWN_ORDER } Order;

// Numbers and strings have an order. Defs are equal or unequal.
Order compare_values(const Value *a, const Value *b);

// Whether a POSIX extended regular expression matches part of the text.
bool matches_pattern(Records *records, const Value *pattern, const char *text);

#endif

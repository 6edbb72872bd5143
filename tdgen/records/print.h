// What only this folder knows of printing. records.h declares the rest.
#ifndef TDGEN_RECORDS_PRINT_H
#define TDGEN_RECORDS_PRINT_H

#include "tdgen/records/records.h"
#include "tdgen/syntax/names.h"

typedef struct PrintedField {
  Name name;
  const Type *type;
  const Value *value;
  Buffer line;
  size_t value_start;
} PrintedField;

// It may stop once the buffer holds more than `limit` bytes.
void put_value_up_to(Buffer *buffer, const Value *value, size_t limit);

#endif

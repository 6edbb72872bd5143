// Reads the entries of td/tdgen/Operations.td.
#ifndef TDGEN_EMIT_OPERATIONS_ENTRIES_H
#define TDGEN_EMIT_OPERATIONS_ENTRIES_H

#include "support/array.h"
#include "support/signature.h"
#include "tdgen/records/records.h"

typedef ARRAY(const char *) ConstantNames;

typedef struct OperationEntry {
  const Record *record;
  const char *opcode;
  OperationSignature signature;
  bool is_generic;
  KeyShape key;
  unsigned keyed_input; // the operand that has the key's second size
  // As C spells them: TdbInstrFlags and OperationProperties.
  ConstantNames flags, properties;
} OperationEntry;

typedef ARRAY(OperationEntry) OperationEntries;

// In the order of definition, but the generic ones last. Reports what the engine could not hold.
OperationEntries read_operation_entries(const Records *records);

#endif

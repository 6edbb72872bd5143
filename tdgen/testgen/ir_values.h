// Writes the values of a test case as instructions of LLVM IR.
#ifndef TDGEN_TESTGEN_IR_VALUES_H
#define TDGEN_TESTGEN_IR_VALUES_H

#include "tdgen/testgen/cases.h"

typedef struct IrWriter {
  const Model *model;
  Buffer *out, declarations;
  NameMap declared;
  const TestCase *test;
  unsigned value_count;
} IrWriter;

const char *ir_type(const Model *model, unsigned bits, bool is_float);
const char *ir_type_of(const IrWriter *writer, const TestValue *value);
const char *carrier_type(const Model *model, const TestValue *value);

// Each of these writes what is needed, and gives the name of the result.
PRINTF_LIKE(2) const char *ir_instruction(IrWriter *writer, const char *format, ...);
const char *ir_cast(IrWriter *writer, const char *name, const char *from, const char *to);
const char *write_result(IrWriter *writer, const TestValue *operation, unsigned index);
const char *write_value(IrWriter *writer, TestValue *value);

#endif

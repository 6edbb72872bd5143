// The assembly for everything in a module that is not code.
#ifndef OUTPUT_DATA_DATA_PRINTER_H
#define OUTPUT_DATA_DATA_PRINTER_H

#include "input/ir_reader.h"

// Appends variables, aliases, constructors and the attributes of undefined symbols to the module's
// output. Call it after the last function.
void print_ir_data(IrModule *ir);

#endif

// Prints allocated functions as ELF assembly for the GNU assembler, to the module's output.
#ifndef OUTPUT_ASSEMBLY_PRINTER_H
#define OUTPUT_ASSEMBLY_PRINTER_H

#include "mir/function.h"

typedef struct AssemblyPrinter AssemblyPrinter;

// Prints the top of the file.
AssemblyPrinter *start_assembly(Module *module);
// With its jump tables.
void print_function(AssemblyPrinter *printer, const Function *function);
// Prints the constant pool and the end of the file.
void finish_assembly(AssemblyPrinter *printer);

#endif

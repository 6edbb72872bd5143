// Machine IR as text, in LLVM's syntax. docs/mir.md says what is added to it.
#ifndef MIR_TEXT_PRINTER_H
#define MIR_TEXT_PRINTER_H

#include "mir/function.h"

// The file's first document: the IR that declares its symbols and holds its data.
void print_mir_header(Buffer *out, Text ir);
// One document.
void print_mir_function(Buffer *out, const Function *function);

// Without indentation or a line break.
void put_mir_instr(Buffer *out, const Function *function, const Instr *instr);
// "%3" or "$x0".
void put_mir_register(Buffer *out, const Function *function, Register reg);
// Quoted where it has to be.
void put_mir_name(Buffer *out, Text name);
void put_mir_type(Buffer *out, Type type);

#endif

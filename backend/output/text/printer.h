// What the files of the text sink share. A `print_` function is the event of that name in
// streamer.h, and writes whole lines. A `put_` function writes part of one.
#ifndef OUTPUT_TEXT_PRINTER_H
#define OUTPUT_TEXT_PRINTER_H

#include "output/operand_scope.h"
#include "tdbackend/tables/assembly.h"

// A register with its prefix, in a size that one move copies.
typedef struct ShortName {
  char bytes[15];
  uint8_t size; // 0 until it is first printed, and for a name that does not fit
} ShortName;

typedef struct Printer {
  Streamer streamer;
  const TdbAssemblyTables *syntax;
  Buffer *text;
  Buffer section_line; // the directive that chose the current section

  SymbolId function;       // 0 outside of one
  uint32_t function_count; // so far; keeps the labels of their blocks apart
  Buffer block_prefix;
  OperandScope scope;

  // Each is spelled when it is first printed, and copied from then on.
  ShortName *register_names;
  ARRAY(Text) symbol_names;
} Printer;

static inline Printer *printer_of(Streamer *out) { return (Printer *)out; }

// names.c

// Any bytes, between double quotes.
void put_quoted(Buffer *text, Text bytes);
// That of a section or a comdat, quoted where it has to be.
void put_section_name(Buffer *text, Text name);
// Quoted where it has to be. These fail the compilation if the assembler cannot read a name.
void put_label(Printer *printer, Label label);
void put_value(Printer *printer, const SymbolicValue *value);
// An instruction allows fewer names than a directive does.
void put_value_in_code(Printer *printer, const SymbolicValue *value, SourceOffset source);

// directives.c

void set_directive_events(Streamer *out);

// instructions.c

void print_instruction(Streamer *out, const StreamInstr *instr);

#endif

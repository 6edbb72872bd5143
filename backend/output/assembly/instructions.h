// The interpreter of the tables' instruction texts.
#ifndef OUTPUT_ASSEMBLY_INSTRUCTIONS_H
#define OUTPUT_ASSEMBLY_INSTRUCTIONS_H

#include "output/assembly/printer.h"

// A register with its prefix, in a size that one move copies.
typedef struct ShortName {
  char bytes[15];
  uint8_t size; // 0 until it is first printed, and for a name that does not fit
} ShortName;

struct AssemblyPrinter {
  Module *module;
  ShortName *register_names;
  bool *has_printed_preamble; // by the topic of a guarded one
  const Function *function;
  Buffer label_prefix; // of the function's blocks
};

// The lines of one of the target's instructions.
void print_instruction(AssemblyPrinter *printer, const Instr *instr);
// Refuses a name that cannot stand in an instruction.
void put_symbol_in_code(AssemblyPrinter *printer, SourceOffset source, SymbolId symbol,
                        int64_t offset);
void put_block_label(AssemblyPrinter *printer, const Block *block);

#endif

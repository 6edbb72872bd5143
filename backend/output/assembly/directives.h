// The pieces of ELF assembly that code and data share. Each appends to the module's output: a
// `print_` function whole lines, a `put_` function part of one.
#ifndef OUTPUT_ASSEMBLY_DIRECTIVES_H
#define OUTPUT_ASSEMBLY_DIRECTIVES_H

#include "mir/module.h"

// Quoted where it has to be. A name that the assembler cannot hold fails the compilation.
void put_symbol_name(Module *module, SymbolId symbol);
// A reference: "name", "name+8" or "name-8", by the local alias if the symbol has one.
void put_symbol_plus(Module *module, SymbolId symbol, int64_t offset);
// Any bytes, between double quotes, as .ascii takes them.
void put_asm_string(Module *module, Text bytes);
// The directive for a number of 1, 2, 4 or 8 bytes, up to where the number goes.
void put_data_directive(Module *module, unsigned size);

typedef struct Section {
  Text name;
  const char *flags;   // "ax", "aw", "awT", "aMS" and so on; a comdat adds the G
  const char *type;    // "progbits", "nobits", "init_array" and so on
  unsigned entry_size; // with the flag M
  Text comdat;         // the group's name, or empty
  bool is_retained;    // the linker must keep it
  SymbolId follower;   // the symbol in it, if that has an associated one
} Section;

// Prints nothing if that section is the current one.
void print_section(Module *module, Section section);
// ".text.f" for ".text" and f.
Text section_name_for(const Module *module, Text family, const Symbol *symbol);
// Where the symbol goes: in its own section if it names one; otherwise in `usual`, whose name gets
// the symbol's as a suffix if it is in a comdat or each symbol is to have a section.
void print_section_of(Module *module, SymbolId symbol, Section usual);

// .globl or .weak, then .hidden or .protected, as the symbol needs.
void print_linkage(Module *module, SymbolId symbol);
// `type` is "function", "object" or "tls_object".
void print_symbol_type(Module *module, SymbolId symbol, const char *type);
// `bytes` is a power of two. Prints nothing for 0 and 1.
void print_alignment(Module *module, uint64_t bytes);
// With that of its local alias.
void print_label(Module *module, SymbolId symbol);

#endif

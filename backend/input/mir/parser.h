// What the parts of the MIR reader share.
#ifndef INPUT_MIR_PARSER_H
#define INPUT_MIR_PARSER_H

#include "input/mir/cursor.h"
#include "input/mir/reader.h"

// The target's names, as MIR spells them.
typedef struct Vocabulary {
  NameMap opcodes, registers, classes, banks, sub_indices, relocations;
  NameMap lane_orders; // to the row, plus 1
} Vocabulary;

// The things that MIR numbers: %stack.0 and the like.
typedef enum Numbered {
  NUMBERED_STACK,
  NUMBERED_FIXED_STACK,
  NUMBERED_CONSTANT,
  NUMBERED_JUMP_TABLE,
  NUMBERED_BLOCK,
} Numbered;

typedef ARRAY(Operand) OperandArray;

struct MirParser {
  Module *module;
  Vocabulary vocabulary;
  Text rest; // the documents that are still to be read
  bool has_ir;
  NameMap block_addresses, defined_functions;

  // Of the function being read.
  Function *function;
  BlockArray blocks;
  NameMap named_registers, numbered;
  uint32_t numbered_register_count;
};

// names.c

Vocabulary learn_vocabulary(const Module *module);
// Reads a word, and fails with a suggestion unless the map has it. `what` is "register" or the
// like.
uint32_t read_known_word(Cursor *cursor, const NameMap *map, const char *what);
// Each reads the number after the prefix, such as "%stack.". Values are never 0.
void define_numbered(MirParser *parser, Cursor *cursor, Numbered kind, uint32_t value);
uint32_t read_numbered(MirParser *parser, Cursor *cursor, Numbered kind);
// With their prefixes.
Block *read_block_reference(MirParser *parser, Cursor *cursor);
SymbolId read_block_address(MirParser *parser, Cursor *cursor);
// After the sigil.
Register read_virtual_register(MirParser *parser, Cursor *cursor);
Register read_physical_register(const MirParser *parser, Cursor *cursor);
// A class, a bank or `_`.
void read_class_or_bank(MirParser *parser, Cursor *cursor, Register reg);

// operands.c, memory_access.c

Type read_mir_type(Cursor *cursor);
// `is_result` if it stands before the `=`.
Operand read_mir_operand(MirParser *parser, Cursor *cursor, bool is_result);
// After the `::`.
MemoryAccess read_memory_access(Cursor *cursor);
// The bits of a float of that size.
int64_t read_float_bits(Cursor *cursor, unsigned bits);
// Takes "half", "float" or "double", and gives its size; or 0.
unsigned accept_float_type(Cursor *cursor);

// instructions.c

// Reads a line, and appends the instruction to the block.
void read_mir_instruction(MirParser *parser, Cursor *cursor, Block *block);

// tables.c

typedef void TableReader(MirParser *parser, Cursor *cursor);
// Each reads the list under the key of its name.
TableReader read_registers_table, read_stack_table, read_fixed_stack_table, read_constants_table,
    read_jump_tables;

// body.c

// Makes the blocks and the numbered registers, which the tables and the body may then name.
void declare_body(MirParser *parser, Cursor body);
void read_body(MirParser *parser, Cursor body);

#endif

// Inserting instructions at a place in a function.
#ifndef MIR_BUILDER_H
#define MIR_BUILDER_H

#include "mir/function.h"

typedef struct Builder {
  Function *function;
  Block *block;
  Instr *before;       // null: the block's end
  SourceOffset source; // given to each new instruction
} Builder;

Builder builder_before(Function *function, Instr *instr);
Builder builder_at_end(Function *function, Block *block);
Builder builder_before_terminators(Function *function, Block *block);
// The first place where a result of `def` can be read: right after it, or after its block's last
// phi if it is one. Every pass that places code after a definition comes here.
Builder builder_after_def(Function *function, Instr *def);

// The instruction above the builder's place, or null at the block's start.
static inline Instr *instr_above(const Builder *builder) {
  return builder->before ? builder->before->previous : builder->block->last;
}

// Exactly these operands. Target instructions come from recipes, which add the implicit ones.
Instr *build_instr(Builder *builder, TdbOpcode opcode, const Operand *operands, uint32_t count);
#define BUILD(builder, opcode, ...)                                                                \
  build_instr(builder, opcode, (const Operand[]){__VA_ARGS__},                                     \
              sizeof((const Operand[]){__VA_ARGS__}) / sizeof(Operand))

Instr *build_copy(Builder *builder, Register to, Register from);
void build_cfi(Builder *builder, CfiKind kind, Register reg, int64_t offset);

// Each of these makes a generic instruction and returns its new result.
Register build_constant(Builder *builder, Type type, int64_t value);
Register build_unary(Builder *builder, TdbOpcode opcode, Type type, Register input);
Register build_binary(Builder *builder, TdbOpcode opcode, Register left, Register right);
Register build_binary_constant(Builder *builder, TdbOpcode opcode, Register left, int64_t right);
Register build_compare(Builder *builder, TdbOpcode opcode, TdbCondition condition, Register left,
                       Register right);
Register build_select(Builder *builder, Register condition, Register if_true, Register if_false);
// Extends with `extension` or truncates. A value that has the size already is returned as it is.
Register build_resize(Builder *builder, TdbOpcode extension, unsigned bits, Register input);
Register build_symbol_address(Builder *builder, Type type, SymbolId symbol);
Register build_frame_address(Builder *builder, uint32_t frame_object);
// These two fill in the access's size.
Register build_load(Builder *builder, Type type, Register address, MemoryAccess access);
Instr *build_store(Builder *builder, Register value, Register address, MemoryAccess access);

// G_BR before selection and the target's jump after it. Adds the edge.
void build_jump(Builder *builder, Block *to);
// The same for G_BRCOND and a jump.
void build_branch(Builder *builder, Register condition, Block *if_true, Block *if_false);
// Gives each block that falls into the next a jump there.
void end_paths_with_jumps(Function *function);

// Whether a block can be put on the edge. One that a computed goto takes cannot have it.
bool can_split_edge(const Function *function, const Block *from, const Block *to);
// A new block on the edge, which jumps on to `to` and takes `from`'s place in its phis.
Block *split_edge(Function *function, Block *from, Block *to);

#endif

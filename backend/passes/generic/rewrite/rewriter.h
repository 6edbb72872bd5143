// A walk over generic code that replaces instructions, shared by the combiners and the legalizer.
//
// Definitions are visited before their uses, so a replacement needs no list of uses: each reader
// picks it up in its turn. What a replacement emits is itself rewritten before it is inserted.
#ifndef PASSES_GENERIC_REWRITE_REWRITER_H
#define PASSES_GENERIC_REWRITE_REWRITER_H

#include "mir/builder.h"
#include "support/operation_key.h"

typedef struct Rewriter Rewriter;
typedef ARRAY(Instr *) InstrList;

// Gives the value that replaces the instruction's first result, REPLACED if it has no result and
// its work is done, or NO_REGISTER to keep it. An instruction in no block is yet to be inserted.
typedef Register Transform(Rewriter *rewriter, Instr *instr);
enum { REPLACED = 1 };

typedef bool Filter(const Rewriter *rewriter, const Instr *instr);

enum { RECENT_COUNT = 256 };

struct Rewriter {
  Function *function;
  Builder at;
  Transform *transform;              // the pass's own, tried after the simplifications
  const TdbLegalityTables *legality; // null while any operation may be emitted
  // Whether a generic instruction whose inputs have not changed is worth a visit. Null: all are.
  Filter *needs_visit;

  const Instr *original; // the one that the walk has come to, which all that is emitted replaces
  Instr *after_phis; // while a phi is visited: the first instruction that its block had after them
  RegisterArray replacements; // by virtual index, as far as any is replaced
  uint32_t stale_reads;       // of replaced values; at least as many as are left
  bool is_in_call_frame;
  unsigned reshapings, open_reshapings; // see algebra.h
  RegisterArray spare_values;
  InstrList phis;
  InstrList maybe_dead;
  Instr *recent[RECENT_COUNT]; // by a hash of what they compute
};

// Walks the function, whose unreachable code it removes first. Start from a Rewriter that has only
// its first fields set. Dead phis and phis' inputs are left to `finish_rewriting`.
void rewrite_function(Rewriter *rewriter);
void finish_rewriting(Rewriter *rewriter);

// For code that a Transform inserts through `at` itself, which may split the block: mark the place,
// insert, then have it rewritten. Gives what `result`, if there is one, has become.
typedef struct InsertionMark {
  Block *block;
  Instr *after;
} InsertionMark;

InsertionMark mark_insertion(const Rewriter *rewriter);
Register rewrite_inserted(Rewriter *rewriter, InsertionMark mark, Register result);

// As split_block, at the instruction that is being rewritten.
Block *split_before_unvisited(Function *function, Instr *first);

// Moves `at` to a place before instructions that have been rewritten, which it then cannot reuse.
void move_back(Rewriter *rewriter, Builder place);

// Removes it, and later whatever only it has needed.
void erase_instr(Rewriter *rewriter, Instr *instr);
// Makes the readers of `old` read `value`.
void replace_value(Rewriter *rewriter, Register old, Register value);

static inline Register resolve(const Rewriter *rewriter, Register reg) {
  while (virtual_index(reg) < rewriter->replacements.count &&
         rewriter->replacements.items[virtual_index(reg)])
    reg = rewriter->replacements.items[virtual_index(reg)];
  return reg;
}

static inline unsigned bits_of(const Rewriter *rewriter, Register reg) {
  return type_of(rewriter->function, reg).bits;
}

// The instruction that defines the value if it has that opcode, or null.
static inline Instr *def_if(const Rewriter *rewriter, Register reg, TdbOpcode opcode) {
  Instr *def = def_of(rewriter->function, reg);
  return def && def->opcode == opcode ? def : NULL;
}

static inline bool constant_in(const Rewriter *rewriter, Register reg, int64_t *value) {
  return is_constant(rewriter->function, reg, value);
}

// Whether nothing but the instruction being rewritten reads it.
static inline bool has_one_use(const Rewriter *rewriter, Register reg) {
  return virtual_of(rewriter->function, reg)->use_count <= 1;
}

// Whether a simplification may bring in this operation. After legalization it must be one that is
// selected, since its lowering might undo the simplification.
bool may_emit(const Rewriter *rewriter, TdbOpcode opcode, OperationTypes types);

// Of a commutable operation, whose inputs start there.
static inline void swap_inputs(Operand *inputs) {
  Register first = inputs[0].reg;
  inputs[0].reg = inputs[1].reg;
  inputs[1].reg = first;
}

// Emitting. `bits` is the result's size, or 0 if there is none. An operation on vectors gives as
// many lanes of that size.

Register emit_operation(Rewriter *rewriter, TdbOpcode opcode, unsigned bits, const Operand *inputs,
                        uint32_t input_count, MemoryAccess memory);
#define EMIT_ACCESS(rewriter, opcode, bits, memory, ...)                                           \
  emit_operation(rewriter, opcode, bits, (const Operand[]){__VA_ARGS__},                           \
                 sizeof((const Operand[]){__VA_ARGS__}) / sizeof(Operand), memory)
#define EMIT(rewriter, opcode, bits, ...)                                                          \
  EMIT_ACCESS(rewriter, opcode, bits, (MemoryAccess){0}, __VA_ARGS__)
// An operation that gives a value like its first input, and an i1, which goes to `*flag`.
Register emit_with_flag(Rewriter *rewriter, TdbOpcode opcode, const Operand *inputs,
                        uint32_t input_count, Register *flag);

// One that is legal and simple already. It is only looked for among the recent ones.
Register emit_as_is(Rewriter *rewriter, TdbOpcode opcode, Type type, const Operand *inputs,
                    uint32_t input_count, MemoryAccess memory);
#define EMIT_AS_IS(rewriter, opcode, type, ...)                                                    \
  emit_as_is(rewriter, opcode, type, (const Operand[]){__VA_ARGS__},                               \
             sizeof((const Operand[]){__VA_ARGS__}) / sizeof(Operand), (MemoryAccess){0})

Register emit_constant(Rewriter *rewriter, unsigned bits, int64_t value);
// Of the other's type, in every lane.
Register emit_constant_like(Rewriter *rewriter, Register other, int64_t value);
Register emit_undef(Rewriter *rewriter, unsigned bits);
Register emit_binary(Rewriter *rewriter, TdbOpcode opcode, Register left, Register right);
Register emit_with_constant(Rewriter *rewriter, TdbOpcode opcode, Register left, int64_t right);
Register emit_compare(Rewriter *rewriter, TdbCondition condition, Register left, Register right);
Register emit_select(Rewriter *rewriter, Register condition, Register if_true, Register if_false);
// Extends with `extension`, truncates, or does nothing.
Register emit_resize(Rewriter *rewriter, TdbOpcode extension, unsigned bits, Register input);
Register emit_extract(Rewriter *rewriter, unsigned bits, Register input, unsigned offset);
Register emit_pair(Rewriter *rewriter, Register low, Register high);
// At `offset` bytes from the address that `memory` describes. These fill in the access's size.
Register emit_load(Rewriter *rewriter, unsigned bits, Register address, uint64_t offset,
                   MemoryAccess memory);
void emit_store(Rewriter *rewriter, Register value, Register address, uint64_t offset,
                MemoryAccess memory);

#endif

// Machine instructions, generic or selected, and their operands.
#ifndef MIR_INSTR_H
#define MIR_INSTR_H

#include "mir/module.h"
#include "support/bitset.h"
#include "support/conditions.h"
#include "support/operations.h"
#include "tdbackend/tables/intrinsics.h"

typedef struct Block Block;
typedef struct AsmTemplate AsmTemplate;

// 0 is no register, then come the target's registers, and from FIRST_VIRTUAL the function's own.
typedef uint32_t Register;
enum { NO_REGISTER = 0, FIRST_VIRTUAL = 1 << 16 };

static inline bool is_virtual(Register reg) { return reg >= FIRST_VIRTUAL; }
static inline bool is_physical(Register reg) { return reg && reg < FIRST_VIRTUAL; }
static inline uint32_t virtual_index(Register reg) { return reg - FIRST_VIRTUAL; }

typedef enum __attribute__((packed)) OperandKind {
  OPERAND_REGISTER,
  OPERAND_IMMEDIATE, // also a condition or a sub-register index, where the opcode says so
  OPERAND_BLOCK,
  OPERAND_SYMBOL,
  OPERAND_FRAME_OBJECT,
  OPERAND_CLOBBERS, // a call overwrites every register unit that is not in `preserved`
  OPERAND_TEMPLATE, // of inline assembly
} OperandKind;

typedef struct Operand {
  OperandKind kind;
  bool is_def : 1;
  bool is_implicit : 1;
  bool is_dead : 1;  // a result that nothing reads
  bool is_undef : 1; // an input whose value does not matter, or a part written into nothing
  bool is_early_clobber : 1;
  bool is_tied : 1; // in inline assembly: the nth tied input shares the nth tied result's register
  // Of an argument or a call's result where it is copied from its register: the convention has
  // extended it from `value` bits.
  bool is_sign_extended : 1, is_zero_extended : 1;
  union {
    TdbSubIndex sub_index;    // of a virtual register
    TdbRelocation relocation; // of a symbol or a block
  };
  union {
    Register reg;
    SymbolId symbol;
    uint32_t frame_object;
  };
  union {
    int64_t value; // an immediate, or the offset from a symbol or a frame object
    Block *block;
    const BitWord *preserved;
    const AsmTemplate *template;
  };
} Operand;

static inline Operand use_operand(Register reg) {
  return (Operand){.kind = OPERAND_REGISTER, .reg = reg};
}
static inline Operand def_operand(Register reg) {
  return (Operand){.kind = OPERAND_REGISTER, .is_def = true, .reg = reg};
}
static inline Operand implicit_operand(Register reg, bool is_def) {
  return (Operand){.kind = OPERAND_REGISTER, .is_def = is_def, .is_implicit = true, .reg = reg};
}
static inline Operand immediate_operand(int64_t value) {
  return (Operand){.kind = OPERAND_IMMEDIATE, .value = value};
}
static inline Operand block_operand(Block *block) {
  return (Operand){.kind = OPERAND_BLOCK, .block = block};
}
static inline Operand symbol_operand(SymbolId symbol) {
  return (Operand){.kind = OPERAND_SYMBOL, .symbol = symbol};
}
static inline Operand frame_operand(uint32_t frame_object) {
  return (Operand){.kind = OPERAND_FRAME_OBJECT, .frame_object = frame_object};
}

static inline bool is_register(const Operand *operand) {
  return operand->kind == OPERAND_REGISTER && operand->reg;
}
static inline bool is_physical_operand(const Operand *operand) {
  return operand->kind == OPERAND_REGISTER && is_physical(operand->reg);
}
static inline bool is_virtual_operand(const Operand *operand) {
  return operand->kind == OPERAND_REGISTER && is_virtual(operand->reg);
}

// All zero where an instruction touches no memory, or where nothing is known of it.
typedef struct MemoryAccess {
  uint16_t size;          // bytes; 0 for a block operation
  uint8_t alignment_log2; // of a block copy: the lesser of the two
  uint8_t ordering;       // a TdbOrdering
  uint8_t address_space;
  uint8_t source_address_space; // of a block copy
  bool is_volatile;
  bool is_invariant; // nothing ever writes there, and it can always be read
} MemoryAccess;

// The same access, to a place that many bytes further on.
static inline MemoryAccess moved_access(MemoryAccess access, uint64_t offset) {
  if (offset && __builtin_ctzll(offset) < access.alignment_log2)
    access.alignment_log2 = (uint8_t)__builtin_ctzll(offset);
  return access;
}

// An instruction stays at one address until its function's arena is reset.
typedef struct Instr Instr;
struct Instr {
  Instr *previous, *next;
  Block *block;      // null while it is in none
  Operand *operands; // results, other explicit operands, then implicit ones
  uint32_t operand_count;
  TdbOpcode opcode;
  TdbIntrinsicId intrinsic; // 0 unless calls_intrinsic holds
  SourceOffset source;
  uint32_t position; // free for each pass to number instructions with
  MemoryAccess memory;
};

#define FOR_EACH_OPERAND(operand, instr)                                                           \
  for (Operand *operand = (instr)->operands; operand < (instr)->operands + (instr)->operand_count; \
       operand++)

static inline bool is_phi(const Instr *instr) {
  return instr->opcode == TDB_PHI || instr->opcode == TDB_G_PHI;
}

static inline bool is_inline_asm(const Instr *instr) {
  return instr->opcode == TDB_INLINEASM || instr->opcode == TDB_INLINEASM_BR;
}

// Whether its first operand is a result in a virtual register.
static inline bool has_virtual_result(const Instr *instr) {
  return instr->operand_count && instr->operands[0].is_def && is_virtual(instr->operands[0].reg);
}

// Whether its access must keep its place among the others.
static inline bool is_ordered(const Instr *instr) {
  return instr->memory.is_volatile || instr->memory.ordering > TDB_MONOTONIC;
}

static inline const TdbInstrInfo *opcode_info(const TdbTarget *target, TdbOpcode opcode) {
  return opcode < TDB_FIRST_TARGET_OPCODE
             ? &common_instrs[opcode]
             : &target->instructions->instrs[opcode - TDB_FIRST_TARGET_OPCODE];
}

// What G_FCONSTANT holds for the nearest float of 32 or 64 bits.
int64_t float_immediate(double value, unsigned bits);

#endif

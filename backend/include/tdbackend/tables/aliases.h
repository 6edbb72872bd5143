// The other ways to write an instruction, and the assembler's index of all of them.
#ifndef TDBACKEND_TABLES_ALIASES_H
#define TDBACKEND_TABLES_ALIASES_H

#include "tdbackend/tables/assembly.h"

enum { TDB_MAX_ALIAS_OPERANDS = 32 };

typedef uint16_t TdbAliasId;

// An InstAlias, whose recipe is its instruction; or a ShorterForm, which has no text, and whose
// recipe is the long instruction and then the short one. The guard and the recipe are bound to
// the operands.
typedef struct TdbAlias {
  const TdbOperandInfo *operands;
  uint8_t operand_count;
  TdbExprId guard;
  TdbRecipeId recipe;
  TdbPieceId text;
  // Null, or for each operand: 0, or its value from the operands of the instruction.
  const TdbExprId *recovered;
} TdbAlias;

typedef struct TdbInstructionAliases {
  TdbRecipeId macro; // AssemblesTo
  TdbAliasId longer_form;
  // Rows of `alias_lists`, in the order of trial.
  uint16_t first_shorter, shorter_count, first_printed, printed_count;
} TdbInstructionAliases;

// It has one of the two.
typedef struct TdbCandidate {
  TdbOpcode opcode;
  TdbAliasId alias;
} TdbCandidate;

// The texts that start with a word, which is in lower case. In an open one, an operand goes on
// with the word, as in "b.$cond".
typedef struct TdbMnemonic {
  const char *word;
  uint32_t first_candidate;
  uint16_t candidate_count;
  bool is_open;
} TdbMnemonic;

typedef struct TdbMnemonicAlias {
  const char *from, *to;
} TdbMnemonicAlias;

typedef struct TdbAliasTables {
  const TdbAlias *aliases;
  const TdbInstructionAliases *by_instruction; // row 0 is TDB_FIRST_TARGET_OPCODE
  const TdbAliasId *alias_lists;
  const TdbCandidate *candidates;
  // These three start at row 0.
  const TdbMnemonic *mnemonics;
  const TdbMnemonicAlias *mnemonic_aliases;
  const TdbRegisterAlias *register_names; // OtherAsmNames
  uint32_t mnemonic_count, mnemonic_alias_count, register_name_count;
} TdbAliasTables;

// Whether a step has a bound operand as it is, so that the operand can be read back from it.
static inline bool is_plain_operand(const TdbSource *source) {
  return source->kind == TDB_FROM_BOUND &&
         !(source->expression | source->reg_class | source->sub_index | source->relocation);
}

#endif

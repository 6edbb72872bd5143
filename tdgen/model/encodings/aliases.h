// The other ways to write an instruction: InstAlias, ShorterForm, AssemblesTo and MnemonicAlias.
#ifndef TDGEN_MODEL_ENCODINGS_ALIASES_H
#define TDGEN_MODEL_ENCODINGS_ALIASES_H

#include "tdbackend/tables/aliases.h"
#include "tdgen/model/encodings/encodings.h"

// An InstAlias or a ShorterForm, as in TdbAlias.
typedef struct Alias {
  Instruction shape; // its record and its operands; it has no opcode
  TdbExprId guard;
  TdbRecipeId recipe;
  TdbPieceId text;
  ARRAY(TdbExprId) recovered; // empty, or one for each slot
  int64_t priority;           // 0 if it is never printed
} Alias;

typedef struct InstructionAliases {
  TdbRecipeId macro;
  IndexArray shorter_forms, printed; // rows of the aliases, in the order of trial
  uint32_t longer_form;              // the form as whose long side it is printed, or 0
  bool is_shorter_form;              // of any instruction
} InstructionAliases;

typedef struct Mnemonic {
  const char *word;
  bool is_open;
  ARRAY(TdbCandidate) candidates;
} Mnemonic;

typedef struct AliasModel {
  ARRAY(Alias) aliases;               // row 0 is none
  InstructionAliases *by_instruction; // by row of the model's instructions
  ARRAY(Mnemonic) mnemonics;
  NameMap closed_words, open_words; // to 1 + the row of those
  ARRAY(TdbMnemonicAlias) mnemonic_aliases;
} AliasModel;

// AssemblesTo, which gives its instruction a size, so that pseudos can infer theirs.
void read_macros(Model *model);
// The rest, after the assembly's syntax.
void read_aliases(Model *model);
void list_mnemonics(Model *model);
// The one that is the whole first word of the line, or null.
const Mnemonic *closed_mnemonic_of(const Model *model, Text line);

static inline InstructionAliases *aliases_of(const Model *model, const Instruction *instruction) {
  return &model->aliases->by_instruction[instruction_row(instruction)];
}

// Whether it has bits, or an AssemblesTo.
static inline bool is_assembled(const Model *model, const Instruction *instruction) {
  return encoding_of(model, instruction)->pieces.count || aliases_of(model, instruction)->macro;
}

// An InstAlias has one step. A ShorterForm has the long instruction and then the short one.
static inline const Instruction *instruction_in_alias(const Model *model, const Alias *alias,
                                                      unsigned step) {
  return instruction_at(model, model->recipes.items[alias->recipe].steps.items[step].opcode);
}

#endif

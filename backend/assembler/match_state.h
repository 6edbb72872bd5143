// What the files of the matcher share.
//
// A candidate is tried in three stages, each of which may send the one before it on to its next
// choice. For "load r1, [r2]" and the text "load $dst, $address":
//
//   1. The text is read, with a spelling chosen for $address: "[$base]".     match_text.c
//   2. What the spellings leave out is filled in: $offset is 0.              match_omitted.c
//   3. The instruction is built, and must encode.                            matcher.c
//
// If no candidate fits, all are tried again. An operand of the wrong kind or range then counts as a
// fault and does not end the trial, so the best trial can tell what was meant: match_faults.c.
#ifndef ASSEMBLER_MATCH_STATE_H
#define ASSEMBLER_MATCH_STATE_H

#include "assembler/matcher.h"
#include "output/encode/operands.h"

// The slots after a candidate's own operands hold the values that spellings print.
enum {
  MAX_MATCH_SLOTS = 64,
  MAX_MATCH_CHOICES = 32,
  LONGEST_WORD = 63,
  MOST_WANTS = 20,
  REMEMBERED_VALUES = 4,
  REMEMBERED_REGISTERS = 16
};

// A spelling that was read, for the slots from `base` on.
typedef struct ChosenSpelling {
  const TdbSpelling *first, *spelling;
  unsigned base;
} ChosenSpelling;

// The expression, over the operands of choice `choice`, must give the number in `slot`.
typedef struct PrintedValue {
  TdbExprId expression;
  unsigned choice, slot;
} PrintedValue;

// match_signs.h says what these are.
typedef uint64_t SignCounts;
enum { ANY_SIGNS = 0 };

// What a trial has done so far. It is passed by value, so going back costs nothing.
typedef struct Headway {
  const char *at;
  uint64_t known;   // a bit for each slot
  SignCounts signs; // of the line, less those of the texts that have been chosen
  uint8_t choice_count, value_count;
  uint8_t fault_count, faulty_slot; // the first
} Headway;

typedef struct ReadValue {
  const char *start, *end; // the second is null if no value starts there
  StreamOperand value;
  const char *problem, *problem_at;
} ReadValue;

typedef struct ReadRegister {
  uint32_t start, size; // the first is 1 + its place in the line, or 0
  uint32_t row;         // 0 if no register's name starts there
} ReadRegister;

// The machine code of a trial, for as long as its bytes are all that there is to it.
typedef struct TrialCode {
  CodeSink sink;
  bool is_plain;
  uint8_t size;
  char bytes[2 * TDB_MAX_INSTRUCTION_BYTES];
} TrialCode;

typedef enum Misfit {
  MISFIT_NONE,
  MISFIT_TEXT,    // the line goes on in another way than the text
  MISFIT_OPERAND, // it has the text's shape, and an operand does not fit
  MISFIT_FEATURE, // only a feature is missing
  MISFIT_AMBIGUITY,
} Misfit;

// What could stand at some place of the line: an operand, or else a word or a sign.
typedef struct Want {
  const TdbOperandInfo *slot;
  Text literal;
} Want;

// The trial that came closest.
typedef struct Nearest {
  Misfit misfit;
  unsigned fault_count;
  const char *at, *problem;
  // Without a problem: what it wanted, and the other trials that came as close.
  Want wants[MOST_WANTS];
  unsigned want_count;
  bool has_register; // one stands there, of none of the wanted classes
} Nearest;

// Registers may share a name. Row 0 is none.
typedef struct RegisterName {
  TdbRegister reg;
  uint32_t next;
} RegisterName;

struct Matcher {
  Encoder *encoder;
  ValueReader *values;
  const TdbAssemblyTables *syntax;
  NameMap closed_words, alias_words; // to 1 + the row, the first one for the second
  IndexArray open_words, next_alias;
  NameMap register_rows;
  ARRAY(RegisterName) registers;
  ARRAY(SignCounts) signs_by_run; // 0 until it is needed

  // The line. Its first word is read from a copy in lower case, or from what that stands for.
  Text line;
  SignCounts signs;
  const char *word_end, *after_word;
  bool takes_registers_for_symbols, is_diagnosing;
  ReadValue remembered[REMEMBERED_VALUES];
  unsigned remembered_count;
  ReadRegister read_registers[REMEMBERED_REGISTERS]; // by the lowest bits of where they start
  Nearest nearest;

  // The trial.
  const TdbAlias *alias; // or null
  TdbOpcode opcode;
  const TdbOperandInfo *slots;
  unsigned slot_count;
  StreamOperand operands[MAX_MATCH_SLOTS];
  const char *starts[MAX_MATCH_SLOTS]; // in the line, for the known ones
  ChosenSpelling choices[MAX_MATCH_CHOICES];
  PrintedValue printed[MAX_MATCH_SLOTS];
  EncodingFault first_fault;
  BuiltInstr built;
  TrialCode code;
};

static inline const TdbAliasTables *tables_of(const Matcher *matcher) {
  return matcher->encoder->module->target->aliases;
}

// The three stages. Each goes on to the next, and is true if the last one succeeds.
bool match_text(Matcher *matcher, TdbPieceId text, const char *word);
bool fill_omitted(Matcher *matcher, Headway headway);
bool finish_match(Matcher *matcher, Headway headway);

// What a slot takes. One that holds a printed value takes any number.
const TdbOperandInfo *match_slot(const Matcher *matcher, unsigned slot);

// Whether the slot may be stored through an Encode, which alone can hold an absent register.
bool is_coded_slot(const Matcher *matcher, unsigned slot);

// While diagnosing: whether a trial that ends so is the nearest yet. If so, it is recorded, and the
// caller gives it its problem.
bool is_nearest(Matcher *matcher, Misfit misfit, unsigned fault_count, const char *at);
// The same for one that ends for want of something.
void note_want(Matcher *matcher, Misfit misfit, unsigned fault_count, const char *at, Want want);
// The same for one that has read all the line, with the encoder's fault or its own. Gives false.
bool report_fault(Matcher *matcher, Headway headway);
// After all trials. `word` is the line's first, in lower case.
Mismatch describe_nearest(const Matcher *matcher, Text word);

// The first row of `registers` with that name, or 0.
uint32_t find_register_name(const Matcher *matcher, Text name);

#endif

// An instruction with its operands, and its meaning made ready to be evaluated many times.
#ifndef TDGEN_TESTGEN_INSTRUCTIONS_SUBJECT_H
#define TDGEN_TESTGEN_INSTRUCTIONS_SUBJECT_H

#include "tdgen/semantics/rules/one_instruction.h"
#include "tdgen/semantics/terms/trials.h"
#include "tdgen/testgen/instructions/harness.h"

typedef struct Stated {
  const Term *value;
  const Term *mask; // of the bits that the meaning states
} Stated;

// A variable that a test gives a value: a whole register's, or a loaded one.
typedef struct Input {
  const Term *variable;
  const RegisterSlot *slot;     // null for a load
  const RegisterClass *used_as; // of the operand that names it, or null
  unsigned lane_sizes;          // the sum of those in which the meaning reads it
} Input;

typedef struct StatedWrite {
  const RegisterSlot *slot;
  Stated after;
} StatedWrite;

typedef struct StatedEvent {
  const Effect *effect;
  Stated address, value;
} StatedEvent;

typedef struct StatedPath {
  Stated condition;
  ARRAY(StatedWrite) writes;
  ARRAY(StatedEvent) events;
  bool is_external;
} StatedPath;

typedef struct Subject {
  const Harness *harness;
  const Instruction *instruction;
  const FixedOperand *operands;
  ARRAY(Input) inputs;
  ARRAY(StatedPath) paths;
  const Term *start, *end; // each is null unless the meaning reads it
  // A bit that the machine chooses and a path depends on, as whether a conditional store succeeds.
  const Term *coin;
  uint32_t carriers;    // the row of the harness's pair that it leaves alone
  bool has_vectors;     // some input is read in lanes
  unsigned float_sizes; // the sum of those of the floats that it then computes with
  bool has_unknowns;    // its meaning leaves something unsaid
  const char *obstacle; // why it cannot be tested; or null
} Subject;

Subject make_subject(Model *model, Arena *arena, Trials *trials, const Harness *harness,
                     const Instruction *instruction, const FixedOperand *operands, uint32_t turn);

#endif

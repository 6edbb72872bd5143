// What each def is, where it stands in a meaning.
#ifndef TDGEN_SEMANTICS_MEANINGS_WORDS_H
#define TDGEN_SEMANTICS_MEANINGS_WORDS_H

#include "tdgen/semantics/meanings/meanings.h"

typedef enum __attribute__((packed)) WordKind {
  WORD_UNREAD,
  WORD_OTHER,

  // Leaves
  WORD_NUMBER,
  WORD_UNDEFINED,
  WORD_HOLE,
  WORD_LANE_NUMBER,
  WORD_TERM, // an operation's input, or what a step has named
  WORD_REGISTER,
  WORD_TYPE,
  WORD_WIDTH,

  // The heads of trees
  WORD_OPERATION,
  WORD_JOIN, // a build_pair of any parts
  WORD_VIEW, // its input, with other lanes or with none
  WORD_LANE_ORDER,
  WORD_EACH_LANE,
  WORD_FRAGMENT,
  WORD_FORMULA,
  WORD_FACT,
  WORD_SUBREG,
  WORD_SUPER,
  WORD_BIT_FIELD,
  WORD_LOOKUP,
  WORD_ONE_OF,
  WORD_ALL_OF,
  WORD_ANY_OF,
  WORD_NONE_OF,
  WORD_SIZE,
  WORD_ROUNDING,
  WORD_ORDERING,
  WORD_RESERVED_LOAD,
  WORD_CONDITIONAL_STORE,

  // The heads of steps
  WORD_SET,
  WORD_WHEN,
  WORD_STEPS,
  WORD_FENCE,
  WORD_EXTERNAL,
} WordKind;

typedef struct Word {
  WordKind kind;
  TdbOpcode opcode;
  HoleKind hole;
  int64_t number;     // of a Constant; a type's size
  unsigned lane_bits; // of a vector type
} Word;

// The def may be null.
Word word_of(const Model *model, const Record *def);

// The def that is the value, or that heads it.
static inline const Record *def_in(const Value *value) {
  return value_def(value) ? value_def(value) : dag_head(value);
}

#endif

// decode-conflict: two instructions that take the same bytes, where the decoder has no reason to
// prefer one, or would never give the other.
#ifndef TDGEN_CHECK_DECODE_CONFLICT_H
#define TDGEN_CHECK_DECODE_CONFLICT_H

#include "tdgen/check/encoding_faults.h"

typedef enum ConflictKind {
  CONFLICT_NONE,
  CONFLICT_SAME_BITS,
  CONFLICT_CROSSING, // each fixes a bit that the other does not
  CONFLICT_HIDDEN,
  CONFLICT_CUT_SHORT, // the one that fixes more bits is only the start of the other
} ConflictKind;

// Whether the two may be kept apart in a way that the model does not know.
typedef bool ConflictExcuse(const Model *model, const Instruction *a, const Instruction *b,
                            ConflictKind kind);

// check_decode_conflict is this, with null.
void find_decode_conflicts(Checker *checker, ConflictExcuse *is_excused);

#endif

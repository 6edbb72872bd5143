// Counts of punctuation, by which most texts are ruled out unread: a line with one comma cannot be
// "$a, [$b, $c]". Each count has four bits of a word, and the highest of those shows a borrow.
// Signs that share a count only make the test weaker.
#ifndef ASSEMBLER_MATCH_SIGNS_H
#define ASSEMBLER_MATCH_SIGNS_H

#include "assembler/match_state.h"

// Those of the line, for `Headway`; or ANY_SIGNS if it has too many to count.
SignCounts signs_in_line(const Matcher *matcher, Text line);
// Works out those in the literal text of a run of pieces, and remembers them.
SignCounts count_signs_of_run(Matcher *matcher, TdbPieceId run);

#define SIGN_BORROWS UINT64_C(0x8888888888888888)

// False if the line has too few left for the run.
static inline bool take_signs(Matcher *matcher, SignCounts *left, TdbPieceId run) {
  if (*left == ANY_SIGNS) return true;
  SignCounts known = run < matcher->signs_by_run.count ? matcher->signs_by_run.items[run] : 0;
  *left -= (known ? known : count_signs_of_run(matcher, run)) & ~SIGN_BORROWS;
  return (*left & SIGN_BORROWS) == SIGN_BORROWS;
}

#endif

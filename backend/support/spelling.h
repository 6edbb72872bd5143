// "Did you mean": the candidate nearest to a misspelt name.
#ifndef SUPPORT_SPELLING_H
#define SUPPORT_SPELLING_H

#include "support/text.h"

typedef struct Speller {
  Text typed;
  Text best;     // Empty until a candidate is near enough.
  unsigned cost; // What a candidate has to beat.
} Speller;

Speller speller_for(Text typed);

// Of equally near candidates the first stays. The speller borrows its bytes.
void speller_consider(Speller *speller, Text candidate);

#endif

// The pairs of openings that some bytes fit both of.
#ifndef TDGEN_CHECK_OPENING_PAIRS_H
#define TDGEN_CHECK_OPENING_PAIRS_H

#include "tdgen/model/encodings/encodings.h"

// A user makes it the first member of its own struct.
typedef struct PairSink PairSink;
struct PairSink {
  void (*pair)(PairSink *sink, Opening a, Opening b);
};

// Gives each pair once, and reorders the openings.
void find_opening_pairs(OpeningArray openings, PairSink *sink);

#endif

// Patterns with several roots: the search for the others, and for a place where all can run.
#ifndef PASSES_SELECT_JOINING_H
#define PASSES_SELECT_JOINING_H

#include "passes/select/matcher.h"

// Puts the next instruction above `last` (null: the root) that could be the row's partner in its
// slots, and gives it. Null if there is none.
Instr *take_next_partner(const Matcher *matcher, Match *match, const TdbMatchRow *row,
                         const Instr *last);

typedef enum JoinFault {
  JOINS,
  JOIN_UNNEEDED,    // nothing else reads a root's result
  JOIN_DEPENDENT,   // one root's result is another's input
  JOIN_ORDERED,     // an access is volatile or atomic
  JOIN_OVERLAPPING, // a root's store may overlap another's access
  JOIN_SEPARATED,   // what stands between them keeps each from moving
} JoinFault;

// For a TDB_MATCH_JOIN. Sets the match's `place` if they can.
JoinFault join_roots(const Matcher *matcher, Match *match, const TdbMatchRow *row);

#endif

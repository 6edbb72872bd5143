// Follows each `let` in a multiclass, to learn whether its value ever reaches a def.
#ifndef TDGEN_RECORDS_LETS_H
#define TDGEN_RECORDS_LETS_H

#include "tdgen/records/records.h"

// Which `let` set a field. From FIRST_FOLLOWED_LET up, it is one that is followed.
typedef uint32_t LetId;
enum { NO_LET, UNFOLLOWED_LET, FIRST_FOLLOWED_LET };

typedef struct FollowedLet {
  DeadLet report;
  bool has_reached_def;
} FollowedLet;

typedef ARRAY(FollowedLet) Lets;

LetId follow_let(Records *records, const char *field, Location at);

// A `let` around a `defm` replaces a value.
void note_let_overridden(Records *records, LetId let, const Value *value, Location by,
                         const Value *overriding_value);

void note_let_kept(Records *records, LetId let);

#endif

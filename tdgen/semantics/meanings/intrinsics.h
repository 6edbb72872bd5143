// Reads the Meaning of an intrinsic, anew for each use.
#ifndef TDGEN_SEMANTICS_MEANINGS_INTRINSICS_H
#define TDGEN_SEMANTICS_MEANINGS_INTRINSICS_H

#include "tdgen/model/intrinsics.h"
#include "tdgen/semantics/meanings/builder.h"

typedef struct IntrinsicCall {
  const Overload *overload;
  const Term *arguments[TDB_MAX_INTRINSIC_ARGUMENTS]; // an immediate has 64 bits
  const Term *results[TDB_MAX_INTRINSIC_RESULTS];
} IntrinsicCall;

static inline bool states_meaning(const Intrinsic *intrinsic) {
  return field_is_set(intrinsic->record, "Meaning");
}

// Fills in the results, of one that states a Meaning.
void apply_intrinsic_meaning(TermBuilder *builder, IntrinsicCall *call);
// Reports what is wrong with each Meaning, at the types of each overload.
void check_intrinsic_meanings(Model *model);

#endif

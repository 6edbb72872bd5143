// Names that pass from one definition to another, where the reader's NameRule lets them.
//
//   def A : Old;        Becomes A_replaced. B still holds it, and find_def("A") still gives it.
//   def B : Uses<A>;
//   def A : New;        What A means in the text from here on.
#ifndef TDGEN_RECORDS_TAKEOVER_H
#define TDGEN_RECORDS_TAKEOVER_H

#include "tdgen/records/record.h"
#include "tdgen/syntax/input.h"

// Whether the definition at `holder` gives its name to one at `claimant`.
bool yields_name(Records *records, Name name, NameSpace space, Location holder, Location claimant);

// Each frees the name if its holder yields it, and otherwise leaves the clash for the caller to
// report.
void free_def_name(Records *records, const Record *claimant);
void free_global_name(Records *records, Name name, Location claimant);
void free_type_name(Records *records, Name name, Location claimant);
void free_multiclass_name(Records *records, Name name, Location claimant);

#endif

// From records to a whole model: tdgen's own dialect, and the choice between it and the audit's.
#ifndef TDGEN_READERS_H
#define TDGEN_READERS_H

#include "tdgen/model/model.h"

// Null if the description has errors, which are then reported.
Model *read_model(const Records *records);

#endif

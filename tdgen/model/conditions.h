// The conditions of comparisons.
#ifndef TDGEN_MODEL_CONDITIONS_H
#define TDGEN_MODEL_CONDITIONS_H

#include "tdgen/model/fields.h"

// A bit for each TdbCondition of a CondCode or a Conditions. All ones for any other def.
uint32_t conditions_named(const Model *model, const Record *def);

#endif

// A name that the prelude has gained since the release is still free for a description to define.
#ifndef TDGEN_RELEASED_NAMES_H
#define TDGEN_RELEASED_NAMES_H

#include "tdgen/syntax/input.h"

NameRule prelude_yields_name;

#endif

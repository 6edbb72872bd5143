// --gen-intrinsics: a C header through which a stock clang reaches the description's intrinsics.
#ifndef TDGEN_EMIT_GEN_INTRINSICS_H
#define TDGEN_EMIT_GEN_INTRINSICS_H

#include "tdgen/emit/job.h"

ActionFunction gen_intrinsics;

#endif

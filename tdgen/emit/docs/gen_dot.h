// --gen-dot: a target's register classes as a Graphviz picture.
#ifndef TDGEN_EMIT_DOCS_GEN_DOT_H
#define TDGEN_EMIT_DOCS_GEN_DOT_H

#include "tdgen/emit/job.h"

ActionFunction gen_dot;

#endif

// --gen-docs: a reference to a target, in Markdown.
#ifndef TDGEN_EMIT_DOCS_GEN_DOCS_H
#define TDGEN_EMIT_DOCS_GEN_DOCS_H

#include "tdgen/emit/job.h"

ActionFunction gen_docs;

#endif

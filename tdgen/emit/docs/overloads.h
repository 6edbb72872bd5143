// An overload of an intrinsic in words, for --explain and --gen-docs.
#ifndef TDGEN_EMIT_DOCS_OVERLOADS_H
#define TDGEN_EMIT_DOCS_OVERLOADS_H

#include "tdgen/patterns/overloads.h"

// As LLVM IR declares it: "i64 @llvm.acme.mix(i64, i32 immarg)".
const char *describe_declaration(const Model *model, const Overload *overload);
// The instructions of a pattern's result: "SLLI, ADD".
const char *describe_emitted(const Model *model, const Pattern *pattern);
// "its Meaning", "what MIX does".
const char *describe_overload_meaning(const Model *model, const Overload *overload);

#endif

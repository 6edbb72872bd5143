// What the selector tells of its work: -trace-isel, -why-not, -pattern-coverage and its error.
#ifndef PASSES_SELECT_TRACE_H
#define PASSES_SELECT_TRACE_H

#include "passes/select/matcher.h"

typedef struct Trace Trace;

// Null if nothing is asked about this function.
Trace *start_trace(Function *function);
// Before the root is replaced.
void trace_match(Trace *trace, const Matcher *matcher, const Match *match);
// Writes to the module's log, in the order of the program.
void finish_trace(Trace *trace);

noreturn void fail_to_select(const Matcher *matcher);

// Fails the compilation if -why-not names no record that a pattern concerns.
void check_why_not(Module *module);

// After the last function: fails it if -trace-isel names none of them.
void check_traced_function(Module *module);

// The module's counts of patterns and expansions, in lcov's format.
void put_pattern_coverage(Buffer *out, const Module *module);

#endif

// How large a description may grow. Each limit is far above what LLVM's targets need, and low
// enough that a runaway description fails within seconds. docs/language.md lists them.
#ifndef TDGEN_SYNTAX_LIMITS_H
#define TDGEN_SYNTAX_LIMITS_H

enum {
  MAX_ERRORS = 20,
  MAX_INCLUDE_DEPTH = 200,
  MAX_INCLUSIONS = 100000,
  MAX_NESTING = 2000, // Of statements, of expressions as written, and of values.
  MAX_CLASS_RECURSION = 2000,
  MAX_EVALUATION_DEPTH = 12000,
  MAX_ANCESTORS = 4096,
  MAX_RECORDS = 1 << 21, // Defs, and those that wait in multiclasses.
  // Of all the work together. An iteration or an instantiation is one step, and making a long list
  // or string is several.
  MAX_STEPS = 1 << 25,
  MAX_VALUE_MEMORY = 1 << 29,
  MAX_LIST_SIZE = 1 << 22,
  MAX_BITS_WIDTH = 1 << 20,
  MAX_STRING_SIZE = 1 << 24,
  MAX_VALUE_SIZE = 1 << 27, // Elements, bits and bytes, when written out in full.
};

#endif

// What to read, as the command line gives it.
#ifndef TDGEN_SYNTAX_INPUT_H
#define TDGEN_SYNTAX_INPUT_H

#include "support/array.h"
#include "support/text.h"
#include "tdgen/syntax/sources.h"

typedef enum NameSpace {
  NAMES_OF_VALUES, // Defs, global variables and defsets.
  NAMES_OF_TYPES,  // Classes and deftypes.
  NAMES_OF_MULTICLASSES,
} NameSpace;

// A definition at `claimant` has the name of an earlier one at `holder`.
typedef struct NameClash {
  Text name;
  NameSpace space;
  Location holder, claimant;
} NameClash;

// True if the later definition takes the name, as records/takeover.h describes.
typedef bool NameRule(const Sources *sources, NameClash clash);

typedef struct InputOptions {
  const char *path; // `-` is standard input.
  // An include is looked for in the working folder, then in each of these.
  const char *const *include_folders;
  uint32_t include_folder_count;
  const char *const *macros;
  uint32_t macro_count;
  bool allow_unused_parameters; // No warning for a template parameter that nothing uses.
  // Refuses the spellings that llvm-tblgen lacks, and has all the quirks of records/quirks.h.
  bool mirrors_tblgen;
  NameRule *name_rule; // Without one, every clash is an error.
} InputOptions;

#endif

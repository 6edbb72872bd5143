// Command lines as LLVM's tools read them: one dash or two, `-x=v`, `-x v` and `-Idir`.
#ifndef SUPPORT_OPTIONS_H
#define SUPPORT_OPTIONS_H

#include "support/text.h"

typedef enum OptionForm {
  OPTION_FLAG,           // -x, also -x=true, -x=1, -x=false and -x=0
  OPTION_VALUE,          // -x=v or -x v
  OPTION_OPTIONAL_VALUE, // -x or -x=v
  OPTION_PREFIX,         // -xv, -x=v or -x v
} OptionForm;

typedef struct Option {
  const char *name; // Without dashes.
  OptionForm form;
  const char *value_name; // For the help text; null for a flag.
  const char *help;       // Null keeps the option out of the help text.
} Option;

typedef struct OptionTable {
  const Option *items;
  size_t count;
} OptionTable;

typedef enum ArgumentKind {
  ARGUMENT_END,
  ARGUMENT_OPTION,
  ARGUMENT_POSITIONAL, // Includes `-`, and everything after `--`.
  ARGUMENT_UNKNOWN,    // Starts with a dash and is not in the table.
  ARGUMENT_MALFORMED,  // An option of the table whose value is missing or unwanted.
} ArgumentKind;

typedef struct Argument {
  ArgumentKind kind;
  size_t option;       // The row of the table, for ARGUMENT_OPTION.
  const char *value;   // The option's value or null; otherwise the argument as it was typed.
  const char *problem; // A message, for ARGUMENT_UNKNOWN and ARGUMENT_MALFORMED.
} Argument;

// Start from `(CommandLine){.arena = arena, .table = table, .rest = argv + 1}`.
typedef struct CommandLine {
  Arena *arena;
  OptionTable table;
  char *const *rest;
  bool options_ended;
} CommandLine;

// A flag that is set to false is passed over.
Argument next_argument(CommandLine *line);

// One aligned line for each option that has help.
void put_option_help(Buffer *buffer, OptionTable table);

#endif

// What tdllc's command line asks for.
#ifndef TOOLS_TDLLC_REQUEST_H
#define TOOLS_TDLLC_REQUEST_H

#include "tools/tool.h"

typedef enum Task { TASK_COMPILE, TASK_RUN, TASK_HELP, TASK_VERSION } Task;

typedef struct Request {
  Task task;
  const char *input_path, *output_path;
  const char *architecture; // null if the triple or the input has to say
  Language language;
  bool discards_output;
  TdbOptions options; // without the target
  PassOptions passes;
  SelectionQuestions selection;
  const char *coverage_path;      // or null
  char *const *program_arguments; // of TASK_RUN; they end with null
} Request;

// `arguments` ends with null. A wrong one fails the module's compilation.
Request read_request(Module *module, const TdbTarget *const *targets, char *const *arguments);

const char *llc_usage(Tool *tool);

#endif

// What tdmc's command line asks for.
#ifndef TOOLS_TDMC_REQUEST_H
#define TOOLS_TDMC_REQUEST_H

#include "assembler/assembler.h"
#include "tools/tool.h"

typedef enum McTask { MC_ASSEMBLE, MC_DISASSEMBLE, MC_HELP, MC_VERSION } McTask;
typedef enum McFileType { MC_TEXT, MC_OBJECT, MC_BINARY, MC_NOTHING } McFileType;

// How instructions are printed.
typedef struct InstrStyle {
  bool uses_aliases, shows_encoding, shows_opcode;
} InstrStyle;

typedef struct McRequest {
  McTask task;
  const char *input_path, *output_path;
  const char *architecture; // null if the triple or the input has to say
  McFileType file_type;
  uint64_t address; // of a flat binary
  InstrStyle style;
  TdbOptions options; // without the target
  StringArray definitions, include_folders;
} McRequest;

// `arguments` ends with null. A wrong one fails the tool's compilation.
McRequest read_mc_request(Tool *tool, char *const *arguments);

const char *mc_usage(Tool *tool);

#endif

// The reader of MIR text: an optional document of LLVM IR, then a document for each function.
#ifndef INPUT_MIR_READER_H
#define INPUT_MIR_READER_H

#include "input/ir_reader.h"
#include "mir/function.h"

typedef struct MirParser MirParser;

typedef struct MirFile {
  IrModule *ir;   // null if the file holds none
  Text header;    // that document as it was written
  Text ir_source; // what the module's source must be while `ir` is at work
  MirParser *parser;
} MirFile;

MirFile open_mir(Module *module, GivenModels given);

// The next function, in the function arena, which the caller has reset; or null. Only its syntax
// has been checked: verify it before anything else.
Function *read_mir_function(const MirFile *file);

#endif

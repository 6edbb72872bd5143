// A whole file as events: its start, each function in turn, and its end. Data may be streamed
// between any two of these.
#ifndef OUTPUT_PRODUCERS_FILE_H
#define OUTPUT_PRODUCERS_FILE_H

#include "mir/function.h"
#include "output/streamer.h"

typedef struct FileProducer {
  Streamer *out;
  bool *has_preamble; // by the topic of a guarded one
  bool has_function;
  const ModuleAssembly *module_assembly; // the owner may set it before the first function
} FileProducer;

FileProducer start_file(Streamer *out);
void add_function_to_file(FileProducer *file, const Function *function);
// Streams the constant pool, and finishes the sink.
void finish_file(FileProducer *file);

#endif

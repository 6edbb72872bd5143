// Runs the chosen passes on each function.
#ifndef PASSES_PIPELINE_H
#define PASSES_PIPELINE_H

#include "mir/function.h"

// The names are those of pipeline.c's list. Null leaves the choice open.
typedef struct PassOptions {
  const char *run_pass; // several are separated by commas
  const char *start_after, *start_before, *stop_after, *stop_before;
  const char *print_after;
  bool print_after_all, verify, time_passes;
} PassOptions;

typedef struct Pass {
  const char *name;
  void (*run)(Function *function);
  Progress progress;    // what a function has reached after it
  bool is_optimization; // -O0 leaves it out
} Pass;

typedef struct Pipeline Pipeline;
struct Pipeline {
  Module *module;
  PassOptions options;
  ARRAY(const Pass *) passes;
  const Pass *printed_pass;
  bool ends_in_mir; // the options choose where to stop, so the result is MIR and not code
  // Null, or called where the owner may take the log and what it has written of the output.
  void (*flush)(Pipeline *pipeline);

  double *seconds, lap_start; // for -time-passes
};

// Chooses the passes, and fails the compilation if the options name one that does not exist.
void start_pipeline(Pipeline *pipeline, Module *module, PassOptions options);
// For a function that has just been translated or built.
void run_pipeline(Pipeline *pipeline, Function *function);
// For one that was read as MIR, which may stand at any stage.
void resume_pipeline(Pipeline *pipeline, Function *function);
// After the owner has written the function that either of these left.
void note_function_written(Pipeline *pipeline);
// After it has written all the rest.
void finish_pipeline(Pipeline *pipeline);

// For the help text.
void put_pass_names(Buffer *buffer);

#endif

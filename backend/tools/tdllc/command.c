// tdllc: from a command line to files.
#include "tdbackend/command.h"

#include <unistd.h>

#include "api/jit.h"
#include "passes/select/trace.h"
#include "support/file.h"
#include "support/output.h"
#include "tdbackend/version.h"
#include "tools/tdllc/request.h"
#include "tools/tdllc/run.h"

typedef struct Command {
  Compilation compilation; // first, so that flush can find the rest
  const TdbTarget *const *targets;
  const char *program;
  Outputs outputs;
  Output *code; // null if the code is to be run
  int status;   // of the program that has run
} Command;

static void print_log(Module *module) {
  if (module->log.size) fwrite(module->log.bytes, module->log.size, 1, stderr);
  module->log.size = 0;
}

static void flush(Pipeline *pipeline) {
  Command *command = (Command *)pipeline;
  Output *code = command->code;
  print_log(pipeline->module);
  // What goes to a pipe cannot be taken back, so it waits until all has compiled.
  if (!code || !code->temporary_path) return;
  code->buffer = command->compilation.output;
  output_drain(code);
  command->compilation.output = code->buffer;
}

// Files

// For an error that is about the command or its files, and not about the input's text.
static Module *blame_program(Command *command) {
  command->compilation.module.source_name = command->program;
  return &command->compilation.module;
}

static void require_written(Command *command, bool is_written) {
  if (!is_written) fail_module(blame_program(command), "%s", command->outputs.problem);
}

static Output *start_output(Command *command, const char *path) {
  Output *output = open_output(&command->outputs, path, WRITE_ALWAYS);
  require_written(command, output);
  return output;
}

static void spare_terminal(Command *command, const Request *request) {
  bool is_binary = request->options.writes_object && !command->compilation.pipeline.ends_in_mir;
  if (is_binary && isatty(fileno(command->code->stream)))
    fail_module(blame_program(command),
                "an object file is not for a terminal; name a file with -o");
}

static Text read_input(Command *command, const char *path) {
  FileContents file = read_file(&command->compilation.arena, path);
  if (file.error)
    fail_module(blame_program(command), "cannot read '%s': %s", path, strerror(file.error));
  return (Text){file.bytes, file.size};
}

// Targets

static const char *architecture_names(Command *command) {
  Buffer names = {.arena = &command->compilation.arena};
  for (const TdbTarget *const *target = command->targets; *target; target++)
    for (const char *const *name = (*target)->architectures; *name; name++)
      put_format(&names, "%s%s", names.size ? ", " : "", *name);
  return buffer_string(&names);
}

static const TdbTarget *choose_target(Command *command, const Request *request, Text source) {
  const TdbTarget *const *targets = command->targets;
  const char *triple = request->architecture ? request->architecture : request->options.triple;
  if (!triple) triple = text_to_string(&command->compilation.arena, find_ir_triple(source));
  if (!*triple && request->task == TASK_RUN) return tdb_running_target(targets);
  // An unreadable file shows no triple, and compile_source says what is wrong with it.
  if (!*triple && targets[0] && (!targets[1] || !is_readable_source(source))) return targets[0];
  if (!*triple)
    fail_module(blame_program(command), "the input has no target triple; give -mtriple= one of %s",
                architecture_names(command));
  const TdbTarget *target = target_for_architecture(targets, triple);
  if (!target)
    fail_module(blame_program(command), "there is no target for '%s'; the architectures are %s",
                triple, architecture_names(command));
  return target;
}

// Tasks

static void ask_about_selection(Module *module, const Request *request) {
  module->selection = request->selection;
  check_why_not(module);
  if (request->coverage_path)
    module->selection.recipe_runs =
        NEW_ARRAY(module->arena, uint64_t, module->target->recipes->recipe_count);
}

static void compile(Command *command, Request *request) {
  Compilation *compilation = &command->compilation;
  const char *name = is_standard_stream(request->input_path) ? "<stdin>" : request->input_path;
  Text source = read_input(command, request->input_path);
  request->options.target = choose_target(command, request, source);
  if (request->task == TASK_RUN)
    require_running_target(blame_program(command), request->options.target);
  start_compilation(compilation, &request->options, request->passes);
  compilation->pipeline.flush = flush;
  ask_about_selection(&compilation->module, request);
  if (request->task == TASK_COMPILE) {
    command->code = start_output(command, request->output_path);
    spare_terminal(command, request);
  }
  Output *coverage = request->coverage_path ? start_output(command, request->coverage_path) : NULL;
  compile_source(compilation, name, source, request->language);
  check_traced_function(&compilation->module);
  if (command->code) command->code->buffer = compilation->output;
  if (coverage) put_pattern_coverage(&coverage->buffer, &compilation->module);
  require_written(command, commit_outputs(&command->outputs));
}

static void perform(Command *command, char *const *arguments) {
  Request request = read_request(blame_program(command), command->targets, arguments);
  if (request.task == TASK_COMPILE || request.task == TASK_RUN) {
    Compilation *compilation = &command->compilation;
    compile(command, &request);
    if (request.task == TASK_RUN)
      command->status = run_program(&compilation->module, buffer_text(&compilation->output),
                                    request.program_arguments);
    return;
  }
  Buffer text = {.arena = &command->compilation.arena};
  if (request.task == TASK_HELP)
    put_usage(&text, command->program);
  else
    put_format(&text, "%s %s\n", command->program, TDB_VERSION);
  put_format(&text, "Architectures: %s\n", architecture_names(command));
  start_output(command, "-")->buffer = text;
  require_written(command, commit_outputs(&command->outputs));
}

static int try_to_perform(Command *command, char *const *arguments) {
  switch (setjmp(command->compilation.escape)) {
  case 0: perform(command, arguments); return 0;
  case ARENA_EXHAUSTED: return ARENA_EXHAUSTED;
  default: return COMPILATION_FAILED;
  }
}

int tdb_main(int argc, char **argv, const TdbTarget *const *targets) {
  const char *path = argc ? argv[0] : "tdllc", *slash = strrchr(path, '/');
  Command command = {.targets = targets, .program = slash ? slash + 1 : path};
  init_compilation(&command.compilation);
  command.outputs.arena = &command.compilation.arena;
  int escaped = try_to_perform(&command, argv + (argc > 0));
  if (escaped) {
    discard_outputs(&command.outputs);
    print_log(&command.compilation.module);
    fprintf(stderr, "%.*s", TEXT_ARGS(compilation_error(&command.compilation, escaped)));
  }
  release_compilation(&command.compilation);
  return escaped ? 1 : command.status;
}

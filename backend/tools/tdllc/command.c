// tdllc: from a command line to files.
#include "api/jit.h"
#include "passes/select/trace.h"
#include "tools/tdllc/request.h"
#include "tools/tdllc/run.h"

typedef struct Command {
  Tool tool;
  Output *code; // null if the code is to be run
} Command;

static void flush(Pipeline *pipeline) {
  Command *command = (Command *)pipeline;
  Output *code = command->code;
  print_log(pipeline->module);
  // What goes to a pipe cannot be taken back, so it waits until all has compiled.
  if (!code || !code->temporary_path) return;
  code->buffer = command->tool.compilation.output;
  output_drain(code);
  command->tool.compilation.output = code->buffer;
}

static const TdbTarget *choose_target(Tool *tool, const Request *request, Text source) {
  const TdbTarget *const *targets = tool->targets;
  const char *triple = request->architecture ? request->architecture : request->options.triple;
  if (!triple) triple = text_to_string(&tool->compilation.arena, find_ir_triple(source));
  if (!*triple && request->task == TASK_RUN) return tdb_running_target(targets);
  // An unreadable file shows no triple, and compile_source says what is wrong with it.
  if (!*triple && targets[0] && (!targets[1] || !is_readable_source(source))) return targets[0];
  if (!*triple)
    fail_module(blame_program(tool), "the input has no target triple; give -mtriple= one of %s",
                architecture_names(tool));
  return require_target(tool, triple);
}

static void ask_about_selection(Module *module, const Request *request) {
  module->selection = request->selection;
  check_why_not(module);
  if (request->coverage_path)
    module->selection.recipe_runs =
        NEW_ARRAY(module->arena, uint64_t, module->target->recipes->recipe_count);
}

static void compile(Command *command, Request *request) {
  Tool *tool = &command->tool;
  Compilation *compilation = &tool->compilation;
  const char *name = input_name(request->input_path);
  Text source = read_input(tool, request->input_path);
  request->options.target = choose_target(tool, request, source);
  if (request->task == TASK_RUN)
    require_running_target(blame_program(tool), request->options.target);
  start_compilation(compilation, &request->options, request->passes);
  compilation->pipeline.flush = flush;
  ask_about_selection(&compilation->module, request);
  if (request->task == TASK_COMPILE) {
    command->code = start_output(tool, request->output_path);
    if (request->options.writes_object && !compilation->pipeline.ends_in_mir)
      spare_terminal(tool, command->code);
  }
  Output *coverage = request->coverage_path ? start_output(tool, request->coverage_path) : NULL;
  compile_source(compilation, name, source, request->language);
  check_traced_function(&compilation->module);
  if (command->code) command->code->buffer = compilation->output;
  if (coverage) put_pattern_coverage(&coverage->buffer, &compilation->module);
  require_written(tool, commit_outputs(&tool->outputs));
}

static void perform(Tool *tool, char *const *arguments) {
  Compilation *compilation = &tool->compilation;
  Request request = read_request(blame_program(tool), tool->targets, arguments);
  if (request.task == TASK_HELP || request.task == TASK_VERSION) {
    print_about(tool, request.task == TASK_HELP ? llc_usage(tool) : NULL);
    return;
  }
  compile((Command *)tool, &request);
  if (request.task == TASK_RUN)
    tool->status = run_program(&compilation->module, buffer_text(&compilation->output),
                               request.program_arguments);
}

int run_llc(const char *path, char *const *arguments, const TdbTarget *const *targets) {
  Command command = {0};
  return run_tool(&command.tool, perform, path, arguments, targets);
}

#include "tools/tool.h"

#include <unistd.h>

#include "support/file.h"
#include "tdbackend/version.h"

Module *blame_program(Tool *tool) {
  tool->compilation.module.source_name = tool->program;
  return &tool->compilation.module;
}

void print_log(Module *module) {
  if (module->log.size) fwrite(module->log.bytes, module->log.size, 1, stderr);
  module->log.size = 0;
}

// Files

void require_written(Tool *tool, bool is_written) {
  if (!is_written) fail_module(blame_program(tool), "%s", tool->outputs.problem);
}

Output *start_output(Tool *tool, const char *path) {
  Output *output = open_output(&tool->outputs, path, WRITE_ALWAYS);
  require_written(tool, output);
  return output;
}

void spare_terminal(Tool *tool, const Output *output) {
  if (isatty(fileno(output->stream)))
    fail_module(blame_program(tool), "an object file is not for a terminal; name a file with -o");
}

Text read_input(Tool *tool, const char *path) {
  FileContents file = read_file(&tool->compilation.arena, path);
  if (file.error)
    fail_module(blame_program(tool), "cannot read '%s': %s", path, strerror(file.error));
  return (Text){file.bytes, file.size};
}

const char *input_name(const char *path) { return is_standard_stream(path) ? "<stdin>" : path; }

// Targets

const char *architecture_names(Tool *tool) {
  Buffer names = {.arena = &tool->compilation.arena};
  for (const TdbTarget *const *target = tool->targets; *target; target++)
    for (const char *const *name = (*target)->architectures; *name; name++)
      put_format(&names, "%s%s", names.size ? ", " : "", *name);
  return buffer_string(&names);
}

const TdbTarget *require_target(Tool *tool, const char *triple) {
  const TdbTarget *target = target_for_architecture(tool->targets, triple);
  if (!target)
    fail_module(blame_program(tool), "there is no target for '%s'; the architectures are %s",
                triple, architecture_names(tool));
  return target;
}

// LLVM's names have a dash where a triple has an underscore. Any other dash starts a system.
const char *triple_of_architecture(Arena *arena, const TdbTarget *const *targets,
                                   const char *name) {
  char *respelled = text_to_string(arena, text_of(name));
  for (char *dash = respelled; (dash = strchr(dash, '-'));) *dash = '_';
  return target_for_architecture(targets, respelled) ? respelled : name;
}

// Options

const char *extended_list(Arena *arena, const char *list, const char *more) {
  return list ? format_string(arena, "%s,%s", list, more) : more;
}

void print_about(Tool *tool, const char *usage) {
  Buffer text = {.arena = &tool->compilation.arena};
  if (usage)
    put_string(&text, usage);
  else
    put_format(&text, "%s %s\n", tool->program, TDB_VERSION);
  put_format(&text, "Architectures: %s\n", architecture_names(tool));
  start_output(tool, "-")->buffer = text;
  require_written(tool, commit_outputs(&tool->outputs));
}

// Running

// Apart from run_tool, because longjmp leaves the locals of setjmp's caller undefined.
static int try_to_perform(Tool *tool, ToolFunction *perform, char *const *arguments) {
  switch (setjmp(tool->compilation.escape)) {
  case 0: perform(tool, arguments); return 0;
  case ARENA_EXHAUSTED: return ARENA_EXHAUSTED;
  default: return COMPILATION_FAILED;
  }
}

int run_tool(Tool *tool, ToolFunction *perform, const char *path, char *const *arguments,
             const TdbTarget *const *targets) {
  const char *slash = strrchr(path, '/');
  *tool = (Tool){.targets = targets, .program = slash ? slash + 1 : path};
  init_compilation(&tool->compilation);
  tool->outputs.arena = &tool->compilation.arena;
  int escaped = try_to_perform(tool, perform, arguments);
  if (escaped) discard_outputs(&tool->outputs);
  print_log(&tool->compilation.module);
  if (escaped) fprintf(stderr, "%.*s", TEXT_ARGS(compilation_error(&tool->compilation, escaped)));
  release_compilation(&tool->compilation);
  return escaped ? 1 : tool->status;
}

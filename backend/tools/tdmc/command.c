// tdmc: from a command line to a file.
#include "disassembler/listing.h"
#include "loader/elf_reader.h"
#include "loader/flat.h"
#include "mir/settings.h"
#include "output/object/sink.h"
#include "support/file.h"
#include "tdbackend/jit.h"
#include "tools/tdmc/byte_lists.h"

static const TdbTarget *choose_target(Tool *tool, const McRequest *request, Text input) {
  const TdbTarget *const *targets = tool->targets;
  const char *triple = request->architecture ? request->architecture : request->options.triple;
  if (triple) return require_target(tool, triple);
  if (targets[0] && !targets[1]) return targets[0];
  bool is_elf = is_elf_file(input);
  const TdbTarget *target = is_elf ? find_elf_target(targets, input) : tdb_running_target(targets);
  if (target) return target;
  if (is_elf)
    fail_module(blame_program(tool),
                "the ELF header of '%s' is damaged, or names a machine that is none of %s",
                input_name(request->input_path), architecture_names(tool));
  fail_module(blame_program(tool), "there is no target for this machine; give -triple= one of %s",
              architecture_names(tool));
}

static void spare(Tool *tool, const char *path) {
  if (!is_standard_stream(path)) require_written(tool, spare_input(&tool->outputs, path));
}

static void assemble(Tool *tool, const McRequest *request, Buffer *output) {
  Module *module = &tool->compilation.module;
  Buffer object = {.arena = module->arena};
  CodePrinter printer = new_code_printer(request->style, output);
  StringArray read_paths = {0};
  bool is_text = request->file_type == MC_TEXT ||
                 (request->file_type == MC_NOTHING && !has_object_format(module->target));
  AssemblyOptions options = {is_text ? &printer.printer : NULL, request->definitions,
                             request->include_folders, &read_paths, USUAL_ASSEMBLY_LIMITS};
  assemble_source(module, &options, request->file_type == MC_BINARY ? &object : output);
  if (request->file_type == MC_BINARY)
    write_flat_binary(module, buffer_text(&object), request->address, output);
  FOR_EACH (const char *const, path, read_paths) spare(tool, *path);
}

static void read_elf(Module *module, const McRequest *request, Text file, Buffer *output) {
  Encoder encoder = new_encoder(module);
  if (request->file_type == MC_OBJECT)
    fail_module(module, "this is an ELF file already; without -filetype=obj, its code is listed");
  if (request->file_type == MC_BINARY)
    write_flat_binary(module, file, request->address, output);
  else
    list_elf_code(&encoder, file, request->style.uses_aliases, output);
}

static bool disassemble(Module *module, const McRequest *request, Buffer *output) {
  Encoder encoder = new_encoder(module);
  CodePrinter printer = new_code_printer(request->style, output);
  return disassemble_byte_lists(&encoder, &printer);
}

static void translate(Tool *tool, McRequest *request) {
  Module *module = &tool->compilation.module;
  const char *name = input_name(request->input_path);
  Text input = read_input(tool, request->input_path);
  request->options.target = choose_target(tool, request, input);
  choose_options(&tool->compilation, &request->options);
  add_assembler_features(module);
  require_accepted(module, NO_SOURCE, settle_system(module, TEXT("")));
  Output *output = start_output(tool, request->output_path);
  spare(tool, request->input_path);
  if (request->file_type == MC_OBJECT || request->file_type == MC_BINARY)
    spare_terminal(tool, output);
  if (is_elf_file(input)) {
    module->source_name = name;
    read_elf(module, request, input, &output->buffer);
  } else if (request->task == MC_DISASSEMBLE) {
    set_source(module, name, input, "an ELF file, or a list of bytes");
    tool->status = !disassemble(module, request, &output->buffer);
  } else {
    set_source(module, name, input, "assembly");
    assemble(tool, request, &output->buffer);
  }
  print_log(module);
  require_written(tool, commit_outputs(&tool->outputs));
}

static void perform(Tool *tool, char *const *arguments) {
  McRequest request = read_mc_request(tool, arguments);
  if (request.task == MC_HELP || request.task == MC_VERSION)
    print_about(tool, request.task == MC_HELP ? mc_usage(tool) : NULL);
  else
    translate(tool, &request);
}

int run_mc(const char *path, char *const *arguments, const TdbTarget *const *targets) {
  Tool tool;
  return run_tool(&tool, perform, path, arguments, targets);
}

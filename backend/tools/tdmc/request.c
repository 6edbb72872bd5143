#include "tools/tdmc/request.h"

#include <errno.h>
#include <stdlib.h>

#include "support/options.h"

typedef enum OptionId {
  OUTPUT,
  FILE_TYPE,
  ADDRESS,
  TRIPLE,
  ARCHITECTURE,
  CPU,
  FEATURES,
  POSITION_INDEPENDENT,
  ASSEMBLE,
  DISASSEMBLE,
  SHOW_ENCODING,
  SHOW_INSTRUCTION,
  PRINTING,
  INCLUDE,
  DEFINE,
  HELP,
  SHORT_HELP,
  VERSION,
} OptionId;

static const Option OPTIONS[] = {
    [OUTPUT] = {"o", OPTION_VALUE, "FILE", "Write here; by default to the standard output"},
    [FILE_TYPE] = {"filetype", OPTION_VALUE, "asm|obj|bin|null",
                   "Write text, an ELF object, a flat binary or nothing"},
    [ADDRESS] = {"base-address", OPTION_VALUE, "NUMBER",
                 "Where a flat binary will lie; by default 0"},
    [TRIPLE] = {"triple", OPTION_VALUE, "TRIPLE", "The target; by default this machine"},
    [ARCHITECTURE] = {"arch", OPTION_VALUE, "NAME", "The triple's first part alone"},
    [CPU] = {"mcpu", OPTION_VALUE, "NAME", "The processor"},
    [FEATURES] = {"mattr", OPTION_VALUE, "+A,-B", "Turn features on and off"},
    [POSITION_INDEPENDENT] = {"position-independent", OPTION_FLAG, NULL,
                              "Expand the target's macros for a shared library"},
    [ASSEMBLE] = {"assemble", OPTION_FLAG, NULL, "Read assembly (default)"},
    [DISASSEMBLE] = {"disassemble", OPTION_FLAG, NULL, "Read bytes as numbers: 0x13 0 [0x01,0x45]"},
    [SHOW_ENCODING] = {"show-encoding", OPTION_FLAG, NULL, "Show each instruction's bytes"},
    [SHOW_INSTRUCTION] = {"show-inst", OPTION_FLAG, NULL,
                          "Show the name of each instruction's def"},
    [PRINTING] = {"M", OPTION_PREFIX, "no-aliases", "Print each instruction as its own def does"},
    [INCLUDE] = {"I", OPTION_PREFIX, "FOLDER", "Look here for included files"},
    [DEFINE] = {"defsym", OPTION_VALUE, "NAME=VALUE", "Give a symbol a value"},
    [HELP] = {"help", OPTION_FLAG, NULL, "Show this text"},
    [SHORT_HELP] = {"h", OPTION_FLAG, NULL, NULL},
    [VERSION] = {"version", OPTION_FLAG, NULL, "Show the version and the targets"},
};

static const OptionTable OPTION_TABLE = {OPTIONS, COUNT_OF(OPTIONS)};

const char *mc_usage(Tool *tool) {
  Buffer text = {.arena = &tool->compilation.arena};
  put_format(&text,
             "Usage: %s [options] [FILE | -]\n\n"
             "Assembles, disassembles, or lists the code of an ELF file.\n\n"
             "Options, with one dash or two:\n",
             tool->program);
  put_option_help(&text, OPTION_TABLE);
  put_char(&text, '\n');
  return buffer_string(&text);
}

static McFileType file_type_named(Module *module, const char *name) {
  static const char *const NAMES[] = {
      [MC_TEXT] = "asm", [MC_OBJECT] = "obj", [MC_BINARY] = "bin", [MC_NOTHING] = "null"};
  for (McFileType type = 0; type < COUNT_OF(NAMES); type++)
    if (!strcmp(name, NAMES[type])) return type;
  fail_module(module, "-filetype takes asm, obj, bin or null, not '%s'", name);
}

static uint64_t address_of(Module *module, const char *text) {
  char *end;
  errno = 0;
  uint64_t address = strtoull(text, &end, 0);
  if (!is_digit(*text) || *end || errno)
    fail_module(module, "-base-address takes a number such as 0x8000, not '%s'", text);
  return address;
}

// It becomes a line of assembly, and must be no more than an assignment.
static const char *checked_definition(Module *module, const char *text) {
  size_t name = 0;
  while (is_symbol_character(text[name])) name++;
  if (!name || text[name] != '=' || strpbrk(text, ";\n"))
    fail_module(module, "-defsym takes a name, '=' and a value, not '%s'", text);
  return text;
}

static void apply_option(Module *module, McRequest *request, Argument argument) {
  TdbOptions *options = &request->options;
  const char *value = argument.value;
  switch ((OptionId)argument.option) {
  case OUTPUT: request->output_path = value; break;
  case FILE_TYPE: request->file_type = file_type_named(module, value); break;
  case ADDRESS: request->address = address_of(module, value); break;
  case TRIPLE: options->triple = value; break;
  case ARCHITECTURE: request->architecture = value; break;
  case CPU: options->cpu = value; break;
  case FEATURES: options->features = extended_list(module->arena, options->features, value); break;
  case POSITION_INDEPENDENT: options->relocation_model = "pic"; break;
  case ASSEMBLE: request->task = MC_ASSEMBLE; break;
  case DISASSEMBLE: request->task = MC_DISASSEMBLE; break;
  case SHOW_ENCODING: request->style.shows_encoding = true; break;
  case SHOW_INSTRUCTION: request->style.shows_opcode = true; break;
  case PRINTING:
    if (strcmp(value, "no-aliases") != 0)
      fail_module(module, "-M takes no-aliases, not '%s'", value);
    request->style.uses_aliases = false;
    break;
  case INCLUDE: PUSH(module->arena, request->include_folders, value); break;
  case DEFINE: PUSH(module->arena, request->definitions, checked_definition(module, value)); break;
  case HELP:
  case SHORT_HELP: request->task = MC_HELP; break;
  case VERSION: request->task = MC_VERSION; break;
  }
}

McRequest read_mc_request(Tool *tool, char *const *arguments) {
  Module *module = blame_program(tool);
  McRequest request = {.output_path = "-", .style.uses_aliases = true};
  CommandLine line = {.arena = module->arena, .table = OPTION_TABLE, .rest = arguments};
  for (Argument argument; (argument = next_argument(&line)).kind != ARGUMENT_END;) {
    if (argument.problem) fail_module(module, "%s", argument.problem);
    if (argument.kind == ARGUMENT_OPTION)
      apply_option(module, &request, argument);
    else if (request.input_path)
      fail_module(module, "there are two inputs, '%s' and '%s'; give one", request.input_path,
                  argument.value);
    else
      request.input_path = argument.value;
  }
  if (request.address && request.file_type != MC_BINARY)
    fail_module(module, "-base-address is only for -filetype=bin");
  if (request.task == MC_DISASSEMBLE &&
      (request.file_type == MC_OBJECT || request.file_type == MC_BINARY))
    fail_module(module, "--disassemble writes only text; leave out -filetype");
  if (request.architecture)
    request.architecture =
        triple_of_architecture(module->arena, tool->targets, request.architecture);
  if (!request.options.triple) request.options.triple = request.architecture;
  if (!request.input_path) request.input_path = "-";
  if (request.file_type == MC_NOTHING) request.output_path = "/dev/null";
  return request;
}

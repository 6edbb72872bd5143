#include "tools/tdllc/request.h"

#include "mir/settings.h"
#include "support/file.h"
#include "support/options.h"

typedef enum OptionId {
  OUTPUT,
  LANGUAGE,
  FILE_TYPE,
  JIT,
  TRIPLE,
  ARCHITECTURE,
  CPU,
  FEATURES,
  LEVEL,
  RELOCATION_MODEL,
  CODE_MODEL,
  ABI,
  FRAME_POINTER,
  FUNCTION_SECTIONS,
  DATA_SECTIONS,
  RUN_PASS,
  START_AFTER,
  START_BEFORE,
  STOP_AFTER,
  STOP_BEFORE,
  PRINT_AFTER,
  PRINT_AFTER_ALL,
  VERIFY,
  TIME_PASSES,
  TRACE_ISEL,
  WHY_NOT,
  PATTERN_COVERAGE,
  GLOBAL_ISEL,
  HELP,
  SHORT_HELP,
  VERSION,
} OptionId;

static const Option OPTIONS[] = {
    [OUTPUT] = {"o", OPTION_VALUE, "FILE", "Write here; - is the standard output"},
    [LANGUAGE] = {"x", OPTION_VALUE, "ir|mir", "The input's language, if its name does not tell"},
    [FILE_TYPE] = {"filetype", OPTION_VALUE, "asm|obj|null",
                   "Write assembly, an ELF object file, or nothing"},
    [JIT] = {"jit", OPTION_FLAG, NULL, "Run main in this process, with the arguments after --"},
    [TRIPLE] = {"mtriple", OPTION_VALUE, "TRIPLE", "The target; by default the input's"},
    [ARCHITECTURE] = {"march", OPTION_VALUE, "NAME", "The triple's first part alone"},
    [CPU] = {"mcpu", OPTION_VALUE, "NAME", "The processor"},
    [FEATURES] = {"mattr", OPTION_VALUE, "+A,-B", "Turn features on and off"},
    [LEVEL] = {"O", OPTION_PREFIX, "LEVEL", "0 skips the optimisations; 1 to 3 run them (default)"},
    [RELOCATION_MODEL] = {"relocation-model", OPTION_VALUE, "static|pic",
                          "By default, as the input's module flags say"},
    [CODE_MODEL] = {"code-model", OPTION_VALUE, "small|large|...", "Likewise"},
    [ABI] = {"target-abi", OPTION_VALUE, "NAME", "Refuse to compile for any other"},
    [FRAME_POINTER] = {"frame-pointer", OPTION_VALUE, "all|non-leaf|...",
                       "Which functions keep one, of those that do not say"},
    [FUNCTION_SECTIONS] = {"function-sections", OPTION_FLAG, NULL, "Give each function a section"},
    [DATA_SECTIONS] = {"data-sections", OPTION_FLAG, NULL, "Give each variable a section"},
    [RUN_PASS] = {"run-pass", OPTION_VALUE, "PASS,...", "Run only these passes, and write MIR"},
    [START_AFTER] = {"start-after", OPTION_VALUE, "PASS", "Leave out the passes up to this one"},
    [START_BEFORE] = {"start-before", OPTION_VALUE, "PASS", "Start with this pass"},
    [STOP_AFTER] = {"stop-after", OPTION_VALUE, "PASS", "End with this pass, and write MIR"},
    [STOP_BEFORE] = {"stop-before", OPTION_VALUE, "PASS", "End before this pass, and write MIR"},
    [PRINT_AFTER] = {"print-after", OPTION_VALUE, "PASS", "Show the MIR after this pass"},
    [PRINT_AFTER_ALL] = {"print-after-all", OPTION_FLAG, NULL, "Show the MIR after each pass"},
    [VERIFY] = {"verify-machineinstrs", OPTION_FLAG, NULL, "Run the verifier after each pass"},
    [TIME_PASSES] = {"time-passes", OPTION_FLAG, NULL, "Show the time that each pass took"},
    [TRACE_ISEL] = {"trace-isel", OPTION_OPTIONAL_VALUE, "FUNCTION",
                    "Show the pattern that each instruction takes"},
    [WHY_NOT] = {"why-not", OPTION_VALUE, "RECORD", "Show why this instruction was not selected"},
    [PATTERN_COVERAGE] = {"pattern-coverage", OPTION_VALUE, "FILE",
                          "Write which patterns and expansions ran, for lcov"},
    // Command lines for llc's MIR tests carry it, and there is no other selector.
    [GLOBAL_ISEL] = {"global-isel", OPTION_FLAG, NULL, NULL},
    [HELP] = {"help", OPTION_FLAG, NULL, "Show this text"},
    [SHORT_HELP] = {"h", OPTION_FLAG, NULL, NULL},
    [VERSION] = {"version", OPTION_FLAG, NULL, "Show the version and the targets"},
};

static const OptionTable OPTION_TABLE = {OPTIONS, COUNT_OF(OPTIONS)};

const char *llc_usage(Tool *tool) {
  Buffer text = {.arena = &tool->compilation.arena};
  put_format(&text,
             "Usage: %s [options] [FILE.ll | FILE.mir | -]\n\n"
             "Compiles LLVM IR or MIR text to assembly or to an object file.\n\nOptions, with one "
             "dash or two:\n",
             tool->program);
  put_option_help(&text, OPTION_TABLE);
  put_string(&text, "\nPasses: ");
  put_pass_names(&text);
  put_char(&text, '\n');
  return buffer_string(&text);
}

// Whether the value is the second of the two words that the option takes.
static bool is_second_word(Module *module, Argument argument, const char *first,
                           const char *second) {
  if (strcmp(argument.value, first) != 0 && strcmp(argument.value, second) != 0)
    fail_module(module, "-%s takes %s or %s, not '%s'", OPTIONS[argument.option].name, first,
                second, argument.value);
  return !strcmp(argument.value, second);
}

static void choose_file_type(Module *module, Request *request, const char *type) {
  request->discards_output = !strcmp(type, "null");
  request->options.writes_object = !strcmp(type, "obj");
  if (!request->discards_output && !request->options.writes_object && strcmp(type, "asm") != 0)
    fail_module(module, "-filetype takes asm, obj or null, not '%s'", type);
}

static bool is_level_zero(Module *module, const char *level) {
  if (strlen(level) != 1 || !strchr("0123", *level))
    fail_module(module, "-O takes 0, 1, 2 or 3, not '%s'", level);
  return *level == '0';
}

static void apply_option(Module *module, Request *request, Argument argument) {
  TdbOptions *options = &request->options;
  PassOptions *passes = &request->passes;
  const char *value = argument.value;
  switch ((OptionId)argument.option) {
  case OUTPUT: request->output_path = value; break;
  case LANGUAGE:
    request->language = is_second_word(module, argument, "ir", "mir") ? LANGUAGE_MIR : LANGUAGE_IR;
    break;
  case FILE_TYPE: choose_file_type(module, request, value); break;
  case JIT: options->is_for_jit = true; break;
  case TRIPLE: options->triple = value; break;
  case ARCHITECTURE: request->architecture = value; break;
  case CPU: options->cpu = value; break;
  case FEATURES: options->features = extended_list(module->arena, options->features, value); break;
  case LEVEL: options->skip_optimizations = is_level_zero(module, value); break;
  case RELOCATION_MODEL: options->relocation_model = value; break;
  case CODE_MODEL: options->code_model = value; break;
  case ABI: options->abi = value; break;
  case FRAME_POINTER: options->frame_pointer = value; break;
  case FUNCTION_SECTIONS: options->function_sections = true; break;
  case DATA_SECTIONS: options->data_sections = true; break;
  case RUN_PASS: passes->run_pass = extended_list(module->arena, passes->run_pass, value); break;
  case START_AFTER: passes->start_after = value; break;
  case START_BEFORE: passes->start_before = value; break;
  case STOP_AFTER: passes->stop_after = value; break;
  case STOP_BEFORE: passes->stop_before = value; break;
  case PRINT_AFTER: passes->print_after = value; break;
  case PRINT_AFTER_ALL: passes->print_after_all = true; break;
  case VERIFY: passes->verify = true; break;
  case TIME_PASSES: passes->time_passes = true; break;
  case TRACE_ISEL:
    request->selection.traces = true;
    request->selection.traced_function = value;
    break;
  case WHY_NOT: request->selection.why_not = value; break;
  case PATTERN_COVERAGE: request->coverage_path = value; break;
  case GLOBAL_ISEL: break;
  case HELP:
  case SHORT_HELP: request->task = TASK_HELP; break;
  case VERSION: request->task = TASK_VERSION; break;
  }
}

static bool has_suffix(const char *path, const char *suffix) {
  const char *dot = strrchr(path, '.');
  return dot && !strcmp(dot, suffix);
}

// As llc does: beside the input, or to the standard output if that is where the input came from.
static const char *default_output_path(Module *module, const Request *request) {
  const char *input = request->input_path;
  if (is_standard_stream(input)) return input;
  bool is_known = has_suffix(input, ".ll") || has_suffix(input, ".mir");
  size_t stem = is_known ? (size_t)(strrchr(input, '.') - input) : strlen(input);
  return format_string(module->arena, "%.*s.%c", (int)stem, input,
                       request->options.writes_object ? 'o' : 's');
}

// The target is not yet known, so it is enough that one lists it.
static bool is_harmless(Module *module, const TdbTarget *const *targets, const char *typed) {
  Setting option = {TDB_SETTING_OPTION, .value = text_of(typed + strspn(typed, "-"))};
  option.key = take_until(&option.value, '=');
  for (; *targets; targets++) {
    const TdbSettingEffect *effect =
        (*targets)->settings ? find_setting(module->arena, *targets, option) : NULL;
    if (effect && !effect->refusal) return true;
  }
  return false;
}

// -march may be a whole triple too.
static void respell_architecture(Module *module, const TdbTarget *const *targets,
                                 Request *request) {
  request->architecture = triple_of_architecture(module->arena, targets, request->architecture);
  if (strchr(request->architecture, '-')) request->options.triple = request->architecture;
}

static void ask_to_run(Module *module, Request *request, bool names_output) {
  if (names_output) fail_module(module, "-jit writes no file; leave out -o and -filetype");
  const PassOptions *passes = &request->passes;
  if (passes->run_pass || passes->stop_after || passes->stop_before)
    fail_module(module, "-jit needs all the passes up to the last");
  request->task = TASK_RUN;
  request->options.writes_object = true;
}

Request read_request(Module *module, const TdbTarget *const *targets, char *const *arguments) {
  Request request = {0};
  bool names_language = false, names_output = false;
  CommandLine line = {.arena = module->arena, .table = OPTION_TABLE, .rest = arguments};
  for (Argument argument; (argument = next_argument(&line)).kind != ARGUMENT_END;) {
    if (argument.kind == ARGUMENT_UNKNOWN && is_harmless(module, targets, argument.value)) continue;
    if (argument.problem) fail_module(module, "%s", argument.problem);
    if (argument.kind == ARGUMENT_OPTION) {
      apply_option(module, &request, argument);
      names_language |= argument.option == LANGUAGE;
      names_output |= argument.option == OUTPUT || argument.option == FILE_TYPE;
    } else if (line.options_ended && request.options.is_for_jit) {
      line.rest--;
      break;
    } else if (request.input_path) {
      fail_module(module, "there are two inputs, '%s' and '%s'; give one%s", request.input_path,
                  argument.value,
                  request.options.is_for_jit ? ", and the program's arguments after --" : "");
    } else {
      request.input_path = argument.value;
    }
  }
  request.program_arguments = line.rest;
  if (request.options.is_for_jit && request.task == TASK_COMPILE)
    ask_to_run(module, &request, names_output);
  if (request.architecture) respell_architecture(module, targets, &request);
  if (!request.input_path) request.input_path = "-";
  if (!names_language && has_suffix(request.input_path, ".mir")) request.language = LANGUAGE_MIR;
  if (request.discards_output) request.output_path = "/dev/null";
  if (!request.output_path) request.output_path = default_output_path(module, &request);
  return request;
}

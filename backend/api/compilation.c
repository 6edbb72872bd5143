#include "api/compilation.h"

#include <string.h>

#include "input/mir/reader.h"
#include "mir/text/printer.h"
#include "passes/data/data_printer.h"
#include "passes/irtranslator/irtranslator.h"
#include "support/file.h"

void init_compilation(Compilation *compilation) {
  *compilation = (Compilation){0};
  compilation->arena.escape = compilation->function_arena.escape = &compilation->escape;
  compilation->module =
      (Module){.arena = &compilation->arena, .source_name = "", .error.arena = &compilation->arena};
}

void release_compilation(Compilation *compilation) {
  arena_release(&compilation->arena);
  arena_release(&compilation->function_arena);
  arena_release(&compilation->module.scratch);
}

// Options

typedef struct Choices {
  const char *what;
  ARRAY(const char *) names;
} Choices;

static uint32_t choose(Module *module, Choices choices, Text typed) {
  Buffer names = {.arena = module->arena};
  for (uint32_t i = 0; i < choices.names.count; i++) {
    if (text_is(typed, choices.names.items[i])) return i;
    put_format(&names, "%s%s", i ? ", " : "", choices.names.items[i]);
  }
  fail_module(module, "%s has no %s '%.*s'; it has %s", module->target->name, choices.what,
              TEXT_ARGS(typed), names.size ? buffer_string(&names) : "none");
}

static void choose_processor(Module *module, const char *cpu) {
  const TdbTarget *target = module->target;
  Choices choices = {.what = "processor"};
  for (unsigned i = 0; i < target->processor_count; i++)
    PUSH(module->arena, choices.names, target->processors[i].name);
  module->features = target->processors[choose(module, choices, text_of(cpu))].features;
}

static void choose_features(Module *module, const char *features) {
  const TdbTarget *target = module->target;
  Choices choices = {.what = "feature"};
  for (unsigned i = 0; i < target->feature_count; i++)
    PUSH(module->arena, choices.names, target->features[i].name);
  for (Text list = text_of(features); list.size;) {
    Text item = take_until(&list, ',');
    bool has_sign = text_starts_with(item, "+") || text_starts_with(item, "-");
    if (item.size) choose(module, choices, text_after(item, has_sign));
  }
  module->features = apply_features(target, module->features, text_of(features));
}

static void choose_models(Module *module, const TdbOptions *options) {
  const char *relocation_models[] = {[TDB_RELOC_STATIC] = "static", [TDB_RELOC_PIC] = "pic"};
  const char *code_models[] = {[TDB_CODE_SMALL] = "small", [TDB_CODE_LARGE] = "large"};
  Choices relocation = {"relocation model", {relocation_models, COUNT_OF(relocation_models), 0}};
  Choices code = {"code model", {code_models, COUNT_OF(code_models), 0}};
  if (options->relocation_model)
    module->relocation_model = choose(module, relocation, text_of(options->relocation_model));
  if (options->code_model) module->code_model = choose(module, code, text_of(options->code_model));
}

PassOptions pass_options_of(const TdbOptions *options) {
  return (PassOptions){.run_pass = options->run_pass,
                       .start_after = options->start_after,
                       .stop_after = options->stop_after,
                       .verify = options->verify};
}

void start_compilation(Compilation *compilation, const TdbOptions *options, PassOptions passes) {
  Module *module = &compilation->module;
  const TdbTarget *target = options->target;
  if (!target) fail_module(module, "the options name no target");
  if (!target->assembly || !target->selector || !target->recipes)
    fail_module(module, "the tables of %s are partial; generate them with plain --gen-c",
                target->name);
  const char *program = module->source_name;
  start_module(module, &compilation->arena, &compilation->function_arena, target);
  module->source_name = program;
  module->optimize = !options->skip_optimizations;
  if (options->cpu && *options->cpu) choose_processor(module, options->cpu);
  if (options->features) choose_features(module, options->features);
  choose_models(module, options);
  compilation->given = (GivenModels){.code_model = options->code_model,
                                     .relocation_model = options->relocation_model};
  start_pipeline(&compilation->pipeline, module, passes);
}

// Sources

static void compile_ir(Compilation *compilation) {
  Pipeline *pipeline = &compilation->pipeline;
  Module *module = &compilation->module;
  IrModule *ir = read_ir_module(module, compilation->given);
  if (pipeline->prints_mir) print_mir_header(&module->output, module->source);
  for (uint32_t i = 0; i < ir_definition_count(ir); i++) {
    arena_reset(module->function_arena);
    compile_function(pipeline, translate_function(ir, i));
  }
  if (!pipeline->prints_mir) print_ir_data(ir);
}

static void compile_mir(Compilation *compilation) {
  Pipeline *pipeline = &compilation->pipeline;
  Module *module = &compilation->module;
  MirFile file = open_mir(module, compilation->given);
  if (pipeline->prints_mir && file.ir)
    put_format(&module->output, "%.*s...\n", TEXT_ARGS(file.header));
  for (;;) {
    arena_reset(module->function_arena);
    Function *function = read_mir_function(&file);
    if (!function) break;
    resume_function(pipeline, function);
  }
  if (pipeline->prints_mir || !file.ir) return;
  module->source = file.ir_source;
  print_ir_data(file.ir);
}

// The readers end a line at a line feed only, so a comment would run on past such a carriage
// return.
static const char *find_lone_carriage_return(Text source) {
  const char *end = source.bytes + source.size;
  for (const char *at = source.bytes; (at = memchr(at, '\r', (size_t)(end - at))); at++)
    if (at + 1 < end && at[1] != '\n' && at[1] != '\r') return at;
  return NULL;
}

bool is_readable_source(Text source) {
  return !describe_binary(source) && !find_lone_carriage_return(source);
}

void compile_source(Compilation *compilation, const char *name, Text source, Language language) {
  Module *module = &compilation->module;
  module->source_name = name;
  const char *format = describe_binary(source);
  if (format)
    fail_module(module, "this is %s; the input must be %s as UTF-8 text", format,
                language == LANGUAGE_IR ? "LLVM IR" : "MIR");
  if (source.size >= NO_SOURCE) fail_module(module, "the input is larger than 4 GiB");
  module->source = text_after(source, byte_order_mark_size(source));
  const char *lone_return = find_lone_carriage_return(module->source);
  if (lone_return)
    fail_at(module, (SourceOffset)(lone_return - module->source.bytes),
            "a line ends in a carriage return alone; save the file with LF or CRLF");
  if (language == LANGUAGE_IR)
    compile_ir(compilation);
  else
    compile_mir(compilation);
  finish_pipeline(&compilation->pipeline);
}

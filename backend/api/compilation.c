#include "api/compilation.h"

#include <string.h>

#include "assembler/assembler.h"
#include "input/mir/reader.h"
#include "mir/settings.h"
#include "mir/text/printer.h"
#include "output/object/sink.h"
#include "output/producers/globals.h"
#include "output/text/sink.h"
#include "support/file.h"
#include "tdbackend/tables/objects.h"
#include "translate/irtranslator.h"

void init_compilation(Compilation *compilation) {
  *compilation = (Compilation){.open_sink = open_text_sink, .output.arena = &compilation->arena};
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

static void choose_features(Module *module, const TdbOptions *options) {
  if (options->cpu && *options->cpu) {
    module->features = 0;
    require_accepted(
        module, NO_SOURCE,
        apply_processor(module, ASKED_BY_USER, text_of(options->cpu), &module->features));
  }
  if (!options->features) return;
  Text list = text_of(options->features);
  require_accepted(module, NO_SOURCE,
                   apply_features(module, ASKED_BY_USER, list, &module->features));
  TdbFeatures survivors = ~(TdbFeatures)0;
  apply_features(module, ASKED_BY_USER, list, &survivors);
  module->forbidden_features = ~survivors;
}

static TdbRelocationModel relocation_model_named(Module *module, const char *name) {
  if (!strcmp(name, "pic")) return TDB_RELOC_PIC;
  // With ELF, the second is the first.
  if (!strcmp(name, "static") || !strcmp(name, "dynamic-no-pic")) return TDB_RELOC_STATIC;
  fail_module(module, "%s has no relocation model '%s'; it has static, pic", module->target->name,
              name);
}

static void choose_conventions(Module *module, const TdbOptions *options) {
  if (options->triple) {
    module->system = text_of(text_to_string(module->arena, text_of(options->triple)));
    take_until(&module->system, '-');
  }
  if (options->relocation_model)
    module->relocation_model = relocation_model_named(module, options->relocation_model);
  if (options->code_model)
    require_accepted(module, NO_SOURCE,
                     choose_code_model(module, ASKED_BY_USER, text_of(options->code_model)));
  if (options->abi) require_accepted(module, NO_SOURCE, check_abi(module, text_of(options->abi)));
  if (!options->frame_pointer) return;
  module->frame_pointer = frame_pointer_use_named(text_of(options->frame_pointer));
  if (!module->frame_pointer)
    fail_module(
        module,
        "-frame-pointer takes all, non-leaf, non-leaf-no-reserve, reserved or none, not '%s'",
        options->frame_pointer);
}

// The input's models are for a linker's layout. The JIT's puts a module in one piece, anywhere.
static void prepare_for_jit(Compilation *compilation) {
  Module *module = &compilation->module;
  if (!compilation->given.relocation_model) module->relocation_model = TDB_RELOC_PIC;
  if (module->relocation_model != TDB_RELOC_PIC && module->code_model != TDB_CODE_LARGE)
    fail_module(module, "code for the JIT must be position-independent or of the large model; "
                        "leave the relocation model out");
  compilation->given = (GivenModels){.code_model = true, .relocation_model = true};
  module->is_for_jit = true;
  if (module->target->objects) module->features |= module->target->objects->jit_features;
}

PassOptions pass_options_of(const TdbOptions *options) {
  return (PassOptions){.run_pass = options->run_pass,
                       .start_after = options->start_after,
                       .stop_after = options->stop_after,
                       .verify = options->verify};
}

void choose_options(Compilation *compilation, const TdbOptions *options) {
  Module *module = &compilation->module;
  const TdbTarget *target = options->target;
  if (!target) fail_module(module, "the options name no target");
  if (!target->assembly || !target->selector || !target->recipes || !target->settings ||
      !target->inline_assembly)
    fail_module(module, "the tables of %s are partial; generate them with plain --gen-c",
                target->name);
  const char *program = module->source_name;
  start_module(module, &compilation->arena, &compilation->function_arena, target);
  module->source_name = program;
  module->optimize = !options->skip_optimizations;
  module->has_function_sections = options->function_sections;
  module->has_data_sections = options->data_sections;
  choose_features(module, options);
  choose_conventions(module, options);
  compilation->given = (GivenModels){.code_model = options->code_model,
                                     .relocation_model = options->relocation_model};
  if (options->is_for_jit) prepare_for_jit(compilation);
}

void add_assembler_features(Module *module) {
  const TdbObjectTables *objects = module->target->objects;
  if (objects) module->features |= objects->assembler_features & ~module->forbidden_features;
}

static Streamer *open_assembling_sink(Module *module, Buffer *output) {
  Streamer *out = open_object_sink(module, output);
  out->target_lines = assemble_target_lines;
  return out;
}

void start_compilation(Compilation *compilation, const TdbOptions *options, PassOptions passes) {
  Module *module = &compilation->module;
  choose_options(compilation, options);
  start_pipeline(&compilation->pipeline, module, passes);
  if (options->writes_object) compilation->open_sink = open_assembling_sink;
}

void start_output_file(Compilation *compilation) {
  if (!compilation->pipeline.ends_in_mir)
    compilation->file =
        start_file(compilation->open_sink(&compilation->module, &compilation->output));
}

// Functions

static void write_function(Compilation *compilation, const Function *function) {
  if (compilation->pipeline.ends_in_mir)
    print_mir_function(&compilation->output, function);
  else
    add_function_to_file(&compilation->file, function);
  note_function_written(&compilation->pipeline);
}

void compile_function(Compilation *compilation, Function *function) {
  run_pipeline(&compilation->pipeline, function);
  write_function(compilation, function);
}

void finish_compilation(Compilation *compilation) {
  if (!compilation->pipeline.ends_in_mir) finish_file(&compilation->file);
  finish_pipeline(&compilation->pipeline);
}

// Sources

static void compile_ir(Compilation *compilation) {
  Pipeline *pipeline = &compilation->pipeline;
  Module *module = &compilation->module;
  IrModule *ir = read_ir_module(module, compilation->given);
  if (pipeline->ends_in_mir) print_mir_header(&compilation->output, module->source);
  compilation->file.module_assembly = ir_module_assembly(ir);
  for (uint32_t i = 0; i < ir_definition_count(ir); i++) {
    arena_reset(module->function_arena);
    compile_function(compilation, translate_function(ir, i));
  }
  if (!pipeline->ends_in_mir) stream_globals(compilation->file.out, ir);
}

static void compile_mir(Compilation *compilation) {
  Pipeline *pipeline = &compilation->pipeline;
  Module *module = &compilation->module;
  MirFile file = open_mir(module, compilation->given);
  if (pipeline->ends_in_mir && file.ir)
    put_format(&compilation->output, "%.*s...\n", TEXT_ARGS(file.header));
  if (file.ir) compilation->file.module_assembly = ir_module_assembly(file.ir);
  for (;;) {
    arena_reset(module->function_arena);
    Function *function = read_mir_function(&file);
    if (!function) break;
    resume_pipeline(pipeline, function);
    write_function(compilation, function);
  }
  if (pipeline->ends_in_mir || !file.ir) return;
  Text whole = module->source;
  module->source = file.ir_source;
  stream_globals(compilation->file.out, file.ir);
  // An object's last errors are about instructions too.
  module->source = whole;
}

bool is_readable_source(Text source) {
  return !describe_binary(source) && !find_lone_carriage_return(source);
}

void set_source(Module *module, const char *name, Text source, const char *language) {
  module->source_name = name;
  const char *format = describe_binary(source);
  if (format)
    fail_module(module, "this is %s; the input must be %s as UTF-8 text", format, language);
  if (source.size >= NO_SOURCE) fail_module(module, "the input is larger than 4 GiB");
  module->source = text_after(source, byte_order_mark_size(source));
  const char *lone_return = find_lone_carriage_return(module->source);
  if (lone_return)
    fail_at(module, (SourceOffset)(lone_return - module->source.bytes),
            "a line ends in a carriage return alone; save the file with LF or CRLF");
}

static void assemble(Compilation *compilation, const char *name, Text source) {
  Module *module = &compilation->module;
  require_accepted(module, NO_SOURCE, settle_system(module, TEXT("")));
  set_source(module, name, source, "assembly");
  assemble_source(module, &(AssemblyOptions){.limits = USUAL_ASSEMBLY_LIMITS},
                  &compilation->output);
}

void compile_source(Compilation *compilation, const char *name, Text source, Language language) {
  if (language == LANGUAGE_ASSEMBLY) {
    assemble(compilation, name, source);
    return;
  }
  set_source(&compilation->module, name, source, language == LANGUAGE_IR ? "LLVM IR" : "MIR");
  // Only now, since the places in a Preamble are numbered after those in the source.
  start_output_file(compilation);
  if (language == LANGUAGE_IR)
    compile_ir(compilation);
  else
    compile_mir(compilation);
  finish_compilation(compilation);
}

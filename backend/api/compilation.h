// One compilation from its options to its output, as the library's functions and tdllc share it.
#ifndef API_COMPILATION_H
#define API_COMPILATION_H

#include "input/ir_reader.h"
#include "output/producers/file.h"
#include "passes/pipeline.h"
#include "tdbackend/compile.h"

typedef enum Language { LANGUAGE_IR, LANGUAGE_MIR, LANGUAGE_ASSEMBLY } Language;

// Its owner calls setjmp on `escape` before anything that can allocate or fail.
typedef struct Compilation {
  Pipeline pipeline; // first, so that its flush function can find the rest
  Module module;
  Arena arena, function_arena;
  GivenModels given;
  OpenSink *open_sink; // for text, unless the options or, before the start, the owner differ
  FileProducer file;   // without a streamer if the pipeline ends in MIR
  Buffer output;       // what the sink writes, or the MIR
  jmp_buf escape;
} Compilation;

// Allocates nothing. The compilation must then stay at its address.
void init_compilation(Compilation *compilation);
void release_compilation(Compilation *compilation);

// As tdb_find_target, but by the first part alone. Compiling says what is wrong with the rest.
const TdbTarget *target_for_architecture(const TdbTarget *const *targets, const char *triple);

// The passes that the public options choose.
PassOptions pass_options_of(const TdbOptions *options);
// Applies the options, and fails the compilation where one is wrong.
void choose_options(Compilation *compilation, const TdbOptions *options);
// The same, and then starts the passes and the file.
void start_compilation(Compilation *compilation, const TdbOptions *options, PassOptions passes);
// After either, for a module that is assembled or disassembled.
void add_assembler_features(Module *module);
// False for a file that compile_source refuses for its format.
bool is_readable_source(Text source);
// Fails the compilation unless it is text. `language` is what the error says that it must be.
void set_source(Module *module, const char *name, Text source, const char *language);
// FILE_PADDING zero bytes must follow the source. Assembly needs only `choose_options` first.
void compile_source(Compilation *compilation, const char *name, Text source, Language language);
// For an owner without a source: the start, each function that it has built, and then the end.
void start_output_file(Compilation *compilation);
void compile_function(Compilation *compilation, Function *function);
void finish_compilation(Compilation *compilation);

// `escaped` is what setjmp returned. The message lives as long as the compilation.
Text compilation_error(const Compilation *compilation, int escaped);
// A copy of the output or, if `escaped` is not 0, of the error.
TdbResult compilation_result(const Compilation *compilation, int escaped);
TdbResult out_of_memory_result(void);

#endif

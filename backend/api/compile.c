#include "api/compilation.h"
#include "mir/settings.h"
#include "support/file.h"

const TdbTarget *target_for_architecture(const TdbTarget *const *targets, const char *triple) {
  Text architecture = {triple, strcspn(triple, "-")};
  while (*targets && !serves_architecture(*targets, architecture)) targets++;
  return *targets;
}

const TdbTarget *tdb_find_target(const TdbTarget *const *targets, const char *triple) {
  const TdbTarget *target = target_for_architecture(targets, triple);
  Text system = text_of(triple);
  take_until(&system, '-');
  return target && serves_system(target, system) ? target : NULL;
}

static void compile_copy(Compilation *compilation, const TdbOptions *options, Text text,
                         Language language) {
  if (language == LANGUAGE_ASSEMBLY) {
    choose_options(compilation, options);
    add_assembler_features(&compilation->module);
  } else {
    start_compilation(compilation, options, pass_options_of(options));
  }
  char *padded = arena_zalloc(&compilation->arena, text.size + FILE_PADDING);
  if (text.size) memcpy(padded, text.bytes, text.size);
  compile_source(compilation, options->source_name ? options->source_name : "<input>",
                 (Text){padded, text.size}, language);
}

// Apart from compile_text, because longjmp leaves the locals of setjmp's caller undefined.
static int try_to_compile(Compilation *compilation, const TdbOptions *options, Text text,
                          Language language) {
  switch (setjmp(compilation->escape)) {
  case 0: compile_copy(compilation, options, text, language); return 0;
  case ARENA_EXHAUSTED: return ARENA_EXHAUSTED;
  default: return COMPILATION_FAILED;
  }
}

static TdbResult compile_text(const TdbOptions *options, Text text, Language language) {
  Compilation compilation;
  init_compilation(&compilation);
  int escaped = try_to_compile(&compilation, options, text, language);
  TdbResult result = compilation_result(&compilation, escaped);
  release_compilation(&compilation);
  return result;
}

TdbResult tdb_compile_ir(const TdbOptions *options, const char *text, size_t size) {
  return compile_text(options, (Text){text, size}, LANGUAGE_IR);
}

TdbResult tdb_compile_mir(const TdbOptions *options, const char *text, size_t size) {
  return compile_text(options, (Text){text, size}, LANGUAGE_MIR);
}

TdbResult tdb_assemble(const TdbOptions *options, const char *text, size_t size) {
  return compile_text(options, (Text){text, size}, LANGUAGE_ASSEMBLY);
}

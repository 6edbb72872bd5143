// For RTLD_DEFAULT and the program's name.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)

#include "tools/tdllc/run.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdlib.h>

#include "api/jit.h"

extern char **environ;
// NOLINTNEXTLINE(bugprone-reserved-identifier)
int __cxa_atexit(void (*function)(void *), void *argument, void *handle);

typedef int Main(int count, char **values, char **environment);

// It lasts until the process ends, since exit handlers and other threads may still use it.
typedef struct Program {
  TdbJit *jit;
  TdbModule *module;
  char *arguments[]; // the text of the first follows them
} Program;

static void *resolve(void *process, const char *name) {
  // glibc links these into each program, so its shared library does not offer them.
  if (!strcmp(name, "atexit")) return (void *)atexit;
  if (!strcmp(name, "at_quick_exit")) return (void *)at_quick_exit;
  if (!strcmp(name, "pthread_atfork")) return (void *)pthread_atfork;
  return dlsym(process, name);
}

typedef void *LibraryOpener(const char *name, int flags);

// Where a library is absent, a program that needs it is told the symbol. dlopen is looked up,
// because naming it makes the linker warn about every static program that has this library.
static void open_libraries(void) {
  static const char *const NAMES[] = {"libm.so.6", "libgcc_s.so.1", "libatomic.so.1"};
  LibraryOpener *open_library = (LibraryOpener *)dlsym(RTLD_DEFAULT, "dlopen");
  for (size_t i = 0; open_library && i < COUNT_OF(NAMES); i++)
    open_library(NAMES[i], RTLD_NOW | RTLD_GLOBAL);
}

// The C library puts it before the messages of assert, err and error.
static void name_process(char *path) {
  char *slash = strrchr(path, '/');
  program_invocation_name = path;
  program_invocation_short_name = slash ? slash + 1 : path;
}

static Program *new_program(const char *name, char *const *arguments, int count) {
  size_t list_size = sizeof(char *) * (size_t)(count + 1), name_size = strlen(name) + 1;
  Program *program = calloc(1, sizeof *program + list_size + name_size);
  if (!program) return NULL;
  program->arguments[0] = memcpy((char *)program->arguments + list_size, name, name_size);
  memcpy(program->arguments + 1, arguments, sizeof(char *) * (size_t)count);
  return program;
}

static void end_program(void *program) { destruct_module(((Program *)program)->module); }

int run_program(Module *module, Text object, char *const *arguments) {
  int count = 1;
  while (arguments[count - 1]) count++;
  open_libraries();
  TdbJit *jit = tdb_new_jit(module->target, resolve, RTLD_DEFAULT);
  TdbModule *loaded = load_module(jit, module->source_name, object);
  if (!loaded) {
    put_string(&module->error, tdb_jit_error(jit));
    tdb_free_jit(jit);
    leave_compilation(module);
  }

  Main *entry = (Main *)tdb_jit_function(jit, "main");
  Program *program = entry ? new_program(module->source_name, arguments, count) : NULL;
  // Registered first, it runs after the program's own handlers, also if the program calls exit.
  if (!program || __cxa_atexit(end_program, program, NULL)) {
    free(program);
    tdb_free_jit(jit);
    fail_module(module, entry ? "out of memory" : "there is no global function 'main' to run");
  }
  program->jit = jit;
  program->module = loaded;
  name_process(program->arguments[0]);
  errno = 0;
  construct_module(loaded, (MainArguments){count, program->arguments, environ});
  return entry(count, program->arguments, environ);
}

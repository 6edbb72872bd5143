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

// Where a library is absent, a program that needs it is told the symbol.
static void *open_libraries(void) {
  dlopen("libm.so.6", RTLD_NOW | RTLD_GLOBAL);
  dlopen("libgcc_s.so.1", RTLD_NOW | RTLD_GLOBAL);
  return dlopen(NULL, RTLD_NOW);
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
  TdbJit *jit = tdb_new_jit(module->target, resolve, open_libraries());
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
  errno = 0;
  construct_module(loaded, (MainArguments){count, program->arguments, environ});
  return entry(count, program->arguments, environ);
}

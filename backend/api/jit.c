// The JIT's modules, and the names that they share.
#include "api/jit.h"

#include <stdio.h>
#include <stdlib.h>

#include "api/compilation.h"
#include "api/jit_names.h"
#include "tdbackend/tables/objects.h"

extern char **environ;

struct TdbModule {
  TdbModule *older;
  Resident resident;
  bool needs_destruction; // its constructors have begun, and its destructors have not
  // Both lists and the names are in one block of just their size, since a JIT may have many
  // thousands of small modules.
  ARRAY(Global) globals;
  ARRAY(Global *) borrowed;
};

struct TdbJit {
  const TdbTarget *target;
  TdbResolver *resolve;
  void *context;
  TdbModule *newest;
  JitNames names;
  TdbResult failure;
};

const TdbTarget *tdb_running_target(const TdbTarget *const *targets) {
  return find_elf_target(targets, running_elf_header());
}

void require_running_target(Module *module, const TdbTarget *target) {
  if (!target) fail_module(module, "there is no target for the machine that this runs on");
  if (!serves_elf_file(module->arena, target, running_elf_header()))
    fail_module(module, "code for %s cannot run in this process: %s", target->name,
                target->objects && target->objects->machine
                    ? "it is for another machine"
                    : "the description has no ObjectFormat");
}

TdbJit *tdb_new_jit(const TdbTarget *target, TdbResolver *resolve, void *context) {
  TdbJit *jit = malloc(sizeof *jit);
  if (jit) *jit = (TdbJit){.target = target, .resolve = resolve, .context = context};
  return jit;
}

TdbOptions tdb_jit_options(const TdbJit *jit) {
  return (TdbOptions){
      .target = jit ? jit->target : NULL, .writes_object = true, .is_for_jit = true};
}

// Errors

static void keep_failure(TdbJit *jit, TdbResult failure) {
  tdb_release(&jit->failure);
  jit->failure = failure;
}

PRINTF_LIKE(2) static void note_failure(TdbJit *jit, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
  va_end(arguments);
  char *text = malloc(size);
  va_start(arguments, format);
  if (text) vsnprintf(text, size, format, arguments);
  va_end(arguments);
  keep_failure(jit, text ? (TdbResult){.error = text} : out_of_memory_result());
}

const char *tdb_jit_error(const TdbJit *jit) {
  return jit ? jit->failure.error : out_of_memory_result().error;
}

// Names

static const Definition *require_definition(TdbJit *jit, const char *name) {
  if (!jit) return NULL;
  const Global *global = find_jit_name(&jit->names, text_of(name));
  if (global) return &global->definition;
  note_failure(jit, "error: no module defines the global name '%s'\n", name);
  return NULL;
}

TdbFunction *tdb_jit_function(TdbJit *jit, const char *name) {
  const Definition *definition = require_definition(jit, name);
  if (!definition) return NULL;
  if (definition->is_code) return (TdbFunction *)(uintptr_t)definition->address;
  note_failure(jit, "error: '%s' is not a function\n", name);
  return NULL;
}

void *tdb_jit_variable(TdbJit *jit, const char *name) {
  const Definition *definition = require_definition(jit, name);
  if (!definition) return NULL;
  if (!definition->thread_block) return (void *)(uintptr_t)definition->address;
  void *address = find_thread_local(&(ThreadLocalPlace){
      (ThreadLocals *)(uintptr_t)definition->thread_block, definition->address});
  if (!address) keep_failure(jit, out_of_memory_result());
  return address;
}

// Adding

// It lies on the stack, so a resolver or a constructor may add a module of its own.
typedef struct Loading {
  Surroundings surroundings; // first, so that `find_outside` can find the rest
  Compilation compilation;   // for its arena and its error
  TdbJit *jit;
  TdbModule *module;
  ARRAY(Global *) borrowed;
} Loading;

static bool find_outside(Surroundings *surroundings, Text name, bool is_offered,
                         Definition *definition) {
  Loading *loading = (Loading *)surroundings;
  const TdbJit *jit = loading->jit;
  Global *global = find_jit_name(&jit->names, name);
  if (global) {
    PUSH(&loading->compilation.arena, loading->borrowed, global);
    global->user_count++;
    *definition = global->definition;
    return true;
  }
  if (is_offered) return false;
  if (text_is(name, "__tls_get_addr"))
    definition->address = (uintptr_t)find_thread_local;
  else if (jit->resolve)
    definition->address =
        (uintptr_t)jit->resolve(jit->context, text_to_string(&loading->compilation.arena, name));
  return definition->address;
}

// The last step that can fail.
static void keep_names(Loading *loading, Exports exports) {
  TdbModule *module = loading->module;
  size_t size = exports.count * sizeof(Global) + loading->borrowed.count * sizeof(Global *);
  FOR_EACH (const Export, export, exports) size += export->name.size;
  module->globals.items = malloc(size + 1);
  if (!module->globals.items || !reserve_jit_names(&loading->jit->names, exports.count))
    longjmp(loading->compilation.escape, ARENA_EXHAUSTED);
  module->borrowed.items = (Global **)(module->globals.items + exports.count);
  FOR_EACH (Global *const, global, loading->borrowed)
    module->borrowed.items[module->borrowed.count++] = *global;
  char *room = (char *)(module->borrowed.items + module->borrowed.count);
  FOR_EACH (const Export, export, exports) {
    Text name = {memcpy(room, export->name.bytes, export->name.size), export->name.size};
    room += name.size;
    Global *global = &module->globals.items[module->globals.count++];
    *global = (Global){name, .definition = export->definition};
    add_jit_name(&loading->jit->names, global);
  }
}

static void load(Loading *loading, const char *name, Text object) {
  Compilation *compilation = &loading->compilation;
  Module *module = &compilation->module;
  require_running_target(module, loading->jit->target);
  start_module(module, &compilation->arena, &compilation->function_arena, loading->jit->target);
  module->source_name = name;
  if (!is_elf_file(object))
    fail_module(module, "this is not an ELF object; compile with the options of tdb_jit_options");
  const ElfFile *file = read_elf_file(module, object);
  Loader *loader = new_loader(module, &loading->surroundings);
  add_object(loader, name, file);
  require_runnable(module, file);
  resolve_symbols(loader);
  make_resident(module, loader, &loading->module->resident);
  keep_names(loading, list_exports(loader));
}

static int try_to_load(Loading *loading, const char *name, Text object) {
  switch (setjmp(loading->compilation.escape)) {
  case 0: load(loading, name, object); return 0;
  case ARENA_EXHAUSTED: return ARENA_EXHAUSTED;
  default: return COMPILATION_FAILED;
  }
}

static void discard(TdbJit *jit, TdbModule *module) {
  FOR_EACH (const Global, global, module->globals) remove_jit_name(&jit->names, global);
  FOR_EACH (Global *const, global, module->borrowed) (*global)->user_count--;
  release_resident(&module->resident);
  free(module->globals.items);
  free(module);
}

TdbModule *load_module(TdbJit *jit, const char *name, Text object) {
  if (!jit) return NULL;
  TdbModule *module = calloc(1, sizeof *module);
  if (!module) {
    keep_failure(jit, out_of_memory_result());
    return NULL;
  }
  Loading loading = {.surroundings = {.find = find_outside,
                                      .thread_block = (uintptr_t)&module->resident.thread_locals,
                                      .advice = "compile with -fPIC or with tdb_jit_options, and a "
                                                "huge module for the large code model"},
                     .jit = jit,
                     .module = module};
  init_compilation(&loading.compilation);
  int escaped = try_to_load(&loading, name, object);
  if (escaped) {
    keep_failure(jit, compilation_result(&loading.compilation, escaped));
    FOR_EACH (Global *const, global, loading.borrowed) (*global)->user_count--;
  }
  release_compilation(&loading.compilation);
  if (escaped) {
    discard(jit, module);
    return NULL;
  }
  module->older = jit->newest;
  return jit->newest = module;
}

void construct_module(TdbModule *module, MainArguments arguments) {
  module->needs_destruction = true;
  run_constructors(&module->resident, arguments);
}

void destruct_module(TdbModule *module) {
  if (!module->needs_destruction) return;
  module->needs_destruction = false;
  run_destructors(&module->resident);
}

TdbModule *tdb_add_object(TdbJit *jit, const char *object, size_t size) {
  TdbModule *module = load_module(jit, "", (Text){object, size});
  if (module) construct_module(module, (MainArguments){0, (char *[]){NULL}, environ});
  return module;
}

TdbModule *tdb_add_result(TdbJit *jit, TdbResult result) {
  if (jit && result.error) {
    keep_failure(jit, result);
    return NULL;
  }
  TdbModule *module = tdb_add_object(jit, result.output, result.output_size);
  tdb_release(&result);
  return module;
}

// Freeing

// Null if the JIT does not have it.
static TdbModule **link_to(TdbJit *jit, const TdbModule *module) {
  TdbModule **link = &jit->newest;
  while (*link && *link != module) link = &(*link)->older;
  return *link ? link : NULL;
}

static void remove_module(TdbJit *jit, TdbModule *module) {
  destruct_module(module);
  *link_to(jit, module) = module->older;
  discard(jit, module);
}

bool tdb_free_module(TdbJit *jit, TdbModule *module) {
  if (!jit || !module) return true;
  if (!link_to(jit, module)) {
    note_failure(jit, "error: the module is not one of this JIT's\n");
    return false;
  }
  FOR_EACH (const Global, global, module->globals) {
    if (!global->user_count) continue;
    note_failure(jit, "error: the module cannot be freed while another uses its '%.*s'\n",
                 TEXT_ARGS(global->name));
    return false;
  }
  remove_module(jit, module);
  return true;
}

void tdb_free_jit(TdbJit *jit) {
  if (!jit) return;
  while (jit->newest) remove_module(jit, jit->newest);
  release_jit_names(&jit->names);
  tdb_release(&jit->failure);
  free(jit);
}

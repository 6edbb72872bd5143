// The JIT's modules, and the names that they share.
#include "api/jit.h"

#include <stdio.h>
#include <stdlib.h>

#include "api/compilation.h"
#include "tdbackend/tables/objects.h"

extern char **environ;

typedef struct Global {
  Text name;
  Definition definition;
  uint32_t user_count; // other modules
} Global;

struct TdbModule {
  TdbModule *older;
  Arena arena;
  Resident resident;
  bool needs_destruction; // its constructors have begun, and its destructors have not
  ARRAY(Global) globals;
  NameMap globals_by_name; // to 1 + the index
  ARRAY(Global *) borrowed;
};

struct TdbJit {
  const TdbTarget *target;
  TdbResolver *resolve;
  void *context;
  TdbModule *newest;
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

typedef struct Found {
  TdbModule *owner;
  Global *global; // null if there is none
} Found;

static Found find_global(const TdbJit *jit, Text name) {
  for (TdbModule *module = jit->newest; module; module = module->older) {
    uint32_t number = name_map_find(&module->globals_by_name, name);
    if (number) return (Found){module, &module->globals.items[number - 1]};
  }
  return (Found){0};
}

static Found require_global(TdbJit *jit, const char *name) {
  if (!jit) return (Found){0};
  Found found = find_global(jit, text_of(name));
  if (!found.global) note_failure(jit, "error: no module defines the global name '%s'\n", name);
  return found;
}

TdbFunction *tdb_jit_function(TdbJit *jit, const char *name) {
  Found found = require_global(jit, name);
  if (!found.global) return NULL;
  Definition definition = found.global->definition;
  Extent code = found.owner->resident.layout.areas[AREA_CODE];
  if (!definition.thread_block && definition.address >= code.start && definition.address < code.end)
    return (TdbFunction *)(uintptr_t)definition.address;
  note_failure(jit, "error: '%s' is not a function\n", name);
  return NULL;
}

void *tdb_jit_variable(TdbJit *jit, const char *name) {
  Found found = require_global(jit, name);
  if (!found.global) return NULL;
  Definition definition = found.global->definition;
  if (!definition.thread_block) return (void *)(uintptr_t)definition.address;
  void *address = find_thread_local(
      &(ThreadLocalPlace){&found.owner->resident.thread_locals, definition.address});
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
} Loading;

static bool find_outside(Surroundings *surroundings, Text name, bool is_offered,
                         Definition *definition) {
  Loading *loading = (Loading *)surroundings;
  const TdbJit *jit = loading->jit;
  Global *global = find_global(jit, name).global;
  if (global) {
    PUSH(&loading->module->arena, loading->module->borrowed, global);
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

static void keep_exports(TdbModule *module, Exports exports) {
  Arena *arena = &module->arena;
  RESERVE(arena, module->globals, exports.count);
  FOR_EACH (const Export, export, exports) {
    Text name = {text_to_string(arena, export->name), export->name.size};
    PUSH(arena, module->globals, (Global){name, export->definition, 0});
    *name_map_slot(arena, &module->globals_by_name, name) = module->globals.count;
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
  keep_exports(loading->module, list_exports(loader));
}

static int try_to_load(Loading *loading, const char *name, Text object) {
  switch (setjmp(loading->compilation.escape)) {
  case 0: load(loading, name, object); return 0;
  case ARENA_EXHAUSTED: return ARENA_EXHAUSTED;
  default: return COMPILATION_FAILED;
  }
}

static void discard(TdbModule *module) {
  FOR_EACH (Global *const, global, module->borrowed) (*global)->user_count--;
  release_resident(&module->resident);
  arena_release(&module->arena);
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
                                      .advice = "compile with -fPIC or with tdb_jit_options"},
                     .jit = jit,
                     .module = module};
  init_compilation(&loading.compilation);
  module->arena.escape = &loading.compilation.escape;
  int escaped = try_to_load(&loading, name, object);
  module->arena.escape = NULL;
  if (escaped) keep_failure(jit, compilation_result(&loading.compilation, escaped));
  release_compilation(&loading.compilation);
  if (escaped) {
    discard(module);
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
  discard(module);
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
  tdb_release(&jit->failure);
  free(jit);
}

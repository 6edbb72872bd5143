// The JIT, as a user of the public headers sees it.
#include <errno.h>
#include <pthread.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include <cmocka.h>

#include "cases.h"
#include "tdbackend/build.h"
#include "tdbackend/jit.h"

typedef int Nullary(void);
typedef int Unary(int);

// What the loaded code can see of this program.
typedef struct Host {
  TdbJit *jit;
  int counter;
} Host;

// The linker sends the library's calls here, so that no case ever gets both rights.
static unsigned executable_requests;
static bool refuses_execution;

static void check_request(int protection) {
  assert_false(protection & PROT_WRITE && protection & PROT_EXEC);
  executable_requests += (protection & PROT_EXEC) != 0;
}

// NOLINTBEGIN(bugprone-reserved-identifier)
void *__real_mmap(void *start, size_t size, int protection, int flags, int file, off_t offset);
void *__wrap_mmap(void *start, size_t size, int protection, int flags, int file, off_t offset);
int __real_mprotect(void *start, size_t size, int protection);
int __wrap_mprotect(void *start, size_t size, int protection);
int __cxa_atexit(void (*function)(void *), void *argument, void *handle);

void *__wrap_mmap(void *start, size_t size, int protection, int flags, int file, off_t offset) {
  check_request(protection);
  return __real_mmap(start, size, protection, flags, file, offset);
}

int __wrap_mprotect(void *start, size_t size, int protection) {
  check_request(protection);
  if (!refuses_execution) return __real_mprotect(start, size, protection);
  errno = EACCES;
  return -1;
}
// NOLINTEND(bugprone-reserved-identifier)

static char notes[16];

static void note(int letter) { notes[strlen(notes)] = (char)letter; }
static int triple(int x) { return 3 * x; }

static TdbModule *try_to_add(TdbJit *jit, const char *ir) {
  TdbOptions options = tdb_jit_options(jit);
  return tdb_add_result(jit, tdb_compile_ir(&options, ir, strlen(ir)));
}

static TdbModule *add(TdbJit *jit, const char *ir) {
  TdbModule *module = try_to_add(jit, ir);
  if (!module) fail_msg("%s", tdb_jit_error(jit));
  return module;
}

static void *resolve(void *context, const char *name) {
  Host *host = context;
  if (!strcmp(name, "counter")) return &host->counter;
  if (!strcmp(name, "notes")) return notes;
  if (!strcmp(name, "note")) return (void *)note;
  if (!strcmp(name, "triple")) return (void *)triple;
  if (!strcmp(name, "__cxa_atexit")) return (void *)__cxa_atexit;
  if (strcmp(name, "lazy") != 0) return NULL;
  add(host->jit, "define i32 @lazy() { ret i32 9 }");
  return (void *)tdb_jit_function(host->jit, name);
}

static int call(TdbJit *jit, const char *name) {
  Nullary *function = (Nullary *)tdb_jit_function(jit, name);
  if (!function) fail_msg("%s", tdb_jit_error(jit));
  return function();
}

static void assert_error_has(const TdbJit *jit, const char *part) {
  const char *error = tdb_jit_error(jit);
  if (!error || !strstr(error, part)) fail_msg("'%s' is not in '%s'", part, error ? error : "");
}

// As /proc/self/maps has them; empty if the address is not mapped.
static void assert_permissions(const void *address, const char *expected) {
  FILE *maps = fopen("/proc/self/maps", "r");
  assert_non_null(maps);
  char line[4096], found[4] = "";
  while (fgets(line, sizeof line, maps)) {
    char *rest;
    uintptr_t start = strtoull(line, &rest, 16), end = strtoull(rest + 1, &rest, 16);
    if (start <= (uintptr_t)address && (uintptr_t)address < end) memcpy(found, rest + 1, 3);
  }
  fclose(maps);
  assert_string_equal(found, expected);
}

static void built_functions_run(Host *host) {
  TdbOptions options = tdb_jit_options(host->jit);
  TdbBuilder *builder = tdb_new_builder(&options);
  TdbSignature unary = {TDB_I32, (TdbType[]){TDB_I32}, .parameter_count = 1};
  tdb_begin_function(builder, "f", unary);
  TdbValue x = tdb_parameter(builder, 0);
  TdbValue tripled = tdb_call(builder, tdb_function_address(builder, "triple"), unary, &x);
  tdb_return(builder, tdb_binary(builder, TDB_G_MUL, x, tripled));
  assert_non_null(tdb_add_result(host->jit, tdb_finish(builder)));
  assert_int_equal(((Unary *)tdb_jit_function(host->jit, "f"))(5), 75);
  assert_null(tdb_jit_error(host->jit));
}

static void symbols_that_claim_to_be_near_may_be_far(Host *host) {
  add(host->jit, "@notes = external dso_local global i8\n"
                 "@counter = external hidden global i32\n"
                 "@pointer = constant ptr @triple\n"
                 "declare dso_local i32 @triple(i32)\n"
                 "define i32 @f() {\n"
                 "  store i8 65, ptr @notes\n"
                 "  %x = load i32, ptr @counter\n"
                 "  %y = call i32 @triple(i32 %x)\n"
                 "  ret i32 %y\n"
                 "}");
  assert_true(llabs((intptr_t)tdb_jit_function(host->jit, "f") - (intptr_t)notes) > 1LL << 32);
  host->counter = 14;
  assert_int_equal(call(host->jit, "f"), 42);
  assert_string_equal(notes, "A");
  assert_true(*(Unary **)tdb_jit_variable(host->jit, "pointer") == triple);
}

static void memory_is_writable_or_executable(Host *host) {
  TdbModule *module = add(host->jit, "@data = global i32 1\n"
                                     "@zeros = global [9000 x i8] zeroinitializer, align 65536\n"
                                     "@constant = constant i32 2\n"
                                     "@addresses = constant ptr @data\n"
                                     "define i32 @f() { ret i32 0 }");
  const void *code = (const void *)tdb_jit_function(host->jit, "f");
  const char *zeros = tdb_jit_variable(host->jit, "zeros");
  assert_permissions(code, "r-x");
  assert_permissions(tdb_jit_variable(host->jit, "constant"), "r--");
  assert_permissions(tdb_jit_variable(host->jit, "addresses"), "r--");
  assert_permissions(tdb_jit_variable(host->jit, "data"), "rw-");
  assert_permissions(zeros + 8999, "rw-");
  assert_int_equal((uintptr_t)zeros % 65536, 0);
  assert_true(tdb_free_module(host->jit, module));
  assert_permissions(code, "");
  assert_int_equal(executable_requests, 1);

  refuses_execution = true;
  assert_null(try_to_add(host->jit, "define void @f() { ret void }"));
  assert_error_has(host->jit, "cannot protect the module's memory");
}

static void a_new_definition_serves_only_later_modules(Host *host) {
  const char *user = "declare i32 @f()\n"
                     "define i32 @user() { %x = call i32 @f()\n ret i32 %x }";
  add(host->jit, "define i32 @f() { ret i32 1 }");
  add(host->jit, user);
  TdbModule *second = add(host->jit, "define i32 @f() { ret i32 2 }");
  assert_int_equal(call(host->jit, "f"), 2);
  assert_int_equal(call(host->jit, "user"), 1);
  TdbModule *second_user = add(host->jit, user);
  assert_int_equal(call(host->jit, "user"), 2);

  assert_false(tdb_free_module(host->jit, second));
  assert_error_has(host->jit, "another uses its 'f'");
  assert_true(tdb_free_module(host->jit, second_user));
  assert_true(tdb_free_module(host->jit, second));
  assert_int_equal(call(host->jit, "f"), 1);
}

static void weak_and_common_definitions_give_way(Host *host) {
  add(host->jit, "$shared = comdat any\n"
                 "@shared = linkonce_odr global i32 1, comdat\n"
                 "@room = common global i32 0");
  *(int *)tdb_jit_variable(host->jit, "room") = 20;
  add(host->jit, "$shared = comdat any\n"
                 "@shared = linkonce_odr dso_local global i32 2, comdat\n"
                 "@room = common dso_local global i32 0\n"
                 "@own = weak global i32 300\n"
                 "@absent = extern_weak global i32\n"
                 "@pointer = global ptr @absent\n"
                 "define i32 @f() {\n"
                 "  %a = load i32, ptr @shared\n"
                 "  %b = load i32, ptr @room\n"
                 "  %c = load i32, ptr @own\n"
                 "  %d = add i32 %a, %b\n"
                 "  %e = add i32 %d, %c\n"
                 "  ret i32 %e\n"
                 "}");
  assert_int_equal(call(host->jit, "f"), 321);
  assert_null(*(void **)tdb_jit_variable(host->jit, "pointer"));

  assert_null(try_to_add(host->jit, "@room = common global [2 x i32] zeroinitializer"));
  assert_error_has(host->jit, "'room' needs 8 bytes, and its earlier definition has 4");
}

static void the_newest_definition_counts_among_many(Host *host) {
  enum { COUNT = 100, NAMES = 7 };
  TdbModule *modules[COUNT];
  char text[64];
  for (int i = 0; i < COUNT; i++) {
    snprintf(text, sizeof text, "@v%d = global i32 %d", i % NAMES, i);
    modules[i] = add(host->jit, text);
  }
  for (int i = 0; i < COUNT; i += 2) assert_true(tdb_free_module(host->jit, modules[i]));
  for (int i = COUNT - 1; i > 0; i -= 2) {
    snprintf(text, sizeof text, "v%d", i % NAMES);
    assert_int_equal(*(int *)tdb_jit_variable(host->jit, text), i);
    assert_true(tdb_free_module(host->jit, modules[i]));
  }
  assert_null(tdb_jit_variable(host->jit, "v1"));
}

static void bounds_need_sections_of_one_kind(Host *host) {
  assert_null(try_to_add(host->jit, "@v = constant i32 1, section \"s\"\n"
                                    "@__stop_s = external global i8\n"
                                    "define ptr @f() section \"s\" { ret ptr @__stop_s }"));
  assert_error_has(host->jit, "the sections named 's' differ in their flags");
}

static void a_function_may_have_no_bytes(Host *host) {
  add(host->jit, "define void @f() { unreachable }");
  assert_non_null(tdb_jit_function(host->jit, "f"));
}

static void constructors_and_destructors_run_in_order(Host *host) {
  TdbModule *module =
      add(host->jit,
          "%entry = type { i32, ptr, ptr }\n"
          "@llvm.global_ctors = appending global [3 x %entry] [\n"
          "  %entry { i32 65535, ptr @c, ptr null }, %entry { i32 1000, ptr @b, ptr null },\n"
          "  %entry { i32 200, ptr @a, ptr null }]\n"
          "@llvm.global_dtors = appending global [2 x %entry] [\n"
          "  %entry { i32 65535, ptr @b, ptr null }, %entry { i32 200, ptr @a, ptr null }]\n"
          "@__dso_handle = external hidden global i8\n"
          "declare void @note(i32)\n"
          "declare i32 @__cxa_atexit(ptr, ptr, ptr)\n"
          "define void @a() { call void @note(i32 97)\n ret void }\n"
          "define void @b() { call void @note(i32 98)\n ret void }\n"
          "define void @x(ptr %object) { call void @note(i32 120)\n ret void }\n"
          "define void @c() {\n"
          "  call void @note(i32 99)\n"
          "  call i32 @__cxa_atexit(ptr @x, ptr null, ptr @__dso_handle)\n"
          "  ret void\n"
          "}");
  assert_string_equal(notes, "abc");
  assert_true(tdb_free_module(host->jit, module));
  assert_string_equal(notes, "abcxba");
}

static void *count_twice(void *context) {
  Host *host = context;
  call(host->jit, "count");
  host->counter = call(host->jit, "count");
  return NULL;
}

static void each_thread_has_its_own_thread_locals(Host *host) {
  add(host->jit, "@first = thread_local global i8 0\n"
                 "@n = dso_local thread_local(localexec) global i32 40, align 256");
  add(host->jit, "@n = external thread_local(initialexec) global i32\n"
                 "define i32 @count() {\n"
                 "  %old = load i32, ptr @n\n"
                 "  %new = add i32 %old, 1\n"
                 "  store i32 %new, ptr @n\n"
                 "  ret i32 %new\n"
                 "}");
  int *own = tdb_jit_variable(host->jit, "n");
  assert_int_equal((uintptr_t)own % 256, 0);
  *own = 6;
  pthread_t thread;
  assert_int_equal(pthread_create(&thread, NULL, count_twice, host), 0);
  assert_int_equal(pthread_join(thread, NULL), 0);
  assert_int_equal(host->counter, 42);
  assert_int_equal(call(host->jit, "count"), 7);

  assert_null(try_to_add(host->jit, "@counter = external thread_local global i32\n"
                                    "define ptr @f() { ret ptr @counter }"));
  assert_error_has(host->jit, "for 'counter' needs a thread-local that one of the loaded objects");
  assert_null(try_to_add(host->jit, "@n = external global i32\ndefine ptr @f() { ret ptr @n }"));
  assert_error_has(host->jit, "for 'n' takes a thread-local as a plain address");
}

static void a_resolver_may_add_a_module(Host *host) {
  add(host->jit, "declare i32 @lazy()\ndefine i32 @f() { %x = call i32 @lazy()\n ret i32 %x }");
  assert_int_equal(call(host->jit, "f"), 9);
}

static void a_failure_changes_nothing(Host *host) {
  TdbModule *first = add(host->jit, "@data = global i32 0\ndefine void @first() { ret void }");
  assert_null(try_to_add(host->jit, "declare void @first()\n"
                                    "declare void @\"gone\\1B\"()\n"
                                    "define void @f() {\n"
                                    "  call void @first()\n"
                                    "  call void @\"gone\\1B\"()\n"
                                    "  ret void\n"
                                    "}"));
  assert_error_has(host->jit, "error: in 'f', at .text+0x");
  assert_error_has(host->jit, "undefined symbol 'gone\\x1b'\n");
  assert_null(tdb_jit_function(host->jit, "f"));
  assert_error_has(host->jit, "no module defines the global name 'f'");
  assert_null(tdb_jit_function(host->jit, "data"));
  assert_error_has(host->jit, "'data' is not a function");
  assert_null(try_to_add(host->jit, "define oops"));
  assert_error_has(host->jit, "<input>:1:8: error:");
  assert_null(tdb_add_object(host->jit, "\tret\n", 5));
  assert_error_has(host->jit, "this is not an ELF object");

  TdbJit *other = tdb_new_jit(NULL, NULL, NULL);
  assert_false(tdb_free_module(other, first));
  assert_error_has(other, "not one of this JIT's");
  tdb_free_jit(other);
  assert_true(tdb_free_module(host->jit, first));
}

static void an_object_that_cannot_reach_is_refused(Host *host) {
  const char *ir = "@notes = external dso_local global i8\n"
                   "define i8 @f() { %x = load i8, ptr @notes\n ret i8 %x }";
  TdbOptions options = {.target = tdb_running_target(tdb_targets), .writes_object = true};
  assert_null(tdb_add_result(host->jit, tdb_compile_ir(&options, ir, strlen(ir))));
  assert_error_has(host->jit, "for 'notes' comes to ");
  assert_error_has(host->jit, "out of range or misaligned; compile with -fPIC");
}

static void other_machines_are_refused(Host *host) {
  const char *ir = "define void @f() { ret void }";
  const TdbTarget *own = tdb_running_target(tdb_targets);
  const TdbTarget *foreign = tdb_find_target(tdb_targets, "riscv64");
  if (foreign == own) foreign = tdb_find_target(tdb_targets, "aarch64");
  assert_null(tdb_running_target((const TdbTarget *[]){foreign, NULL}));
  TdbJit *jit = tdb_new_jit(foreign, NULL, NULL);
  assert_null(try_to_add(jit, ir));
  assert_error_has(jit, "cannot run in this process");
  TdbOptions options = tdb_jit_options(jit);
  assert_null(tdb_add_result(host->jit, tdb_compile_ir(&options, ir, strlen(ir))));
  assert_error_has(host->jit, "the file is for ELF machine");
  tdb_free_jit(jit);

  assert_null(try_to_add(NULL, ir));
  assert_null(tdb_jit_function(NULL, "f"));
  assert_error_has(NULL, "out of memory");
}

typedef struct Case {
  void (*check)(Host *host);
} Case;

static void run_case(void **state) {
  Host host = {0};
  memset(notes, 0, sizeof notes);
  executable_requests = 0;
  refuses_execution = false;
  host.jit = tdb_new_jit(tdb_running_target(tdb_targets), resolve, &host);
  ((const Case *)*state)->check(&host);
  tdb_free_jit(host.jit);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      CASE(built_functions_run),
      CASE(symbols_that_claim_to_be_near_may_be_far),
      CASE(memory_is_writable_or_executable),
      CASE(a_new_definition_serves_only_later_modules),
      CASE(weak_and_common_definitions_give_way),
      CASE(the_newest_definition_counts_among_many),
      CASE(bounds_need_sections_of_one_kind),
      CASE(a_function_may_have_no_bytes),
      CASE(constructors_and_destructors_run_in_order),
      CASE(each_thread_has_its_own_thread_locals),
      CASE(a_resolver_may_add_a_module),
      CASE(a_failure_changes_nothing),
      CASE(an_object_that_cannot_reach_is_refused),
      CASE(other_machines_are_refused),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}

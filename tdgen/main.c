// tdgen: reads a description, and runs one action on its records.

#include <signal.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "tdgen/emit/dependencies.h"
#include "tdgen/records/load.h"
#include "tdgen/request.h"

typedef struct Run {
  Arena arena;
  Sources sources;
  Diagnostics diagnostics;
  Request request;
  Output output, dependencies;
  double phase_start;
} Run;

// Static, so that its state is still defined after a longjmp. The system takes its memory back
// faster than freeing it would.
static Run this_run;

static double seconds_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void end_phase(Run *run, const char *name) {
  double now = seconds_now();
  if (run->request.times_phases) fprintf(stderr, "%9.4f s  %s\n", now - run->phase_start, name);
  run->phase_start = now;
}

static bool check_written(Run *run, const char *path, int error) {
  if (error)
    report_error(&run->diagnostics, NOWHERE, "cannot write '%s': %s", path, strerror(error));
  return !error;
}

static bool write_dependencies(Run *run) {
  const char *path = run->request.dependency_path;
  if (!path) return true;
  if (!check_written(run, path, output_open(&run->dependencies, &run->arena, path))) return false;
  put_dependency_rule(&run->dependencies.buffer, run->request.output_path, &run->sources);
  return check_written(run, path, output_commit(&run->dependencies, WRITE_ALWAYS));
}

static void run_action(Run *run) {
  const Request *request = &run->request;
  run->phase_start = seconds_now();
  const Records *records = load_records(&run->arena, &run->diagnostics, &request->input);
  if (!records) return;
  end_phase(run, "Parse, build records");

  const char *path = request->output_path;
  if (!check_written(run, path, output_open(&run->output, &run->arena, path))) return;
  request->action->run(&(Job){.arena = &run->arena,
                              .diagnostics = &run->diagnostics,
                              .records = records,
                              .output = &run->output,
                              .argument = request->action_argument,
                              .class_name = request->class_name});
  end_phase(run, format_string(&run->arena, "Run --%s", request->action->option.name));

  // The output goes last: make takes a fresh one as proof that the whole run succeeded.
  if (run->diagnostics.error_count || !write_dependencies(run)) return;
  check_written(run, path, output_commit(&run->output, request->policy));
  end_phase(run, "Write output");
}

int main(int argc, char **argv) {
  (void)argc;
  // A write past the limit on file size then fails like any other, and is cleaned up.
  signal(SIGXFSZ, SIG_IGN);

  Run *run = &this_run;
  jmp_buf out_of_memory;
  run->arena = (Arena){.escape = &out_of_memory, .grows_large = true};
  run->sources.arena = &run->arena;
  run->diagnostics =
      (Diagnostics){.sources = &run->sources, .stream = stderr, .colour = isatty(STDERR_FILENO)};

  if (setjmp(out_of_memory)) {
    fputs("tdgen: error: out of memory\n", stderr);
    this_run.diagnostics.error_count++;
  } else {
    run->request = read_request(&run->arena, &run->diagnostics, argv + 1);
    if (run->request.reply)
      fputs(run->request.reply, stdout);
    else if (!run->diagnostics.error_count)
      run_action(run);
  }
  output_discard(&this_run.output);
  output_discard(&this_run.dependencies);
  return this_run.diagnostics.error_count ? EXIT_FAILURE : EXIT_SUCCESS;
}

// From text to records, and on to both printers.

#include <stdlib.h>

#include "tdgen/emit/records/dump_json.h"
#include "tdgen/emit/records/print_records.h"
#include "tdgen/records/load.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// Any other file could be one that never ends, such as a device.
static bool has_include(Text text) {
  for (; text.size; text = text_after(text, 1))
    if (text_starts_with(text, "include")) return true;
  return false;
}

static void load_and_print(Arena *arena, const char *path, FILE *sink) {
  Sources sources = {.arena = arena};
  Diagnostics diagnostics = {.sources = &sources, .stream = sink};
  Output output = {.buffer = {.arena = arena}, .stream = sink};
  Job job = {.arena = arena, .diagnostics = &diagnostics, .output = &output};
  job.records =
      load_records(arena, &diagnostics, &(InputOptions){.path = path, .mirrors_tblgen = true});
  // An input is either read, or refused with a message.
  if (!job.records == !diagnostics.error_count) abort();
  if (!job.records) return;
  print_records(&job);
  dump_json(&job);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static Arena arena;
  if (has_include((Text){(const char *)data, size})) return -1;
  FILE *input = tmpfile(), *sink = fopen("/dev/null", "w");
  if (!input || !sink || fwrite(data, 1, size, input) != size || fflush(input)) abort();
  jmp_buf out_of_memory;
  arena = (Arena){.escape = &out_of_memory};
  if (!setjmp(out_of_memory))
    load_and_print(&arena, format_string(&arena, "/dev/fd/%d", fileno(input)), sink);
  arena_release(&arena);
  fclose(input);
  fclose(sink);
  return 0;
}

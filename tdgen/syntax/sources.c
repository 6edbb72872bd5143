#include "tdgen/syntax/sources.h"

const SourceFile *add_source(Sources *sources, const char *path, Text text, Location included_at) {
  // Each file also owns the location after its last byte, where its end is reported.
  uint64_t start = NOWHERE + 1;
  if (sources->files.count)
    start = LAST(sources->files)->start + LAST(sources->files)->text.size + 1;
  if (start + text.size >= UINT32_MAX) return NULL;

  SourceFile *file = NEW(sources->arena, SourceFile);
  *file = (SourceFile){
      .path = path, .text = text, .start = (Location)start, .included_at = included_at};
  PUSH(sources->arena, sources->files, file);
  return file;
}

static SourceFile *file_at(const Sources *sources, Location location) {
  uint32_t low = 0, high = sources->files.count;
  while (high - low > 1) {
    uint32_t middle = low + (high - low) / 2;
    *(sources->files.items[middle]->start <= location ? &low : &high) = middle;
  }
  return sources->files.items[low];
}

static void find_line_starts(Arena *arena, SourceFile *file) {
  PUSH(arena, file->line_starts, 0);
  for (size_t i = 0; i < file->text.size; i++)
    if (file->text.bytes[i] == '\n') PUSH(arena, file->line_starts, (uint32_t)i + 1);
}

static uint32_t line_index_at(const SourceFile *file, uint32_t offset) {
  uint32_t low = 0, high = file->line_starts.count;
  while (high - low > 1) {
    uint32_t middle = low + (high - low) / 2;
    *(file->line_starts.items[middle] <= offset ? &low : &high) = middle;
  }
  return low;
}

Place place_of(const Sources *sources, Location location) {
  SourceFile *file = file_at(sources, location);
  if (!file->line_starts.count) find_line_starts(sources->arena, file);
  uint32_t offset = location - file->start;
  uint32_t line = line_index_at(file, offset), line_start = file->line_starts.items[line];

  Text rest = text_after(file->text, line_start);
  Text line_text = take_until(&rest, '\n');
  if (line_text.size && line_text.bytes[line_text.size - 1] == '\r') line_text.size--;
  return (Place){file, line + 1, offset - line_start + 1, line_text};
}

const char *location_text(const Sources *sources, Location location) {
  if (location == NOWHERE) return "built in";
  Place place = place_of(sources, location);
  return format_string(sources->arena, "%s:%u", place.file->path, place.line);
}

bool ends_with_path(Text whole, Text tail) {
  if (text_starts_with(tail, "./")) tail = text_after(tail, 2);
  return whole.size >= tail.size && text_equal(text_after(whole, whole.size - tail.size), tail) &&
         (whole.size == tail.size || whole.bytes[whole.size - tail.size - 1] == '/');
}

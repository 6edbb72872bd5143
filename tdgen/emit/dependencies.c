#include "tdgen/emit/dependencies.h"

#include <stdlib.h>

static void put_make_path(Buffer *buffer, const char *path) {
  for (const char *c = path; *c; c++) {
    if (strchr(" \t#:", *c)) put_char(buffer, '\\');
    if (*c == '$') put_char(buffer, '$');
    put_char(buffer, *c);
  }
}

static int compare_paths(const void *first, const void *second) {
  return strcmp(*(const char *const *)first, *(const char *const *)second);
}

void put_dependency_rule(Buffer *buffer, const char *target, const Sources *sources) {
  const char **paths = NEW_ARRAY(buffer->arena, const char *, sources->files.count);
  size_t count = 0;
  FOR_EACH (SourceFile *const, file, sources->files)
    if ((*file)->included_at != NOWHERE) paths[count++] = (*file)->path;
  qsort(paths, count, sizeof *paths, compare_paths);

  put_make_path(buffer, target);
  put_char(buffer, ':');
  for (size_t i = 0; i < count; i++) {
    if (i && !strcmp(paths[i], paths[i - 1])) continue;
    put_char(buffer, ' ');
    put_make_path(buffer, paths[i]);
  }
  put_char(buffer, '\n');
}

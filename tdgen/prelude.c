// realpath belongs to the X/Open part of POSIX.
#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier)

#include "tdgen/prelude.h"

#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

#include "support/array.h"
#include "support/text.h"

#ifndef INSTALLED_PRELUDE
#define INSTALLED_PRELUDE "/usr/local/share/tdgen/td"
#endif

static bool holds_prelude(Arena *arena, const char *folder) {
  return !access(format_string(arena, "%s/tdgen/Target.td", folder), R_OK);
}

const char *find_prelude_folder(Arena *arena) {
  static const char *const below_root[] = {"td", "share/tdgen/td"};
  char command[PATH_MAX];
  if (realpath("/proc/self/exe", command)) {
    const char *root = dirname(dirname(command));
    for (size_t i = 0; i < COUNT_OF(below_root); i++) {
      const char *folder = format_string(arena, "%s/%s", root, below_root[i]);
      if (holds_prelude(arena, folder)) return folder;
    }
  }
  return holds_prelude(arena, INSTALLED_PRELUDE) ? INSTALLED_PRELUDE : NULL;
}

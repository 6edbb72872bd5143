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
  // In a checkout, in an installation, and through the link that make leaves in any build folder.
  static const char *const near_command[] = {"../td", "../share/tdgen/td", "td"};
  char command[PATH_MAX], folder[PATH_MAX];
  if (realpath("/proc/self/exe", command)) {
    const char *home = dirname(command);
    for (size_t i = 0; i < COUNT_OF(near_command); i++)
      if (realpath(format_string(arena, "%s/%s", home, near_command[i]), folder) &&
          holds_prelude(arena, folder))
        return text_to_string(arena, text_of(folder));
  }
  return holds_prelude(arena, INSTALLED_PRELUDE) ? INSTALLED_PRELUDE : NULL;
}

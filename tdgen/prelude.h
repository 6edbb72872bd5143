// Where the prelude is, so that `include "tdgen/Target.td"` needs no -I.
#ifndef TDGEN_PRELUDE_H
#define TDGEN_PRELUDE_H

#include "support/arena.h"

// The folder that holds tdgen/Target.td, or null: in the checkout or the installation that the
// running command belongs to, or else where the build meant to install it.
const char *find_prelude_folder(Arena *arena);

#endif

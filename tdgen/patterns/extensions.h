// The instructions that do nothing but extend a value, as the patterns show them.
#ifndef TDGEN_PATTERNS_EXTENSIONS_H
#define TDGEN_PATTERNS_EXTENSIONS_H

#include "tdbackend/tables/extensions.h"
#include "tdgen/patterns/patterns.h"

typedef struct Extension {
  const Pattern *pattern;
  TdbOpcode last_step;
  TdbExtension row;
} Extension;

typedef ARRAY(Extension) Extensions;

Extensions find_extensions(const Model *model);

#endif

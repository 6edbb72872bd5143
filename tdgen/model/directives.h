// The directives that a description adds to the assembler: td/tdgen/Directives.td.
#ifndef TDGEN_MODEL_DIRECTIVES_H
#define TDGEN_MODEL_DIRECTIVES_H

#include "tdbackend/tables/directives.h"
#include "tdgen/model/fields.h"

typedef struct Directive {
  TdbDirective row;
  const Record *record;
} Directive;

typedef struct DirectiveModel {
  ARRAY(Directive) directives;
} DirectiveModel;

void read_directives(Model *model);

#endif

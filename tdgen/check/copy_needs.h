// The copies that a description can ask for.
#ifndef TDGEN_CHECK_COPY_NEEDS_H
#define TDGEN_CHECK_COPY_NEEDS_H

#include "tdgen/model/model.h"

// One end of a copy: any of these registers.
typedef struct CopyEnd {
  RegisterArray registers;
  const char *name; // of their class, or of the one register
} CopyEnd;

typedef struct CopyNeed {
  CopyEnd to, from;
  const Record *record; // what asks for it
  const char *reason;
} CopyNeed;

typedef ARRAY(CopyNeed) CopyNeeds;

// Those of banks first, then of classes, of steps, of conventions and of the frame.
CopyNeeds list_copy_needs(Model *model);

// By class id: a record that lets a value be in the class, or null if the allocator never sees it.
const Record *const *find_class_users(const Model *model);

#endif

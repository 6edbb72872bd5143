// What the command can do with a description. Each action is a flag.
#ifndef TDGEN_ACTIONS_H
#define TDGEN_ACTIONS_H

#include "support/options.h"
#include "tdgen/emit/job.h"

typedef struct Action {
  Option option;
  ActionFunction *run;
  bool mirrors_tblgen; // llvm-tblgen has it too, and the two must print the same.
} Action;

typedef struct ActionTable {
  const Action *items;
  size_t count;
  Model *(*read_model)(const Records *records); // for each Job
} ActionTable;

// The first is the default.
extern const ActionTable ACTIONS;

#endif

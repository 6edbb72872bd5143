// Tries a convention on every kind of argument, with the engine's own interpreter.
#ifndef TDGEN_MODEL_CALLS_TRIALS_H
#define TDGEN_MODEL_CALLS_TRIALS_H

#include "support/convention.h"
#include "tdgen/model/calls/calls.h"

// Arguments of one kind, passed until the registers run out.
typedef struct Trial {
  Portion argument;
  Assignment assignment;
  bool has_failed;
} Trial;

typedef struct Trials {
  Trial *items;
  uint32_t count, capacity;
} Trials;

// The list is one of the model's. Several checks ask, so the answer is kept.
Trials try_convention(const Model *model, const ActionList *list);

// "i32", "v4f32", "variadic i128", "[2 x f64]".
const char *describe_argument(const Model *model, const Portion *portion);

#endif

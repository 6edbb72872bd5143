// The outermost words of a source, `together` and `set`, which say what its roots are and where
// their results go.
#ifndef TDGEN_PATTERNS_ROOTS_H
#define TDGEN_PATTERNS_ROOTS_H

#include "tdgen/patterns/tree.h"

typedef struct WrittenRoot {
  const Value *tree;
  const char *name;
  const Value *set; // whose arguments before the tree are the places of the results; or null
} WrittenRoot;

typedef struct WrittenRoots {
  WrittenRoot items[TDB_MAX_ROOTS];
  uint32_t count;
} WrittenRoots;

static inline uint32_t place_count(const WrittenRoot *root) {
  return root->set ? dag_arguments(root->set).count - 1 : 0;
}

// None after reporting a fault.
WrittenRoots read_roots(const Model *model, const Record *owner, const Value *source);

// Whether another root names its result, so that it always comes before that one.
bool feeds_another(const WrittenRoots *roots, const WrittenRoot *root);

// The entries of an instruction's Pattern are alternatives, so they must give the same results.
// False after refusing those that do not.
bool check_alternatives(const Model *model, const Record *instruction, ValueList sources);

#endif

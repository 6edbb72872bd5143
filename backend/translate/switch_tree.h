// Switch lowering, for the translator and the library's builder.
#ifndef TRANSLATE_SWITCH_TREE_H
#define TRANSLATE_SWITCH_TREE_H

#include "mir/builder.h"

enum { WIDEST_SWITCH = 64 }; // bits

typedef struct SwitchCase {
  int64_t key; // only as many bits count as the value has
  Block *target;
} SwitchCase;

// No target may have phis, since any of the new blocks may lead there.
typedef struct Switch {
  Register value;
  const SwitchCase *cases; // in any order
  uint32_t case_count;
  Block *fallback;
  bool is_exhaustive; // the fallback is unreachable
  bool forbids_tables;
} Switch;

// Ends the builder's block. It adds blocks after that one, and may leave the fallback unused.
void lower_switch(Builder *builder, const Switch *choice);

#endif

// The global names of a JIT's modules. A name may have several definitions, and the newest counts.
#ifndef API_JIT_NAMES_H
#define API_JIT_NAMES_H

#include "loader/loader.h"

// Its module owns it.
typedef struct Global Global;
struct Global {
  Text name;
  Definition definition;
  uint32_t user_count; // other modules
  Global *next;        // in its bucket, where the newer come first
};

// Zeroed, it is empty.
typedef struct JitNames {
  Global **buckets;
  size_t bucket_count, count;
} JitNames;

// Makes room for `more` additions. False without memory.
bool reserve_jit_names(JitNames *names, size_t more);
void add_jit_name(JitNames *names, Global *global);
void remove_jit_name(JitNames *names, const Global *global);
// Null if there is none.
Global *find_jit_name(const JitNames *names, Text name);
void release_jit_names(JitNames *names);

#endif

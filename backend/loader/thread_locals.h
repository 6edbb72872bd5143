// Each thread's copy of the thread-locals of an image in this process.
#ifndef LOADER_THREAD_LOCALS_H
#define LOADER_THREAD_LOCALS_H

#include <pthread.h>

#include "support/text.h"

// Zeroed, it has none. Its address is the loader's `thread_block`.
typedef struct ThreadLocals {
  Text initial;
  size_t alignment;
  pthread_key_t key;
  pthread_mutex_t lock; // of the list
  struct ThreadCopy *copies;
} ThreadLocals;

// As the loader writes it into the global offset table.
typedef struct ThreadLocalPlace {
  ThreadLocals *block;
  uintptr_t offset;
} ThreadLocalPlace;

// Gives an errno value, or 0.
int start_thread_locals(ThreadLocals *locals, Text initial, size_t alignment);
void release_thread_locals(ThreadLocals *locals);

// What loaded code calls as __tls_get_addr. A thread's first call makes its copy, which lasts until
// the thread ends. Null without memory.
void *find_thread_local(const ThreadLocalPlace *place);

#endif

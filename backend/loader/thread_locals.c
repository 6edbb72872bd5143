#include "loader/thread_locals.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>

typedef struct ThreadCopy ThreadCopy;
struct ThreadCopy {
  ThreadLocals *owner;
  ThreadCopy *next, **link;
  char *bytes; // in the room that follows
  unsigned ending_rounds;
};

static void free_copy(ThreadCopy *copy) {
  pthread_mutex_lock(&copy->owner->lock);
  *copy->link = copy->next;
  if (copy->next) copy->next->link = copy->link;
  pthread_mutex_unlock(&copy->owner->lock);
  free(copy);
}

// The destructors of other keys may still use the thread-locals. Setting the key again makes the C
// library call this once more after them. Its last round is left for a copy that one of them made.
static void end_copy(void *value) {
  ThreadCopy *copy = value;
  if (++copy->ending_rounds == PTHREAD_DESTRUCTOR_ITERATIONS - 1 ||
      pthread_setspecific(copy->owner->key, copy))
    free_copy(copy);
}

static ThreadCopy *make_copy(ThreadLocals *locals) {
  ThreadCopy *copy = malloc(sizeof *copy + locals->alignment + locals->initial.size);
  if (!copy || pthread_setspecific(locals->key, copy)) {
    free(copy);
    return NULL;
  }
  char *room = (char *)(copy + 1);
  *copy = (ThreadCopy){locals, .link = &locals->copies,
                       .bytes = room + -(uintptr_t)room % locals->alignment};
  memcpy(copy->bytes, locals->initial.bytes, locals->initial.size);
  pthread_mutex_lock(&locals->lock);
  copy->next = locals->copies;
  if (copy->next) copy->next->link = &copy->next;
  locals->copies = copy;
  pthread_mutex_unlock(&locals->lock);
  return copy;
}

void *find_thread_local(const ThreadLocalPlace *place) {
  const ThreadCopy *copy = pthread_getspecific(place->block->key);
  if (!copy) {
    // To the program, this is no call, so it must leave errno alone.
    int error = errno;
    copy = make_copy(place->block);
    errno = error;
  }
  return copy ? copy->bytes + place->offset : NULL;
}

int start_thread_locals(ThreadLocals *locals, Text initial, size_t alignment) {
  pthread_key_t key;
  int error = pthread_key_create(&key, end_copy);
  if (!error) *locals = (ThreadLocals){initial, alignment, key, PTHREAD_MUTEX_INITIALIZER, NULL};
  return error;
}

void release_thread_locals(ThreadLocals *locals) {
  if (!locals->initial.bytes) return;
  pthread_key_delete(locals->key);
  while (locals->copies) free_copy(locals->copies);
  pthread_mutex_destroy(&locals->lock);
  *locals = (ThreadLocals){0};
}

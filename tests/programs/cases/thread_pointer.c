// A thread-local of the program lies at the same distance from the thread pointer in every thread.
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>

static _Thread_local char own;

static void *measure(void *distance) {
  *(uintptr_t *)distance = (uintptr_t)&own - (uintptr_t)__builtin_thread_pointer();
  return NULL;
}

int main(void) {
  uintptr_t here = 0, there = 1;
  pthread_t thread;
  measure(&here);
  pthread_create(&thread, NULL, measure, &there);
  pthread_join(thread, NULL);
  printf("%d\n", here == there);
  return 0;
}

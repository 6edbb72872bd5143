// Uses what a program that is run by `tdllc -jit` gets from its process.
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

extern int absent(void) __attribute__((weak));

static _Thread_local int calls = 10;
static pthread_key_t key;
static char buffer[BUFSIZ];
static int (*const volatile printers[])(const char *) = {puts};

__attribute__((constructor)) static void start(int argc) {
  setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
  printf("constructor %d\n", argc);
}

__attribute__((destructor)) static void end(void) { fputs("destructor\n", stdout); }

static void handler(void) { printers[0]("handler"); }

static void end_thread(void *own) { printf("thread %d %d\n", calls, *(int *)own); }

static void *count(void *unused) {
  pthread_setspecific(key, &calls);
  printf("calls %d\n", ++calls);
  return unused;
}

int main(int argc, char **argv, char **environment) {
  atexit(handler);
  for (int i = 1; argv[i]; i++) puts(argv[i]);
  while (*environment && **environment != '@') environment++;
  fprintf(stderr, "%s\n", *environment);
  printf("%.3f %d %d\n", cbrt(argc), (int)(((__int128)argc << 100) % (argc + 4)),
         absent ? absent() : -1);
  pthread_t thread;
  pthread_key_create(&key, end_thread);
  count(NULL);
  if (pthread_create(&thread, NULL, count, NULL) || pthread_join(thread, NULL)) return 1;
  count(NULL);
  if (argc > 2) exit(7);
  return 5;
}

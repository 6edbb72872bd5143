// One of each thing that an object file holds. `report` gives a line that depends on all of them.
#include <execinfo.h>
#include <stdio.h>

#ifndef TLS_MODEL
#define TLS_MODEL "global-dynamic"
#endif
#define OUTLINE __attribute__((noinline))
#define PER_THREAD(model) __attribute__((tls_model(model))) _Thread_local

extern PER_THREAD("global-dynamic") long general;
extern PER_THREAD("initial-exec") long initial;
static PER_THREAD("local-dynamic") volatile long local = 3;
PER_THREAD(TLS_MODEL) long chosen[2] = {4, 5};

extern long outside;
extern int absent(void) __attribute__((weak));
__attribute__((common)) int tentative;
__attribute__((visibility("hidden"))) int hidden[3] = {6, 7, 8};
extern int other_name[3] __attribute__((alias("hidden")));
static int *volatile inside = &hidden[2];
static volatile char zeros[5000];
// The linker keeps one copy of their common end.
static const char *const volatile WORDS[] = {"unlinked", "linked", &"interlinked"[2]};

static int order;
__attribute__((constructor)) static void second(void) { order = order * 10 + 2 + zeros[0]; }
__attribute__((constructor(300))) static void first(void) { order = order * 10 + 1 + zeros[1]; }

// The program has another, which a call from this very section must reach.
OUTLINE __attribute__((weak)) int replaced(void) { return 0; }

void dropped(void) { puts("nothing calls this"); }

OUTLINE static double choose(int n, double x) {
  switch (n) {
  case 0: return x * 1.1;
  case 1: return x + 2.3;
  case 2: return x - (double)outside;
  case 3: return x / 4.7;
  case 4: return x * x;
  case 5: return -x;
  default: return 0;
  }
}

OUTLINE static int depth(int n) {
  void *callers[32];
  volatile char room[n + 1];
  room[n] = 0;
  return (n ? depth(n - 1) : backtrace(callers, 32)) + room[n];
}

void report(void) {
  double x = 1;
  for (int n = 0; n < 6 + zeros[4999]; n++) x = choose(n, x);
  other_name[0] += tentative + zeros[2] + 1;
  printf("%ld %ld %ld %ld, ", general, initial, local, chosen[1]);
  printf("%d %d %d %d, ", hidden[zeros[3]], *inside, absent ? 1 : 0, replaced());
  printf("%s %s %s, %d %.4f %d", WORDS[0], WORDS[1], WORDS[2], order, x, depth(5) - depth(1));
}

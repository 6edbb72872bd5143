// backtrace() finds every caller: through each kind of frame, after an epilogue in the middle of a
// function, and from a signal that arrives where no frame has been built.
#include <execinfo.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#define OUTLINE __attribute__((noinline))

enum { MOST_FRAMES = 64 };
static int depth_of_main;
volatile long sink;

OUTLINE int depth(void) {
  void *callers[MOST_FRAMES];
  return backtrace(callers, MOST_FRAMES) - depth_of_main;
}

OUTLINE int saves_registers(long n) {
  long a = sink, b = sink, c = sink, d = sink, e = sink, f = sink, g = sink;
  double x = (double)sink;
  int found = depth();
  sink = a + b * n + c * d + e * f + g + (long)(x * found);
  return found;
}

OUTLINE int large(long n) {
  volatile char bytes[100000];
  bytes[n] = 0;
  return saves_registers(n) + bytes[n];
}

OUTLINE int dynamic(long n) {
  volatile char bytes[n + 1];
  bytes[n] = 0;
  return large(n) + bytes[n];
}

OUTLINE int aligned(long n) {
  _Alignas(512) volatile char bytes[8];
  bytes[n] = 0;
  return dynamic(n) + bytes[n];
}

OUTLINE int returns_early(long n) {
  if (n == 7) return -1;
  if (__builtin_expect(n == 5, 0)) return aligned(n) * 2 + (int)sink * 0;
  int found = aligned(n);
  sink = n;
  return found;
}

static void report(int signal_number) {
  printf("signal %d at depth %d\n", signal_number, depth());
  exit(0);
}

OUTLINE long faults_without_frame(volatile const long *address, long n) {
  if (__builtin_expect(n != 3, 1)) return depth() + n * sink;
  return *address;
}

int main(void) {
  depth_of_main = depth();
  for (long n = 4; n < 8; n++) printf("%d\n", returns_early(n));
  signal(SIGSEGV, report);
  printf("%ld\n", faults_without_frame((const long *)(sink * 0), 3 + sink * 0));
  return 1;
}

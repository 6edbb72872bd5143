// Runs work() one instruction at a time, and counts the stops from which main cannot be found.
#include <execinfo.h>
#include <signal.h>
#include <stdio.h>

enum { MOST_FRAMES = 64, TRAP_FLAG = 0x100 };

long work(long count);

static void *caller_of_main;
static volatile long steps, lost;

static void check_stack(int signal_number) {
  void *callers[MOST_FRAMES];
  int count = backtrace(callers, MOST_FRAMES); // NOLINT(bugprone-signal-handler)
  while (count && callers[count - 1] != caller_of_main) count--;
  steps += signal_number == SIGTRAP;
  lost += !count;
}

int main(void) {
  caller_of_main = __builtin_return_address(0);
  // The first call loads the unwinder, which a signal handler must not do.
  check_stack(0);
  signal(SIGTRAP, check_stack);
  __builtin_ia32_writeeflags_u64(__builtin_ia32_readeflags_u64() | TRAP_FLAG);
  work(8);
  __builtin_ia32_writeeflags_u64(__builtin_ia32_readeflags_u64() & ~TRAP_FLAG);
  printf("%ld steps, %ld lost\n", steps, lost);
  return 0;
}

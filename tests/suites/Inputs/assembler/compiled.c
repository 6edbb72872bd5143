// A little of all that compilers write directives for.
#include <stdio.h>

static int counter;
int shared[100];
_Thread_local int per_thread = 3;
static const char *const NAMES[] = {"a\"\\", "b\t\303\251"};

__attribute__((noinline)) static int pick(int x, int y) {
  switch (x) {
  case 0: return puts("zero") > 0;
  case 1: return y * 7;
  case 2: return y / 3;
  case 3: return ++counter;
  case 4: return y ^ 9;
  case 5: return printf("%s\n", NAMES[y & 1]);
  case 7: return per_thread++;
  case 8: return shared[y];
  default: return -1;
  }
}

int main(void) {
  int sum = 0;
  for (int i = 0; i < 10; i++) sum += pick(i, sum & 63);
  printf("%d %d %g\n", sum, counter, sum * 1.25 + 3);
}

// Empty assembly with the constraints that libraries use to hide a value from the optimiser.
#include <stdio.h>

int main(void) {
  int anywhere = 1, copied = 0;
  long either = 2;
  double stored = 3.5;
  const char *text = "four";
  __asm__ volatile("" : "+g"(anywhere), "+rm"(either), "+m"(stored));
  __asm__ volatile("" : "+r,m"(text) : : "memory");
  __asm__("" : "=g"(copied) : "0"(anywhere + 4));
  printf("%d %ld %g %s %d\n", anywhere, either, stored, text, copied);
  return 0;
}

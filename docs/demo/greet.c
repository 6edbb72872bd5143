#include <stdio.h>

int main(int argc, char **argv) {
  (void)argv;
  long sum = 0;
  for (long n = 1; n <= 100L * argc; n++) sum += n * n;
  printf("Hello from AArch64: the first hundred squares add up to %ld.\n", sum);
  return 0;
}

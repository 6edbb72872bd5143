#include <stdio.h>

int far(int sum, int enters, int rounds);

int main(void) {
  printf("once %d, skipped %d, half of twice %d\n", far(0, 1, 1), far(0, 0, 1), far(0, 1, 2) / 2);
  return 0;
}

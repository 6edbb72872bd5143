#include <stdio.h>

int repeat(int step, int count), short_branch(int value);

int main(void) {
  printf("%d %d, %d %d\n", repeat(3, 4), repeat(3, 0), short_branch(0), short_branch(10));
  return 0;
}

// At -O2, clang compares many elements at once and then looks for the first lane that hit.
#include <stdio.h>

enum { COUNT = 64 };

int numbers[COUNT];
char left[COUNT], right[COUNT];

__attribute__((noinline)) int position_of(int wanted) {
  for (int i = 0; i < COUNT; i++)
    if (numbers[i] == wanted) return i;
  return -1;
}

__attribute__((noinline)) int first_difference(void) {
  for (int i = 0; i < COUNT; i++)
    if (left[i] != right[i]) return i;
  return -1;
}

int main(void) {
  for (int i = 0; i < COUNT; i++) numbers[i] = i * i % 61;
  for (int i = COUNT - 1; i >= 0; i--) {
    printf("%d %d\n", position_of(i), first_difference());
    left[i] = 1;
  }
  return 0;
}

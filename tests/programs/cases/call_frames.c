// Stack arguments in functions that move the stack pointer, and large structures by value.
#include <alloca.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

typedef struct Large {
  long words[301];
} Large;

__attribute__((noinline)) static long weigh(int count, ...) {
  va_list list;
  va_start(list, count);
  long total = 0;
  for (int i = 1; i <= count; i++) total += i * va_arg(list, long);
  va_end(list);
  return total;
}

__attribute__((noinline)) long spoil(long before, Large large, long after);
long spoil(long before, Large large, long after) {
  volatile long *words = large.words;
  words[0] += before;
  return words[0] + words[300] * after;
}

__attribute__((noinline)) static long in_growing_frame(long rounds, const Large *large) {
  long total = 0;
  const char *previous = "";
  for (long i = 1; i <= rounds; i++) {
    char *text = alloca((size_t)i + 1);
    memset(text, 'a', (size_t)i);
    text[i] = 0;
    total += weigh(12, i, total, 3L, 4L, 5L, 6L, 7L, 8L, 9L, i, (long)strlen(previous), rounds);
    total += spoil(i, *large, (long)strlen(text));
    total %= 1000003;
    previous = text;
  }
  return total;
}

int main(void) {
  static Large large;
  static volatile long rounds = 40;
  for (int i = 0; i < 301; i++) large.words[i] = i + 5;
  printf("%ld\n", in_growing_frame(rounds, &large));
  printf("%ld\n", large.words[0]);
  return 0;
}

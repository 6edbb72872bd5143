// Switches that become tables, bit tests, trees and plain comparisons, at the ends of their types.
#include <limits.h>
#include <stdio.h>

#define NOINLINE __attribute__((noinline))

static NOINLINE int dense(int key, int x) {
  switch (key) {
  case -2: return x + 1;
  case -1: return x * 3;
  case 0: x ^= 9; // falls through
  case 1: return x << 2;
  case 3: return x / 5;
  case 4:
  case 5:
  case 6: return -x;
  case 1000: return x % 7;
  case 1001: return x | 64;
  case 1003: return x - 9;
  case 1004: return x & 12;
  case INT_MAX: return 77;
  case INT_MIN: return 78;
  default: return x;
  }
}

static NOINLINE int classes(unsigned char c, int x) {
  switch (c) {
  case '\t':
  case '\n':
  case '\r':
  case ' ': return x + 1;
  case '(':
  case ',':
  case ';':
  case '?': return x * 2;
  case 200 ... 210: return x * x;
  case 255: return 0;
  default: return x - 1;
  }
}

static NOINLINE int sparse(long long key) {
  switch (key) {
  case LLONG_MIN: return 1;
  case -5000000000: return 2;
  case 7: return 3;
  case 700: return 4;
  case 1LL << 40: return 5;
  case LLONG_MAX: return 6;
  default: return 0;
  }
}

static NOINLINE int wide(__int128 key) {
  switch (key) {
  case -1: return 1;
  case (__int128)1 << 100: return 2;
  case 1: return 3;
  default: return 0;
  }
}

static NOINLINE int exhaustive(unsigned key, int x) {
  switch (key) {
  case 2: return x + 5;
  case 3: return x * 7;
  case 5: return x >> 1;
  case 6: return x ^ 3;
  case 8: return ~x;
  default: __builtin_unreachable();
  }
}

int main(int argc, char **argv) {
  (void)argv;
  unsigned sum = 0;
  for (int key = -4; key < 1010; key++)
    sum = sum * 31 + (unsigned)(dense(key, key + 40) + classes((unsigned char)key, key));
  printf("%u %d %d %d\n", sum, dense(INT_MAX, 1), dense(INT_MIN, 1), dense(INT_MAX - argc, 1));
  const long long keys[] = {LLONG_MIN, -5000000000, 7, 700, 1LL << 40, LLONG_MAX, 8, -1, 1};
  for (int i = 0; i < 9; i++) printf("%d%d ", sparse(keys[i] * argc), wide(keys[i]));
  printf("%d", wide((__int128)argc << 100));
  for (const char *key = "\2\3\5\6\10"; *key; key++) printf(" %d", exhaustive((unsigned)*key, 10));
  printf("\n");
  return 0;
}

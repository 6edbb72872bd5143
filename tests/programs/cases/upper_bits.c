// Narrow values whose registers are sometimes extended already, and sometimes hold garbage.
#include <stdint.h>
#include <stdio.h>

#define APART __attribute__((noinline))

static volatile uint64_t inputs[] = {
    0x1234567880000001, 0xffffffff7fffffff, 0x80000000, 0xabcdef00000080ff, 1, UINT64_MAX};
enum { COUNT = sizeof inputs / sizeof *inputs };

// The garbage takes two rounds to reach the value that is compared.
APART static int late(int start) {
  int first = start, second = start, negatives = 0;
  for (int i = 0; i < COUNT; i++) {
    negatives = 3 * negatives + (first < start);
    first = second;
    second = (int)inputs[i];
  }
  return negatives;
}

APART static int64_t masked(int extended, uint64_t whole) { return extended & (int)whole; }

APART static uint64_t shifted(unsigned word, unsigned amount) {
  return (uint64_t)(word >> amount) + (word >> 1) + (uint64_t)((word & 0xff) << 24);
}

APART static uint64_t chosen(signed char small, unsigned short half, uint64_t whole) {
  unsigned either = whole & 1 ? (unsigned)small : half;
  return either + (uint64_t)(unsigned char)small;
}

int main(void) {
  for (int i = 0; i < COUNT; i++) {
    uint64_t whole = inputs[i];
    printf("%d %llx %llx %llx\n", late((int)whole), (unsigned long long)masked(-2 - i, whole),
           (unsigned long long)shifted((unsigned)whole, (unsigned)i / 2),
           (unsigned long long)chosen((signed char)whole, (unsigned short)(whole >> 1), whole));
  }
  return 0;
}

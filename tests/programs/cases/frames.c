// Frames that are large, over-aligned, dynamic or all three, with arguments on the stack.
#include <stdint.h>
#include <stdio.h>

#define OUTLINE __attribute__((noinline))

OUTLINE long sum_ten(long a, long b, long c, long d, long e, long f, long g, long h, long i,
                     long j) {
  return a + 2 * b + 3 * c + 4 * d + 5 * e + 6 * f + 7 * g + 8 * h + 9 * i + 10 * j;
}

// Gives the address's misalignment, which the optimizer cannot see.
OUTLINE long fill(volatile char *bytes, long size, long alignment) {
  for (long i = 0; i < size; i += 1 + size / 64) bytes[i] = (char)i;
  bytes[size - 1] = 77;
  volatile uintptr_t address = (uintptr_t)bytes;
  return (long)(address % (uintptr_t)alignment);
}

#define FRAME(name, size, alignment, dynamic)                                                      \
  OUTLINE long name(long a, long b, long c, long d, long e, long f, long g, long h, long i,        \
                    long j) {                                                                      \
    volatile long before = a;                                                                      \
    _Alignas(alignment) volatile char first[size], second[size];                                   \
    long total = fill(first, size, alignment) + fill(second, size, alignment);                     \
    for (long round = 1; round <= (dynamic); round++) {                                            \
      volatile char more[j * round];                                                               \
      total += fill(more, j * round, 1) + sum_ten(j, i, h, g, f, e, d, c, b, more[j * round - 1]); \
    }                                                                                              \
    total += sum_ten(a, b, c, d, e, f, g, h, i, j);                                                \
    return total + first[(size) - 1] + second[(size) - 1] + before + i * j;                        \
  }

FRAME(small, 24, 8, 0)
FRAME(beyond_short_offsets, 5001, 1, 0)
FRAME(large, 1500003, 16, 0)
FRAME(aligned, 100, 256, 0)
FRAME(large_and_aligned, 70001, 8192, 0)
FRAME(dynamic, 40, 8, 3)
FRAME(large_and_dynamic, 70001, 16, 3)
FRAME(aligned_and_dynamic, 70001, 128, 3)

// Without calls, so its objects may lie below the stack pointer.
OUTLINE long leaf(long n) {
  volatile long near[4] = {n, n + 1, n + 2, n + 3};
  return near[n & 3];
}

int main(void) {
  long (*const functions[])(long, long, long, long, long, long, long, long, long,
                            long) = {small,
                                     beyond_short_offsets,
                                     large,
                                     aligned,
                                     large_and_aligned,
                                     dynamic,
                                     large_and_dynamic,
                                     aligned_and_dynamic};
  for (long n = 0; n < 8; n++)
    printf("%ld %ld\n", functions[n](n, 2, 3, 4, 5, 6, 7, 8, 9, 10 + n), leaf(n));
  return 0;
}

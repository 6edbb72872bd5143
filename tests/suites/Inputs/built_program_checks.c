// Holds what built_program.c has built against C's own results. With an argument, it does that one
// thing, which must end it with a signal.
#undef NDEBUG
#include <assert.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "built_program.h"

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

typedef long Function(long);

extern struct Table {
  Function *twice, *absolute;
  char tag[8];
  char *text;
  long *second, zero;
} table;
extern char greeting[8], fixed[3], zeros[ZEROS_SIZE];
Function choose8, choose32, choose64, choose_known, steps_to_five;
long count_hit(void), apply(Function *function, long argument);
long rotate(long times, long a, long b, long c, long d, long e, long f, long g, long h, long i,
            long j);

// The built file has internal ones of the last three names.
long from_c[2], twice, bump, hits;

static void check_variables(void) {
  assert(table.twice(21) == 42 && table.absolute(-5) == 5 && !strcmp(table.tag, "tag"));
  assert(table.text == greeting + 2 && table.second == &from_c[1] && !table.zero);
  assert(!memcmp(greeting, "h\"\\\n\0\xff\0", 8) && !memcmp(fixed, "abc", 3));
  assert((uintptr_t)fixed % 256 == 0 && (uintptr_t)zeros % 64 == 0);
  for (size_t i = 0; i < ZEROS_SIZE; i++) assert(!zeros[i]);
  greeting[0] = zeros[ZEROS_SIZE - 1] = 1;
  long first = count_hit(), second = count_hit();
  assert(first == 41 && second == 42 && !hits);
}

static long outcome_of(int64_t key, size_t case_count) {
  for (size_t i = 0; i < case_count; i++)
    if (CHOICES[i].key == key) return CHOICES[i].outcome;
  return -1;
}

static void check_switches(void) {
  for (size_t i = 0; i < COUNT_OF(CHOICES); i++) {
    assert(choose_known(CHOICES[i].key) == CHOICES[i].outcome);
    for (int step = -70; step <= 70; step++) {
      int64_t key = (int64_t)((uint64_t)CHOICES[i].key + (uint64_t)step);
      assert(choose8(key) == outcome_of((int8_t)key, CHOICES_IN_8_BITS));
      assert(choose32(key) == outcome_of((int32_t)key, CHOICES_IN_32_BITS));
      assert(choose64(key) == outcome_of(key, COUNT_OF(CHOICES)));
    }
  }
  assert(steps_to_five(5) == 0 && steps_to_five(-3) == 8);
}

__extension__ typedef __int128 int128_t;
__extension__ typedef unsigned __int128 uint128_t;

// Around 0, the square root of the range, and the ends of the signed range.
static uint128_t edge(unsigned bits, unsigned index) {
  const uint128_t one = 1,
                  middles[] = {0, one << bits / 2, -(one << (bits / 2 - 1)), one << (bits - 1)};
  return middles[index / 5] + index % 5 - 2;
}

// The built functions take signed arguments, which some CPUs extend otherwise than unsigned ones.
#define CHECK(name, Type, bits, builtin)                                                           \
  bool name##bits(int##bits##_t left, int##bits##_t right, Type##bits##_t *result);                \
  for (unsigned i = 0; i < 20 * 20; i++) {                                                         \
    Type##bits##_t left = edge(bits, i / 20), right = edge(bits, i % 20), ours, expected;          \
    bool overflowed = name##bits(left, right, &ours);                                              \
    assert(overflowed == builtin(left, right, &expected) && ours == expected);                     \
  }
#define CHECK_SIZE(bits)                                                                           \
  static void check_overflow##bits(void) {                                                         \
    CHECK(sadd, int, bits, __builtin_add_overflow)                                                 \
    CHECK(uadd, uint, bits, __builtin_add_overflow)                                                \
    CHECK(ssub, int, bits, __builtin_sub_overflow)                                                 \
    CHECK(usub, uint, bits, __builtin_sub_overflow)                                                \
    CHECK(smul, int, bits, __builtin_mul_overflow)                                                 \
    CHECK(umul, uint, bits, __builtin_mul_overflow)                                                \
  }

CHECK_SIZE(8)
CHECK_SIZE(16)
CHECK_SIZE(32)
CHECK_SIZE(64)
CHECK_SIZE(128)

typedef void Mover(char *to, const char *from, long size);
Mover copy, copy_fixed, move, move_fixed;
void fill(char *to, long byte, long size), fill_fixed(char *to, long byte, long size);

static void check_blocks(size_t size) {
  char ours[600], expected[sizeof ours];
  for (size_t i = 0; i < sizeof ours; i++) ours[i] = expected[i] = (char)(i * 7 + 1);
  bool is_fixed = size == FIXED_SIZE;
  long passed = is_fixed ? 0 : (long)size | 0x700;
  (is_fixed ? copy_fixed : copy)(ours + 301, ours + 2, passed);
  memcpy(expected + 301, expected + 2, size);
  (is_fixed ? move_fixed : move)(ours + 3, ours, passed);
  memmove(expected + 3, expected, size);
  (is_fixed ? move_fixed : move)(ours + 298, ours + 303, passed);
  memmove(expected + 298, expected + 303, size);
  assert(!memcmp(ours, expected, sizeof ours));
  (is_fixed ? fill_fixed : fill)(ours + 5, 0x1a5, passed);
  memset(expected + 5, 0xa5, size);
  assert(!memcmp(ours, expected, sizeof ours));
}

// So many calls would need over 30 MB of stack.
static void check_tail_calls(void) {
  assert(rotate(1000003, 1, 2, 3, 4, 5, 6, 7, 8, 9, 0) == 8901234567);
  assert(apply(labs, -9) == 9);
}

int main(int argc, char **argv) {
  if (argc > 1) {
    if (!strcmp(argv[1], "trap")) steps_to_five(6);
    if (!strcmp(argv[1], "bytes")) *(volatile char *)fixed = 0;
    if (!strcmp(argv[1], "addresses")) *(volatile long *)&table.zero = 0;
    return 0;
  }
  check_variables();
  check_switches();
  check_overflow8();
  check_overflow16();
  check_overflow32();
  check_overflow64();
  check_overflow128();
  for (size_t size = 0; size < 256; size++) check_blocks(size);
  check_tail_calls();
  puts("checked");
}

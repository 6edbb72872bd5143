// Overflow, carries, joint divisions, and accesses that pair or step, also where pointers overlap.
#include <stdint.h>
#include <stdio.h>

#define APART __attribute__((noinline))

__extension__ typedef unsigned __int128 Wide;

static volatile uint64_t inputs[] = {
    0, 1, 0x7f, 0x8000, 0x7fffffff, 0xffffffff, INT64_MAX, 0x9e3779b97f4a7c15, UINT64_MAX};
enum { COUNT = sizeof inputs / sizeof *inputs };

static uint64_t digest;

APART static void note(uint64_t value) {
  digest = (digest ^ value) * 0x9e3779b97f4a7c15;
  digest ^= digest >> 29;
}

#define OVERFLOWS(Type)                                                                            \
  APART static void overflows_##Type(Type a, Type b, Type *place) {                                \
    Type result;                                                                                   \
    if (__builtin_add_overflow(a, b, place)) note(1);                                              \
    note(__builtin_sub_overflow(a, b, &result) ? 0 : (uint64_t)result);                            \
    note(__builtin_sub_overflow(*place, (Type)100, &result) + 2 * (uint64_t)result);               \
  }
OVERFLOWS(int8_t)
OVERFLOWS(uint16_t)
OVERFLOWS(int32_t)
OVERFLOWS(uint64_t)
OVERFLOWS(Wide)

APART static void products(uint64_t a, uint64_t b) {
  int64_t product;
  uint32_t narrow;
  note(__builtin_mul_overflow((int64_t)a, (int64_t)b, &product) ? 3 : (uint64_t)product);
  if (__builtin_mul_overflow((uint32_t)a, (uint32_t)b, &narrow)) note(narrow);
  Wide whole = (Wide)a * b - ((Wide)b << 64 | a);
  note((uint64_t)whole);
  note((uint64_t)(whole >> 64));
}

APART static void divisions(int64_t a, int64_t b) {
  note((uint64_t)(a % b));
  note((uint64_t)(a / b));
  note((uint32_t)a / (uint32_t)b ^ (uint32_t)a % (uint32_t)b);
}

APART static void swap_halves(uint64_t *to, const uint64_t *from) {
  to[1] = from[0];
  to[0] = from[1];
  to[2] = to[3] = from[2] - from[3];
}

APART static uint64_t *running_sums(uint64_t *to, const int32_t *from, const int32_t *end) {
  uint64_t sum = 0;
  while (from != end) *++to = sum += (uint64_t)*from++;
  return to;
}

int main(void) {
  for (int i = 0; i < COUNT; i++) {
    for (int j = 0; j < COUNT; j++) {
      uint64_t a = inputs[i], b = inputs[j], words[8] = {a, b, ~a, a ^ b, 5, 6, 7, 8};
      overflows_int8_t((int8_t)a, (int8_t)b, &(int8_t){0});
      overflows_uint16_t((uint16_t)a, (uint16_t)b, &(uint16_t){0});
      overflows_int32_t((int32_t)a, (int32_t)b, &(int32_t){0});
      overflows_uint64_t(a, b, &(uint64_t){0});
      overflows_Wide((Wide)a << 64 | b, (Wide)~a << 64 | a, &(Wide){0});
      products(a, b);
      divisions((int64_t)a, (int64_t)(b >> 1 | 1));
      swap_halves(words + j % 3, words + 1);
      const int32_t terms[] = {(int32_t)a, (int32_t)b, -7};
      note((uint64_t)(running_sums(words + 4, terms, terms + 1 + j % 3) - words));
      for (int k = 0; k < 8; k++) note(words[k]);
    }
    printf("%016llx\n", (unsigned long long)digest);
  }
  return 0;
}

// Data of every kind of section, linkage and initializer, and constructors in their order.
#include <stdint.h>
#include <stdio.h>

struct __attribute__((packed)) Packed {
  char tag;
  const char *text;
  double ratio;
  unsigned bits : 5;
  __int128 wide;
};

static int table[100] = {1, -2, [50] = 3};
static const struct Packed packed = {'p', &"say \"\\%\n\377?\?/"[2], -0.25, 17,
                                     -((__int128)3 << 70)};
int *const inside[] = {&table[50], table + 1, 0};
const intptr_t as_number = (intptr_t)&table[1];
const _Float16 halves[] = {1.5, -0x1p-24};
const float floats[] = {0x1p-149F, -3.5F, __builtin_inff()};
const unsigned short utf16[] = u"gr\u00fc\u00df";
_Alignas(256) char aligned[3];
__thread long per_thread[2] = {5, 6};
static __thread int zero_per_thread;
__attribute__((common)) int tentative;
__attribute__((weak)) int replaceable = 4;
__attribute__((visibility("hidden"))) int hidden = 8;
extern int other_name __attribute__((alias("hidden")));
extern int absent(void) __attribute__((weak));
int odd_name __asm__("a name with # marks") = 9;
__attribute__((section("registry"), used, retain)) static int first_entry = 20;
__attribute__((section("registry"), used)) static int second_entry = 22;
extern int __start_registry[], __stop_registry[]; // NOLINT(bugprone-reserved-identifier)

static int order;
__attribute__((constructor)) static void last(void) { order = order * 10 + 3; }
__attribute__((constructor(2000))) static void second(void) { order = order * 10 + 2; }
__attribute__((constructor(300))) static void first(void) { order = order * 10 + 1; }
__attribute__((destructor)) static void finish(void) { printf("finished %d\n", order); }

__attribute__((aligned(128))) int target(int x) { return x + 1; }
int same_target(int) __attribute__((alias("target")));

#define OPAQUE(pointer) (*(__typeof__(&*(pointer)) volatile *)&(__typeof__(&*(pointer))){pointer})

int main(void) {
  const struct Packed *p = OPAQUE(&packed);
  printf("%c %s %g %d %lld\n", p->tag, p->text, p->ratio, p->bits, (long long)(p->wide >> 64));
  printf("%d %d %d\n", *OPAQUE(inside)[0], *OPAQUE(inside)[1], *(int *)*OPAQUE(&as_number));
  printf("%g %g %g %g %x\n", (double)OPAQUE(halves)[1], OPAQUE(floats)[0], OPAQUE(floats)[1],
         OPAQUE(floats)[2], OPAQUE(utf16)[3]);
  printf("%d %d\n", (int)((uintptr_t)OPAQUE(aligned) % 256),
         (int)((uintptr_t)OPAQUE(target) % 128));
  *OPAQUE(&other_name) += 1;
  printf("%ld %d %d %d %d %d %d\n", OPAQUE(per_thread)[1], *OPAQUE(&zero_per_thread), tentative,
         replaceable, *OPAQUE(&hidden), absent ? 1 : 0, odd_name);
  int sum = 0;
  for (const int *entry = __start_registry; entry < __stop_registry; entry++) sum += *entry;
  printf("%d %d\n", sum, same_target(1));
  return 0;
}

// Values that are live across setjmp keep their stack slots and registers for its second return.
#include <setjmp.h>
#include <stdio.h>

static jmp_buf point;
volatile long source = 3;

__attribute__((noinline)) long step(long value) {
  if (value > 100000) longjmp(point, 1);
  return value + source;
}

#define EACH(X) X(a) X(b) X(c) X(d) X(e) X(f) X(g) X(h) X(i) X(j) X(k) X(l) X(m) X(n)
#define READ(name) long name = source++;
#define PRINT(name) printf("%ld\n", name);
#define DERIVE(name) long next_##name = name;
#define ADVANCE(name) next_##name = step(next_##name * 3 + next_a);

int main(void) {
  EACH(READ)
  if (setjmp(point)) {
    EACH(PRINT)
    return 0;
  }
  EACH(DERIVE)
  for (;;) {
    EACH(ADVANCE)
  }
}

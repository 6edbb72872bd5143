// Guaranteed tail calls, too deep for any stack, whose arguments trade places in memory.
// RUN: clang --target=x86_64-linux-gnu -O2 -S -emit-llvm %s -o - \
// RUN:   | tdllc -verify-machineinstrs -o %t.s
// RUN: %run_x86_64 %t.s | FileCheck %s
// RUN: clang --target=aarch64-linux-gnu -O0 -S -emit-llvm %s -o - \
// RUN:   | tdllc -verify-machineinstrs -o %t.s
// RUN: %run_aarch64 %t.s | FileCheck %s
// RUN: clang --target=riscv64-linux-gnu -O2 -S -emit-llvm %s -o - \
// RUN:   | tdllc -verify-machineinstrs -o %t.s
// RUN: %run_riscv64 %t.s | FileCheck %s
// CHECK: 1125016 1250016 1125017 1250001 1125002 1125004 1250003 1250005 10 9
// CHECK-NEXT: 500003500006 -500003500006
#include <stdio.h>

#define APART __attribute__((noinline))
#define JUMP __attribute__((musttail)) return

enum { DEPTH = 1000003 };

typedef struct Wide {
  long words[5];
} Wide;

long rotate(long left, long a, long b, long c, long d, long e, long f, long g, long h, char i,
            short j);

APART long relay(long left, long a, long b, long c, long d, long e, long f, long g, long h, char i,
                 short j) {
  JUMP rotate(left, a, b, c, d, e, h, f, g, (char)(j & 63), i);
}

APART long rotate(long left, long a, long b, long c, long d, long e, long f, long g, long h, char i,
                  short j) {
  if (!left) return printf("%ld %ld %ld %ld %ld %ld %ld %ld %d %d\n", a, b, c, d, e, f, g, h, i, j);
  JUMP relay(left - 1, h + i, a, b, c, d, e, f, g, i, j);
}

APART Wide count(long left, long total) {
  if (!left) return (Wide){{total, 1, 2, 3, -total}};
  JUMP count(left - 1, total + left);
}

int main(void) {
  rotate(DEPTH, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10);
  Wide sums = count(DEPTH, 0);
  printf("%ld %ld\n", sums.words[0], sums.words[4]);
  return 0;
}

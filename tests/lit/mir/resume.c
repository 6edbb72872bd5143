// Stopping after any pass, and starting again from the MIR, gives a program that does the same.

// RUN: for cpu in aarch64 x86_64; do \
// RUN:   clang --target=$cpu-linux-gnu -O1 -fPIC -S -emit-llvm %s -o %t.ll && \
// RUN:   tdllc %t.ll -o %t.s || exit 1; \
// RUN:   for pass in irtranslator combine legalizer regbankselect instruction-select machine-sink \
// RUN:               finalize-isel regalloc prologepilog postrapseudos block-placement; do \
// RUN:     tdllc -stop-after=$pass %t.ll -o %t.mir && \
// RUN:     tdllc -verify-machineinstrs -start-after=$pass %t.mir -o %t.$cpu.$pass.s || exit 1; \
// RUN:   done; \
// RUN:   cmp %t.s %t.$cpu.block-placement.s || exit 1; \
// RUN: done
// RUN: for name in %t.aarch64.*.s; do %run_aarch64 $name | FileCheck %s || exit 1; done
// RUN: for name in %t.x86_64.*.s; do %run_x86_64 $name | FileCheck %s || exit 1; done

// CHECK: 6 1.234568 3 55

int printf(const char *format, ...);

static _Thread_local volatile int counter = 5;
volatile double scale = 1.0;

__attribute__((noinline)) static int pick(int which) {
  switch (which) {
  case 0: return printf("zero");
  case 1: return counter * 2;
  case 2: return counter - 9;
  case 3: return counter / 2;
  case 4: return counter ^ 7;
  case 5: return ++counter;
  default: return 0;
  }
}

__attribute__((noinline)) static int hop(int which) {
  static void *const places[] = {&&first, &&second};
  goto *places[which & 1];
first:
  return counter;
second:
  return counter / 2;
}

__attribute__((noinline)) long sum(long a, long b, long c, long d, long e, long f, long g, long h,
                                   long i, long j) {
  volatile long room[counter];
  room[0] = j;
  return a + b + c + d + e + f + g + h + i + room[0];
}

int main(void) {
  int picked = pick(counter), hopped = hop(counter + 1);
  printf("%d %f %d %ld\n", picked, scale * 1.2345678, hopped, sum(1, 2, 3, 4, 5, 6, 7, 8, 9, 10));
  return 0;
}

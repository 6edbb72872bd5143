// The stack unwinds from every instruction, in prologues and epilogues too.

// clang-format off
// RUN: clang --target=x86_64-linux-gnu -O2 -S -emit-llvm %s -o %t.ll
// RUN: tdllc -relocation-model=pic %t.ll -o %t.s
// RUN: %run_x86_64 %t.s %S/Inputs/stepper.c | FileCheck %s
// RUN: clang --target=x86_64-linux-gnu -O2 -fno-omit-frame-pointer -S -emit-llvm %s -o %t.ll
// RUN: tdllc -relocation-model=pic %t.ll -o %t.s
// RUN: %run_x86_64 %t.s %S/Inputs/stepper.c | FileCheck %s
// clang-format on

// CHECK: {{[1-9][0-9][0-9]+}} steps, 0 lost

#define OUTLINE __attribute__((noinline))

volatile long sink;

OUTLINE long touch(volatile char *bytes) { return *bytes = (char)sink; }

OUTLINE long aligned_and_dynamic(long n) {
  _Alignas(128) volatile char fixed[300];
  volatile char more[n + 1];
  return touch(fixed) + touch(more) * n;
}

OUTLINE long returns_early(long n) {
  if (n & 1) return n;
  long a = sink, b = sink, c = sink;
  if (__builtin_expect(n == 4, 0)) return aligned_and_dynamic(a) * b;
  return aligned_and_dynamic(n) * a + b * c;
}

long work(long count) {
  for (long n = 0; n < count; n++) sink = returns_early(n) & 3;
  return sink;
}

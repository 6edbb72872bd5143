// Dynamic thread-locals in a shared library, where the linker leaves the calls in place. Values in
// registers must survive them.
// DEFINE: %{cpu} =
// DEFINE: %{flags} =
// DEFINE: %{check} = clang --target=%{cpu}-linux-gnu -O2 -fPIC -S -emit-llvm %s -o %t.ll \
// DEFINE:   && tdllc -verify-machineinstrs %{flags} %t.ll -o %t.s \
// DEFINE:   && %{cpu}-linux-gnu-gcc -shared %t.s -o %t.so \
// DEFINE:   && %run_%{cpu} -DMAIN %s %t.so | FileCheck %s

// REDEFINE: %{cpu} = x86_64
// RUN: %{check}
// REDEFINE: %{cpu} = riscv64
// RUN: %{check}
// REDEFINE: %{cpu} = aarch64
// RUN: %{check}
// REDEFINE: %{flags} = -mattr=+tls-traditional,+tagged-globals
// RUN: %{check}

// CHECK: 52.5
// CHECK-NEXT: 52.5
// CHECK-NEXT: 55.5

double advance(long step, double scale);

#ifdef MAIN
#include <pthread.h>
#include <stdio.h>

static void *report(void *unused) {
  printf("%.1f\n", advance(1, 1.5));
  return unused;
}

int main(void) {
  pthread_t thread;
  report(NULL);
  if (pthread_create(&thread, NULL, report, NULL) || pthread_join(thread, NULL)) return 1;
  report(NULL);
  return 0;
}
#else
_Thread_local long exported = 10;
static _Thread_local long hidden = 20;
static volatile long plain = 3;

double advance(long step, double scale) {
  exported += step;
  hidden += step;
  return (double)(exported + hidden + plain) * scale;
}
#endif

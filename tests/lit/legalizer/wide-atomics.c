// Atomic operations of 128 bits go through a library.
// RUN: clang --target=aarch64-linux-gnu -O2 -S -emit-llvm %s -o - \
// RUN:   | tdllc -verify-machineinstrs -o %t.s
// RUN: %run_aarch64 %t.s | FileCheck %s
// RUN: clang --target=x86_64-linux-gnu -w -O2 -S -emit-llvm %s -o - \
// RUN:   | tdllc -verify-machineinstrs -o %t.s
// RUN: %run_x86_64 %t.s -latomic | FileCheck %s
// RUN: clang --target=riscv64-linux-gnu -w -O0 -S -emit-llvm %s -o - \
// RUN:   | tdllc -verify-machineinstrs -o %t.s
// RUN: %run_riscv64 %t.s -latomic | FileCheck %s
#include <stdatomic.h>
#include <stdio.h>

typedef unsigned __int128 Wide;

_Atomic Wide shared;

static void show(Wide value) {
  printf("%lx:%lx\n", (unsigned long)(value >> 64), (unsigned long)value);
}

int main(void) {
  atomic_store(&shared, ~0UL);
  show(atomic_fetch_add(&shared, 3)); // CHECK: 0:ffffffffffffffff
  Wide expected = 2;
  printf("%d\n", atomic_compare_exchange_strong(&shared, &expected, 7)); // CHECK-NEXT: {{^}}0
  show(expected);                                                        // CHECK-NEXT: 1:2
  printf("%d\n", atomic_compare_exchange_strong(&shared, &expected, 7)); // CHECK-NEXT: {{^}}1
  show(atomic_exchange(&shared, (Wide)5 << 64));                         // CHECK-NEXT: 0:7
  show(atomic_load(&shared));                                            // CHECK-NEXT: 5:0
  return 0;
}

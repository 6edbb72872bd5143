// An overrun of a local array is caught before the function returns, and only an overrun.
// DEFINE: %{cpu} =
// DEFINE: %{flags} =
// DEFINE: %{build} = clang --target=%{cpu}-linux-gnu %{flags} -S -emit-llvm %s -o - \
// DEFINE:   | tdllc -verify-machineinstrs -o %t.s
// REDEFINE: %{cpu} = x86_64
// REDEFINE: %{flags} = -O2 -fstack-protector
// RUN: %{build} && %run_x86_64 %t.s | FileCheck %s
// RUN: FileCheck %s --check-prefixes=CODE,WEAK < %t.s
// REDEFINE: %{cpu} = aarch64
// REDEFINE: %{flags} = -O2 -fstack-protector-strong
// RUN: %{build} && %run_aarch64 %t.s | FileCheck %s
// RUN: FileCheck %s --check-prefixes=CODE,STRONG < %t.s
// REDEFINE: %{cpu} = riscv64
// REDEFINE: %{flags} = -O0 -fstack-protector-all
// RUN: %{build} && %run_riscv64 %t.s | FileCheck %s
// RUN: FileCheck %s --check-prefixes=CODE,STRONG,ALL < %t.s
#include <stdio.h>
#include <stdlib.h>

void __stack_chk_fail(void) { // NOLINT(*-reserved-identifier,cert-dcl*)
  puts("caught");
  exit(0);
}

// CODE-LABEL: {{^}}plain:
// ALL: __stack_chk_fail
// WEAK-NOT: __stack_chk_fail
int plain(int number) { return number + 1; }

// CODE-LABEL: {{^}}addressed:
// STRONG: __stack_chk_fail
// WEAK-NOT: __stack_chk_fail
int addressed(void (*set)(int *)) {
  int number;
  set(&number);
  return number;
}

// CODE-LABEL: {{^}}fill:
// CODE: __stack_chk_fail
__attribute__((noinline)) int fill(size_t size) {
  volatile char text[96];
  for (size_t i = 0; i < size; i++) text[i] = (char)i;
  return text[7];
}

// CHECK: fits 7
// CHECK-NEXT: caught
int main(void) {
  static volatile size_t size = 96;
  printf("fits %d\n", fill(size));
  printf("missed %d\n", fill(size + 8));
  return 0;
}

// RUN: clang --target=x86_64-linux-gnu -O1 -fPIC -S -emit-llvm %s -o %t.ll
// RUN: tdllc -relocation-model=pic -verify-machineinstrs %t.ll -o %t.s
// RUN: %run_x86_64 %t.s | FileCheck %s

// An argument keeps its alignment, wherever alloca has left the stack pointer.
// CHECK: 0 0 0 0
#include <alloca.h>
#include <stdint.h>
#include <stdio.h>

typedef struct Line {
  _Alignas(64) char bytes[64];
} Line;

__attribute__((noinline)) void show_misalignment(Line line, const char *room);
void show_misalignment(Line line, const char *room) {
  volatile uintptr_t address = (uintptr_t)&line;
  printf("%d ", (int)(address % 64) + (*room != line.bytes[63]));
}

int main(void) {
  static volatile size_t step = 16;
  Line line = {.bytes[63] = 7};
  for (int i = 0; i < 4; i++) {
    char *room = alloca(step);
    *room = 7;
    show_misalignment(line, room);
  }
  return 0;
}

; A name reaches the object file as it is, or is refused. It never becomes an instruction.

; RUN: for cpu in aarch64 x86_64 riscv64; do \
; RUN:   tdllc -mtriple=$cpu -relocation-model=pic %s -o %t.s && $cpu-linux-gnu-gcc -c %t.s -o %t.o && \
; RUN:   llvm-nm %t.o | FileCheck %s || exit 1; \
; RUN: done
; RUN: sed 's/a #b/a;int3/' %s | not tdllc -mtriple=x86_64 2>&1 | FileCheck --check-prefix=SEMICOLON %s
; RUN: sed 's/a #b/a\\22b/' %s | not tdllc -mtriple=aarch64 2>&1 | FileCheck --check-prefix=QUOTE %s
; RUN: sed 's/a #b/a\\0Ab/' %s | not tdllc -mtriple=aarch64 2>&1 | FileCheck --check-prefix=BREAK %s

; CHECK-DAG: U a #b
; CHECK-DAG: T 1st /* é //
; SEMICOLON: error: in function '1st /* é //': the name 'a;int3' holds ';'
; QUOTE: holds '"', which the assembler cannot read in an instruction
; BREAK: holds a line break

declare void @"a #b"()

define void @"1st /* é //"() {
  call void @"a #b"()
  ret void
}

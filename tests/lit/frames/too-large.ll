; RUN: not tdllc -mtriple=x86_64-linux-gnu %s -o - 2>&1 | FileCheck %s

declare void @g(ptr, ptr)

; CHECK: too-large.ll:[[#@LINE+1]]:1: error: in function 'f': the stack frame needs more than the 2147418112 bytes that X86 allows
define void @f() {
  %first = alloca [1500000000 x i8]
  %second = alloca [1500000000 x i8]
  call void @g(ptr %first, ptr %second)
  ret void
}

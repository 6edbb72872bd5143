; Two blocks on the stack trade places in a jump.
; RUN: tdllc -mtriple=x86_64 -relocation-model=pic -verify-machineinstrs %s -o %t.s
; RUN: %run_x86_64 %t.s | FileCheck %s
; RUN: tdllc -mtriple=aarch64 -relocation-model=pic -verify-machineinstrs %s -o %t.s
; RUN: %run_aarch64 %t.s | FileCheck %s
; CHECK: 6 3

@low = constant [3 x i64] [i64 1, i64 2, i64 3]
@high = constant [3 x i64] [i64 4, i64 5, i64 6]
@format = constant [9 x i8] c"%ld %ld\0A\00"

declare i32 @printf(ptr, ...)

define void @swap(i32 %left, ptr byval([3 x i64]) %a, ptr byval([3 x i64]) %b) {
  %done = icmp eq i32 %left, 0
  br i1 %done, label %print, label %again
again:
  %fewer = sub i32 %left, 1
  musttail call void @swap(i32 %fewer, ptr byval([3 x i64]) %b, ptr byval([3 x i64]) %a)
  ret void
print:
  %in_a = getelementptr i64, ptr %a, i64 2
  %in_b = getelementptr i64, ptr %b, i64 2
  %x = load i64, ptr %in_a
  %y = load i64, ptr %in_b
  call i32 (ptr, ...) @printf(ptr @format, i64 %x, i64 %y)
  ret void
}

define i32 @main() {
  call void @swap(i32 1000001, ptr byval([3 x i64]) @low, ptr byval([3 x i64]) @high)
  ret i32 0
}

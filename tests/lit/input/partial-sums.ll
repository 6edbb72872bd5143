; What clang makes of a dot product. Only the sum of the lanes is defined.
; RUN: tdllc -mtriple=aarch64 -relocation-model=pic -verify-machineinstrs %s -o %t.s
; RUN: %run_aarch64 %t.s | FileCheck %s
; CHECK: 21255
@terms = global <8 x i32> <i32 1, i32 2, i32 4, i32 8, i32 16, i32 32, i32 64, i32 128>
@format = constant [4 x i8] c"%d\0A\00"

declare i32 @printf(ptr, ...)

define i32 @main() {
  %terms = load volatile <8 x i32>, ptr @terms
  %sums = call <2 x i32> @llvm.vector.partial.reduce.add.v2i32.v8i32(<2 x i32> <i32 1000, i32 20000>, <8 x i32> %terms)
  %sum = call i32 @llvm.vector.reduce.add.v2i32(<2 x i32> %sums)
  call i32 (ptr, ...) @printf(ptr @format, i32 %sum)
  ret i32 0
}

; On AArch64, vectors of under 64 bits cross between our code and llc's in both directions.
; RUN: split-file %s %t
; DEFINE: %{flags} = -mtriple=aarch64-linux-gnu -relocation-model=pic
; RUN: tdllc %{flags} -verify-machineinstrs %t/callee.ll -o %t/callee.s
; RUN: tdllc %{flags} -verify-machineinstrs %t/caller.ll -o %t/caller.s
; RUN: llc %{flags} -filetype=obj %t/callee.ll -o %t/callee.o
; RUN: llc %{flags} -filetype=obj %t/caller.ll -o %t/caller.o
; RUN: %run_aarch64 %t/callee.s %t/caller.o | FileCheck %s
; RUN: %run_aarch64 %t/callee.o %t/caller.s | FileCheck %s
; CHECK: 44332211

;--- callee.ll
define <4 x i8> @add(<4 x i8> %bytes, <2 x i16> %halves) {
  %more = bitcast <2 x i16> %halves to <4 x i8>
  %sum = add <4 x i8> %bytes, %more
  ret <4 x i8> %sum
}

;--- caller.ll
@format = constant [4 x i8] c"%x\0A\00"
declare i32 @printf(ptr, ...)
declare <4 x i8> @add(<4 x i8>, <2 x i16>)

define i32 @main() {
  %sum = call <4 x i8> @add(<4 x i8> <i8 1, i8 2, i8 3, i8 4>, <2 x i16> <i16 8208, i16 16432>)
  %word = bitcast <4 x i8> %sum to i32
  call i32 (ptr, ...) @printf(ptr @format, i32 %word)
  ret i32 0
}

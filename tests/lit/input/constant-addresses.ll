; Constant getelementptrs over vectors, and with an index that only the linker knows.
; RUN: tdllc -mtriple=x86_64 -relocation-model=pic -verify-machineinstrs %s -o %t.s
; RUN: %run_x86_64 %t.s | FileCheck %s --match-full-lines
; CHECK: 4
; CHECK-NEXT: 20
; CHECK-NEXT: 20
; CHECK-NEXT: 4
; CHECK-NEXT: 12
@table = global [4 x { i8, i32 }] zeroinitializer
@spread = global <2 x ptr> getelementptr (i32, ptr @table, <2 x i64> <i64 1, i64 5>)
@format = constant [5 x i8] c"%ld\0A\00"

declare i32 @printf(ptr, ...)

define void @show(ptr %address) {
  %number = ptrtoint ptr %address to i64
  %offset = sub i64 %number, ptrtoint (ptr @table to i64)
  call i32 (ptr, ...) @printf(ptr @format, i64 %offset)
  ret void
}

define void @show_both(<2 x ptr> %addresses) {
  %first = extractelement <2 x ptr> %addresses, i32 0
  %second = extractelement <2 x ptr> %addresses, i32 1
  call void @show(ptr %first)
  call void @show(ptr %second)
  ret void
}

define i32 @main() {
  %loaded = load <2 x ptr>, ptr @spread
  call void @show_both(<2 x ptr> %loaded)
  call void @show_both(<2 x ptr> getelementptr ({ i8, i32 }, <2 x ptr> <ptr @table, ptr getelementptr (i8, ptr @table, i64 8)>, <2 x i32> <i32 2, i32 -1>, i32 1))
  call void @show(ptr getelementptr (i32, ptr @table, i64 sub (i64 ptrtoint (ptr getelementptr (i8, ptr @table, i64 3) to i64), i64 ptrtoint (ptr @table to i64))))
  ret i32 0
}

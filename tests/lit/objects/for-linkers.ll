; What only a shared library or `ld -r` would show to be wrong.
; RUN: tdllc -mtriple=aarch64 -relocation-model=pic -filetype=obj %s -o %t.o
; RUN: llvm-readelf -S -s %t.o | FileCheck %s

; GNU ld cannot join an associated section with the plain ones of its name.
; CHECK: .data.about_f PROGBITS {{.*}} WAL
@about_f = global i32 1, !associated !0
@plain = global i32 2

; CHECK: FUNC GLOBAL {{.*}} other_name
@other_name = alias ptr, ptr @f
define void @f() { ret void }
!0 = !{ptr @f}

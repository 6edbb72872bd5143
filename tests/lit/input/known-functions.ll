; RUN: tdllc -mtriple=aarch64 -verify-machineinstrs %s -o - | FileCheck %s

; CHECK-LABEL: root:
; CHECK: fsqrt
; CHECK: ret
; CHECK: bl sqrt
define double @root(double %x) {
  %root = call double @sqrt(double %x)
  ret double %root
}

; CHECK-LABEL: own_root:
; CHECK-NOT: fsqrt
; CHECK:     bl sqrt
define double @own_root(double %x) {
  %root = call double @sqrt(double %x) nobuiltin
  ret double %root
}

; CHECK-LABEL: differ:
; CHECK-NOT: bcmp
; CHECK:     ret
define i32 @differ(ptr %a, ptr %b) {
  %differ = call i32 @bcmp(ptr %a, ptr %b, i64 12)
  ret i32 %differ
}

declare double @sqrt(double)
declare i32 @bcmp(ptr, ptr, i64)

; RUN: tdllc -mtriple=aarch64 -verify-machineinstrs %s -o - | FileCheck %s

; The comparison and the sum, in another block, share the load's own extension.
; CHECK-LABEL: shared:
; CHECK:     ldrb
; CHECK-NOT: {{ubfm|uxtb|and}}
; CHECK:     .cfi_endproc
define i32 @shared(ptr %p, i32 %a) {
  %byte = load i8, ptr %p
  store i8 0, ptr %p
  %large = icmp ugt i8 %byte, 9
  br i1 %large, label %yes, label %no
yes:
  %wide = zext i8 %byte to i32
  %product = mul i32 %wide, %a
  ret i32 %product
no:
  ret i32 0
}

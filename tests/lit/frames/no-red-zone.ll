; Under -mno-red-zone nothing lies below the stack pointer, where an interrupt would overwrite it.
; RUN: tdllc -mtriple=x86_64-linux-gnu -verify-machineinstrs %s -o - | FileCheck %s
; RUN: tdllc -mtriple=x86_64-linux-gnu -stop-after=regalloc %s -o %t.mir
; RUN: tdllc -mtriple=x86_64-linux-gnu -start-after=regalloc %t.mir -o - | FileCheck %s

; CHECK-LABEL: on_the_function:
; CHECK:      .cfi_def_cfa_offset 16
; CHECK-NEXT: movq %rdi, (%rsp)
define void @on_the_function(i64 %n) noredzone {
  %object = alloca i64
  store volatile i64 %n, ptr %object
  ret void
}

; CHECK-LABEL: in_a_group:
; CHECK:      .cfi_def_cfa_offset 16
; CHECK-NEXT: movq %rdi, (%rsp)
define void @in_a_group(i64 %n) #0 {
  %object = alloca i64
  store volatile i64 %n, ptr %object
  ret void
}

attributes #0 = { noredzone nounwind }

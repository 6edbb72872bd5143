; RUN: tdllc -mtriple=x86_64-linux-gnu -verify-machineinstrs -stop-after=irtranslator %s -o - | FileCheck %s

declare i8 @plain(i32)
declare zeroext i8 @extends(i32)
declare void @many([7 x i64])
declare void @copies(ptr byval(i64))

; CHECK-LABEL: name: jumps
; CHECK: G_TAIL_CALL
define i8 @jumps(i32 %a) {
  %r = tail call zeroext i8 @extends(i32 %a)
  ret i8 %r
}

; CHECK-LABEL: name: must_extend
; CHECK: G_CALL
; CHECK: G_ZEXT
define zeroext i8 @must_extend(i32 %a) {
  %r = tail call i8 @plain(i32 %a)
  ret i8 %r
}

; CHECK-LABEL: name: stack_arguments
; CHECK: CALL_FRAME_SETUP 16
; CHECK: G_CALL
define void @stack_arguments() {
  tail call void @many([7 x i64] zeroinitializer)
  ret void
}

; CHECK-LABEL: name: byval
; CHECK: G_CALL
define void @byval(ptr %p) {
  tail call void @copies(ptr byval(i64) %p)
  ret void
}

; The callee would not hand the pointer back.
; CHECK-LABEL: name: owes_its_sret
; CHECK: G_CALL
; CHECK: G_RETURN implicit $rax
define void @owes_its_sret(ptr sret(i64) %result) {
  tail call i8 @plain(i32 0)
  ret void
}

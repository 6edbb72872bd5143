; RUN: tdllc -mtriple=x86_64 -stop-after=legalizer -verify-machineinstrs %s -o - | FileCheck %s

; The second piece goes over a byte of the first.
; CHECK-LABEL: name: seven_bytes
; CHECK:     (s32) = G_LOAD
; CHECK:     G_CONSTANT i64 3
; CHECK:     (s32) = G_LOAD
; CHECK-NOT: G_LOAD
; CHECK:     G_RETURN
define void @seven_bytes(ptr %to, ptr %from) {
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %from, i64 7, i1 false)
  ret void
}

; CHECK-LABEL: name: seven_volatile_bytes
; CHECK: (s32) = G_LOAD
; CHECK: (s16) = G_LOAD
; CHECK: (s8) = G_LOAD
define void @seven_volatile_bytes(ptr %to, ptr %from) {
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %from, i64 7, i1 true)
  ret void
}

; CHECK-LABEL: name: overlapping
; CHECK-NOT:     G_STORE
; CHECK-COUNT-2: G_LOAD
; CHECK-COUNT-2: G_STORE
define void @overlapping(ptr %to, ptr %from) {
  call void @llvm.memmove.p0.p0.i64(ptr %to, ptr %from, i64 32, i1 false)
  ret void
}

; CHECK-LABEL: name: unknown_size
; CHECK: G_EXTERNAL_SYMBOL &memset
define void @unknown_size(ptr %to, i32 %size) {
  call void @llvm.memset.p0.i32(ptr align 4 %to, i8 1, i32 %size, i1 false)
  ret void
}

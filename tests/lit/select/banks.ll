; A value that could be in either bank goes where its uses want it.
; RUN: tdllc -mtriple=aarch64-linux-gnu -verify-machineinstrs -stop-after=regbankselect %s -o - \
; RUN:   | FileCheck %s

; CHECK-LABEL: name: by_use
; CHECK: :fpr(s64) = G_LOAD
; CHECK: :gpr(s64) = G_LOAD
define double @by_use(ptr %p, ptr %q) {
  %a = load i64, ptr %p
  %b = load double, ptr %q
  %as_float = bitcast i64 %a to double
  %as_integer = bitcast double %b to i64
  %converted = sitofp i64 %as_integer to double
  %sum = fadd double %as_float, %converted
  ret double %sum
}

; The wish of the last use reaches the loads through a select and a phi.
; CHECK-LABEL: name: web
; CHECK-NOT: :gpr(s32) = G_{{LOAD|PHI|SELECT}}
; CHECK: :fpr(s32) = G_SELECT
; CHECK-NOT: :gpr(s32) = G_{{LOAD|PHI|SELECT}}
; CHECK: G_FSQRT
define float @web(ptr %p, ptr %q, i1 %c, i1 %d) {
entry:
  %a = load float, ptr %p
  br i1 %c, label %again, label %join
again:
  %b = load volatile float, ptr %q
  br label %join
join:
  %either = phi float [ %a, %entry ], [ %b, %again ]
  %chosen = select i1 %d, float %either, float %a
  %root = call float @llvm.sqrt.f32(float %chosen)
  ret float %root
}

; RUN: tdllc -mtriple=amdgcn-amd-amdhsa -verify-machineinstrs %s -o - | FileCheck %s

; CHECK-LABEL: two_scalars:
; CHECK: v_mov_b32_e32 [[SECOND:v[0-9]+]], s17
; CHECK-NEXT: v_add_f32 v0, s16, [[SECOND]]
define float @two_scalars(float inreg %a, float inreg %b) {
  %r = fadd float %a, %b
  ret float %r
}

; CHECK-LABEL: one_scalar_twice:
; CHECK: v_mul_f32 v0, s16, s16
define float @one_scalar_twice(float inreg %a) {
  %r = fmul float %a, %a
  ret float %r
}

; CHECK-LABEL: inline_constant_is_free:
; CHECK: v_mul_f32 v0, s16, 4.0
define float @inline_constant_is_free(float inreg %a) {
  %r = fmul float %a, 4.0
  ret float %r
}

; CHECK-LABEL: mask_takes_the_bus:
; CHECK: v_cndmask_b32 v0, v{{[0-9]+}}, v{{[0-9]+}},
define i32 @mask_takes_the_bus(i32 %a, i32 inreg %b) {
  %zero = icmp eq i32 %a, 0
  %r = select i1 %zero, i32 %b, i32 %a
  ret i32 %r
}

; CHECK-LABEL: one_literal:
; CHECK: s_cselect_b32 s{{[0-9]+}}, 1000, s{{[0-9]+}}
define i32 @one_literal(i1 inreg %a) {
  %r = select i1 %a, i32 1000, i32 2000
  ret i32 %r
}

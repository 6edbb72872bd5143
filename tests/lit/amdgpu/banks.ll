; RUN: tdllc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -verify-machineinstrs %s -o - | FileCheck %s

; CHECK-LABEL: mixed:
; CHECK: s_mul_i32 [[PRODUCT:s[0-9]+]], s16, s17
; CHECK-NEXT: v_add_u32 v0, [[PRODUCT]], v0
define i32 @mixed(i32 inreg %a, i32 inreg %b, i32 %c) {
  %uniform = mul i32 %a, %b
  %r = add i32 %uniform, %c
  ret i32 %r
}

; CHECK-LABEL: lane_mask:
; CHECK: v_cmp_lt_i32 [[MASK:vcc|s\[[0-9:]+\]]], v0, v1
; CHECK-NEXT: v_cndmask_b32 v0, 7, v2, [[MASK]]
define i32 @lane_mask(i32 %a, i32 %b, i32 %c) {
  %less = icmp slt i32 %a, %b
  %r = select i1 %less, i32 %c, i32 7
  ret i32 %r
}

; The sum starts uniform, and turns divergent only around the loop.
; CHECK-LABEL: through_a_phi:
; CHECK-DAG: v_mul_lo_u32
; CHECK-DAG: s_add_u32
; CHECK: s_cbranch_scc
define i32 @through_a_phi(i32 inreg %count, i32 %step) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 3, %entry ], [ %more, %loop ]
  %square = mul i32 %sum, %sum
  %more = add i32 %square, %step
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %count
  br i1 %again, label %loop, label %done
done:
  ret i32 %more
}

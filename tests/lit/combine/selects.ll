; RUN: tdllc -mtriple=x86_64-linux-gnu -verify-machineinstrs %s -o - | FileCheck %s

; CHECK-LABEL: blends_floats:
; CHECK-NOT: j
; CHECK:     cmpltss %xmm0, %xmm1
; CHECK-DAG: andps %xmm1, %xmm2
; CHECK-DAG: andnps %xmm3, %xmm1
define float @blends_floats(float %a, float %b, float %yes, float %no) {
  %is_above = fcmp ogt float %a, %b
  %result = select i1 %is_above, float %yes, float %no
  ret float %result
}

; CHECK-LABEL: selects_on_each_comparison:
; CHECK-NOT:  set
; CHECK:      cmpl $7, %esi
; CHECK-NEXT: cmovel %edx, %ecx
; CHECK-NEXT: cmpl $3, %edi
; CHECK-NEXT: cmovel %edx, %ecx
define i32 @selects_on_each_comparison(i32 %a, i32 %b, i32 %yes, i32 %no) {
  %first = icmp eq i32 %a, 3
  %second = icmp eq i32 %b, 7
  %either = or i1 %first, %second
  %result = select i1 %either, i32 %yes, i32 %no
  ret i32 %result
}

; Vectors stay in registers, and MIR text holds their orders of lanes and their constants.
; RUN: tdllc -mtriple=x86_64 -stop-after=legalizer -verify-machineinstrs %s -o %t.mir
; RUN: FileCheck --check-prefix=MIR %s < %t.mir
; RUN: tdllc -mtriple=x86_64 -start-after=legalizer -verify-machineinstrs %t.mir -o - | FileCheck %s
; RUN: tdllc -mtriple=x86_64 -verify-machineinstrs %s -o - | FileCheck %s

; MIR-LABEL: name: reversed
; MIR:       value: '<2 x s64> <8589934593, 17179869187>'
; MIR:       G_PERMUTE_LANES {{.*}}, lanes(choose_four, 27)
; CHECK-LABEL: reversed:
; CHECK:       pshufd $27, %xmm0, %xmm0
; CHECK-NEXT:  paddd .LCPI{{.*}}, %xmm0
; CHECK-NEXT:  retq
define <4 x i32> @reversed(<4 x i32> %a) {
  %back = shufflevector <4 x i32> %a, <4 x i32> poison, <4 x i32> <i32 3, i32 2, i32 1, i32 0>
  %sum = add <4 x i32> %back, <i32 1, i32 2, i32 3, i32 4>
  ret <4 x i32> %sum
}

; CHECK-LABEL:   split:
; CHECK-COUNT-2: paddw
; CHECK-NOT:     paddw
; CHECK:         retq
define <16 x i16> @split(<16 x i16> %a, <16 x i16> %b) {
  %sum = add <16 x i16> %a, %b
  ret <16 x i16> %sum
}

; The spare lanes are neither read nor written.
; CHECK-LABEL: widened:
; CHECK:       movss (%rdi), %xmm
; CHECK:       paddb
; CHECK:       movss %xmm{{.*}}, (%rdi)
define void @widened(ptr %p) {
  %bytes = load <4 x i8>, ptr %p
  %sum = add <4 x i8> %bytes, %bytes
  store <4 x i8> %sum, ptr %p
  ret void
}

; CHECK-LABEL: frozen:
; CHECK:       pxor
define <4 x i32> @frozen(i32 %a) {
  %one = insertelement <4 x i32> poison, i32 %a, i32 0
  %all = freeze <4 x i32> %one
  ret <4 x i32> %all
}

; CHECK-LABEL: zeros:
; CHECK:       pxor %xmm0, %xmm0
; CHECK-NEXT:  retq
define <4 x i32> @zeros() {
  ret <4 x i32> zeroinitializer
}

; CHECK-LABEL: average:
; CHECK:       pavgb %xmm1, %xmm0
; CHECK-NEXT:  retq
define <16 x i8> @average(<16 x i8> %a, <16 x i8> %b) {
  %wide_a = zext <16 x i8> %a to <16 x i32>
  %wide_b = zext <16 x i8> %b to <16 x i32>
  %more = add <16 x i32> %wide_a, splat (i32 1)
  %sum = add <16 x i32> %more, %wide_b
  %half = lshr <16 x i32> %sum, splat (i32 1)
  %narrow = trunc <16 x i32> %half to <16 x i8>
  ret <16 x i8> %narrow
}

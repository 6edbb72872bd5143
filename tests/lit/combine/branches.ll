; RUN: tdllc -mtriple=aarch64 -stop-after=combine -verify-machineinstrs %s -o - | FileCheck %s

; The translator has split this one. Each comparison gets a branch, and the phi an input from the new block.
; CHECK-LABEL: name: both
; CHECK:      [[FIRST:%[0-9]+]]:_(s1) = G_ICMP intpred(sgt)
; CHECK-NOT:  G_ICMP
; CHECK:      G_BRCOND [[FIRST]], %bb.[[SECOND_BLOCK:[0-9]+]]
; CHECK:      bb.[[SECOND_BLOCK]]:
; CHECK:      [[SECOND:%[0-9]+]]:_(s1) = G_ICMP intpred(ult)
; CHECK-NEXT: G_BRCOND [[SECOND]]
; CHECK:      G_PHI {{.*}}%bb.[[SECOND_BLOCK]]
define i32 @both(i32 %a, i32 %b) {
entry:
  %positive = icmp sgt i32 %a, 0
  %small = icmp ult i32 %b, 7
  %test = select i1 %positive, i1 %small, i1 false
  br i1 %test, label %yes, label %done
yes:
  br label %done
done:
  %result = phi i32 [%a, %entry], [%b, %yes]
  ret i32 %result
}

; CHECK-LABEL: name: inverted
; CHECK-NOT:  G_XOR
; CHECK:      G_BRCOND {{%[0-9]+}}, %bb.2
; CHECK-NEXT: G_BR %bb.1
define i32 @inverted(i1 %flag) {
  %not = xor i1 %flag, true
  br i1 %not, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 2
}

; CHECK-LABEL: name: decided
; CHECK-NOT: {{G_BRCOND|i32 1}}
; CHECK:     G_CONSTANT i32 2
; CHECK-NOT: i32 1
define i32 @decided(i32 %a) {
  %never = icmp ult i32 %a, 0
  br i1 %never, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 2
}

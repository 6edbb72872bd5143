; RUN: tdllc -mtriple=aarch64 -O0 -stop-after=legalizer -verify-machineinstrs %s -o - \
; RUN:   | FileCheck --implicit-check-not=s7 --implicit-check-not=s24 --implicit-check-not=s256 %s

; The high bits of a sum do not matter, so nothing is extended.
; CHECK-LABEL: name: narrow_sum
; CHECK:      [[A:%[0-9]+]]:_(s32) = COPY $w0
; CHECK:      [[B:%[0-9]+]]:_(s32) = COPY $w1
; CHECK-NEXT: [[SUM:%[0-9]+]]:_(s32) = G_ADD [[A]], [[B]]
; CHECK-NEXT: $w0 = COPY [[SUM]]
define i7 @narrow_sum(i7 %a, i7 %b) {
  %sum = add i7 %a, %b
  ret i7 %sum
}

; CHECK-LABEL: name: narrow_quotient
; CHECK:      [[MASK:%[0-9]+]]:_(s32) = G_CONSTANT i32 127
; CHECK-NEXT: [[A:%[0-9]+]]:_(s32) = G_AND {{%[0-9]+}}, [[MASK]]
; CHECK-NEXT: [[B:%[0-9]+]]:_(s32) = G_AND {{%[0-9]+}}, [[MASK]]
; CHECK-NEXT: G_UDIV [[A]], [[B]]
define i7 @narrow_quotient(i7 %a, i7 %b) {
  %quotient = udiv i7 %a, %b
  ret i7 %quotient
}

; The lowering for any amount folds to one shift.
; CHECK-LABEL: name: far_shift
; CHECK-NOT: G_SELECT
; CHECK:     [[SIX:%[0-9]+]]:_(s64) = G_CONSTANT i64 6
; CHECK:     [[HIGH:%[0-9]+]]:_(s64) = G_SHL {{%[0-9]+}}, [[SIX]]
; CHECK-NOT: G_SELECT
; CHECK:     $x1 = COPY [[HIGH]]
define i128 @far_shift(i128 %a) {
  %shifted = shl i128 %a, 70
  ret i128 %shifted
}

; CHECK-LABEL: name: three_bytes
; CHECK:     (s16) = G_LOAD
; CHECK:     (s8) = G_LOAD
; CHECK-NOT: G_LOAD
; CHECK:     G_RETURN
define i24 @three_bytes(ptr %p) {
  %value = load i24, ptr %p
  ret i24 %value
}

; CHECK-LABEL: name: wide_phi
; CHECK-COUNT-4: (s64) = G_PHI
; CHECK-NOT:     G_PHI
; CHECK:         G_RETURN
define void @wide_phi(ptr %p, i1 %again) {
entry:
  br label %loop
loop:
  %count = phi i256 [0, %entry], [%next, %loop]
  %next = add i256 %count, 1
  br i1 %again, label %loop, label %done
done:
  store i256 %next, ptr %p
  ret void
}

; A float of 128 bits stays whole.
; CHECK-LABEL: name: quad
; CHECK:      [[X:%[0-9]+]]:_(s128) = G_LOAD
; CHECK:      G_EXTERNAL_SYMBOL &__multf3
; CHECK:      $q0 = COPY [[X]]
; CHECK:      [[PRODUCT:%[0-9]+]]:_(s128) = COPY $q0
; CHECK-NEXT: G_STORE [[PRODUCT]]
define void @quad(ptr %p) {
  %x = load fp128, ptr %p
  %product = fmul fp128 %x, %x
  store fp128 %product, ptr %p
  ret void
}

; An integer of that size does not.
; CHECK-LABEL: name: wide_increment
; CHECK-NOT:     s128
; CHECK-COUNT-2: (s64) = G_LOAD
; CHECK-NOT:     s128
; CHECK:         G_RETURN
define void @wide_increment(ptr %p) {
  %x = load i128, ptr %p
  %next = add i128 %x, 1
  store i128 %next, ptr %p
  ret void
}

; A pattern takes a funnel shift only by a constant.
; CHECK-LABEL: name: funnels
; CHECK:     G_FSHR
; CHECK-NOT: G_FSHR
; CHECK:     G_RETURN
define i32 @funnels(i32 %a, i32 %b) {
  %first = call i32 @llvm.fshr.i32(i32 %a, i32 %b, i32 5)
  %second = call i32 @llvm.fshr.i32(i32 %first, i32 %a, i32 %b)
  ret i32 %second
}

; CHECK-LABEL: name: lanes
; CHECK-NOT:     x s32>
; CHECK-COUNT-3: (s32) = G_MUL
; CHECK-NOT:     x s32>
; CHECK:         G_RETURN
define void @lanes(ptr %p) "target-features"="-neon" {
  %vector = load <3 x i32>, ptr %p
  %squares = mul <3 x i32> %vector, %vector
  store <3 x i32> %squares, ptr %p
  ret void
}

; CHECK-LABEL: name: quad_phi
; CHECK:     (s128) = G_PHI
; CHECK-NOT: {{G_PHI|G_MERGE|G_EXTRACT}}
; CHECK:     G_RETURN
define fp128 @quad_phi(fp128 %x, i1 %again) {
entry:
  br label %loop
loop:
  %power = phi fp128 [%x, %entry], [%next, %loop]
  %next = fmul fp128 %power, %x
  br i1 %again, label %loop, label %done
done:
  ret fp128 %next
}

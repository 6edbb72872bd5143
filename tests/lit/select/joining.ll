; Two roots become one instruction only where nothing can tell the difference.
; RUN: tdllc -mtriple=aarch64-linux-gnu -verify-machineinstrs %s -o - | FileCheck %s
; RUN: tdllc -mtriple=x86_64-linux-gnu -verify-machineinstrs %s -o - | FileCheck --check-prefix=X86 %s
; RUN: tdllc -mtriple=aarch64-linux-gnu -why-not=LDPXi %s -o %t.s 2>&1 | FileCheck --check-prefix=WHY %s
; RUN: tdllc -mtriple=aarch64-linux-gnu -trace-isel=downwards %s -o %t.s 2>&1 \
; RUN:   | FileCheck --check-prefix=TRACE %s

declare void @effect()

; CHECK-LABEL: downwards:
; CHECK: ldp [[LOW:x[0-9]+]], [[HIGH:x[0-9]+]], [x0]
; CHECK-NEXT: sub x0, [[LOW]], [[HIGH]]
; TRACE: = G_LOAD %0
; TRACE-NEXT: with {{.*}} = G_LOAD
; TRACE-NEXT: pattern {{.*}} with LDPXi
define i64 @downwards(ptr %p) {
  %q = getelementptr i8, ptr %p, i64 8
  %high = load i64, ptr %q
  %low = load i64, ptr %p
  %r = sub i64 %low, %high
  ret i64 %r
}

; CHECK-LABEL: store_between:
; CHECK-NOT: ldp
; WHY-LABEL: in store_between:
; WHY: not {{.*}}LDPXi {{.*}}: the roots cannot move to one place
define i64 @store_between(ptr %p, ptr %unknown) {
  %low = load i64, ptr %p
  store i8 1, ptr %unknown
  %q = getelementptr i8, ptr %p, i64 8
  %high = load i64, ptr %q
  %r = sub i64 %low, %high
  ret i64 %r
}

; The store overlaps the second load, so the first goes down.
; CHECK-LABEL: store_beside:
; CHECK: strb
; CHECK-NEXT: ldp
define i64 @store_beside(ptr %p) {
  %low = load i64, ptr %p
  %q = getelementptr i8, ptr %p, i64 8
  store i8 0, ptr %q
  %high = load i64, ptr %q
  %r = sub i64 %low, %high
  ret i64 %r
}

; CHECK-LABEL: store_across:
; CHECK-NOT: ldp
define i64 @store_across(ptr %p) {
  %low = load i64, ptr %p
  %middle = getelementptr i8, ptr %p, i64 7
  store i16 0, ptr %middle, align 1
  %q = getelementptr i8, ptr %p, i64 8
  %high = load i64, ptr %q
  %r = sub i64 %low, %high
  ret i64 %r
}

; CHECK-LABEL: load_between:
; CHECK-NOT: stp
define i64 @load_between(ptr %p, ptr %unknown, i64 %a) {
  store i64 %a, ptr %p
  %r = load i64, ptr %unknown
  %q = getelementptr i8, ptr %p, i64 8
  store i64 %a, ptr %q
  ret i64 %r
}

; CHECK-LABEL: call_between:
; CHECK-NOT: stp d
define void @call_between(ptr %p, double %a) {
  store double %a, ptr %p
  call void @effect()
  %q = getelementptr i8, ptr %p, i64 8
  store double %a, ptr %q
  ret void
}

; CHECK-LABEL: volatile:
; CHECK-NOT: ldp
; WHY-LABEL: in volatile:
; WHY: not {{.*}}LDPXi {{.*}}: an access is volatile or atomic
define i64 @volatile(ptr %p) {
  %low = load volatile i64, ptr %p
  %q = getelementptr i8, ptr %p, i64 8
  %high = load i64, ptr %q
  %r = sub i64 %low, %high
  ret i64 %r
}

; CHECK-LABEL: atomic:
; CHECK-NOT: ldp
define i64 @atomic(ptr %p) {
  %low = load i64, ptr %p
  %q = getelementptr i8, ptr %p, i64 8
  %high = load atomic i64, ptr %q monotonic, align 8
  %r = sub i64 %low, %high
  ret i64 %r
}

; CHECK-LABEL: fence_between:
; CHECK-NOT: ldp
define i64 @fence_between(ptr %p) {
  %low = load i64, ptr %p
  fence acquire
  %q = getelementptr i8, ptr %p, i64 8
  %high = load i64, ptr %q
  %r = sub i64 %low, %high
  ret i64 %r
}

; CHECK-LABEL: signed_words:
; CHECK: ldpsw {{x[0-9]+}}, {{x[0-9]+}}, [x0, #-4]
define i64 @signed_words(ptr %p) {
  %q = getelementptr i8, ptr %p, i64 -4
  %low = load i32, ptr %q
  %wide_low = sext i32 %low to i64
  %high = load i32, ptr %p
  %wide_high = sext i32 %high to i64
  %r = xor i64 %wide_low, %wide_high
  ret i64 %r
}

; CHECK-LABEL: copy_string:
; CHECK: ldrb [[BYTE:w[0-9]+]], [x1], #1
; CHECK-NEXT: strb [[BYTE]], [x0, #1]!
; CHECK-NOT: mov
; CHECK: ret
define void @copy_string(ptr %to, ptr %from) {
entry:
  br label %loop
loop:
  %d = phi ptr [ %to, %entry ], [ %d1, %loop ]
  %s = phi ptr [ %from, %entry ], [ %s1, %loop ]
  %s1 = getelementptr i8, ptr %s, i64 1
  %c = load i8, ptr %s
  %d1 = getelementptr i8, ptr %d, i64 1
  store i8 %c, ptr %d1
  %done = icmp eq i8 %c, 0
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; CHECK-LABEL: stores_next:
; CHECK: add [[NEXT:x[0-9]+]], x0, #8
; CHECK-NEXT: str [[NEXT]], [x0]{{$}}
define ptr @stores_next(ptr %p) {
  %next = getelementptr i8, ptr %p, i64 8
  store ptr %next, ptr %p
  ret ptr %next
}

; CHECK-LABEL: stores_base:
; CHECK-NOT: str [[BASE:x[0-9]+]], [[[BASE]]], #8
; CHECK: ret
define ptr @stores_base(ptr %p) {
  store ptr %p, ptr %p
  %next = getelementptr i8, ptr %p, i64 8
  ret ptr %next
}

; The first division has trapped already where the second would.
; X86-LABEL: divides_once:
; X86: divl
; X86-NOT: div
; X86: retq
define i32 @divides_once(i32 %a, i32 %b, ptr %p) {
  %rest = urem i32 %a, %b
  store i32 %rest, ptr %p
  call void @effect()
  %quotient = udiv i32 %a, %b
  ret i32 %quotient
}

; X86-LABEL: two_signs:
; X86: idivl
; X86: {{[^i]}}divl
define i32 @two_signs(i32 %a, i32 %b) {
  %quotient = sdiv i32 %a, %b
  %rest = urem i32 %a, %b
  %r = xor i32 %quotient, %rest
  ret i32 %r
}

; X86-LABEL: multiplies_once:
; X86: imulq
; X86-NOT: mul
; X86: retq
define i128 @multiplies_once(i64 %a, i64 %b) {
  %wide_a = sext i64 %a to i128
  %wide_b = sext i64 %b to i128
  %product = mul i128 %wide_a, %wide_b
  ret i128 %product
}

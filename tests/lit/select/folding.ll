; A load is folded into its user only where nothing can tell the difference.
; RUN: tdllc -mtriple=x86_64-linux-gnu -verify-machineinstrs -stop-after=instruction-select %s -o - \
; RUN:   | FileCheck %s

declare void @effect()

; CHECK-LABEL: name: adjacent
; CHECK-NOT: MOV32rm
; CHECK: ADD32rm {{.*}} implicit-def dead $eflags
define i32 @adjacent(ptr %p, i32 %a) {
  %v = load i32, ptr %p
  %r = add i32 %v, %a
  ret i32 %r
}

; CHECK-LABEL: name: past_store
; CHECK: MOV32rm
; CHECK: MOV32mi
; CHECK: ADD32rr
define i32 @past_store(ptr %p, ptr %q, i32 %a) {
  %v = load i32, ptr %p
  store i32 1, ptr %q
  %r = add i32 %a, %v
  ret i32 %r
}

; CHECK-LABEL: name: past_call
; CHECK: MOV32rm
; CHECK: CALL64
; CHECK: ADD32rr
define i32 @past_call(ptr %p, i32 %a) {
  %v = load i32, ptr %p
  call void @effect()
  %r = add i32 %a, %v
  ret i32 %r
}

; CHECK-LABEL: name: volatile_order
; CHECK: MOV32rm {{.*}}volatile
; CHECK-NEXT: MOV32rm {{.*}}volatile
; CHECK-NOT: rm
define i32 @volatile_order(ptr %p, ptr %q, i32 %a) {
  %first = load volatile i32, ptr %p
  %second = load volatile i32, ptr %q
  %r = add i32 %a, %first
  ret i32 %r
}

; A volatile load that is folded happens once, and stays volatile.
; CHECK-LABEL: name: volatile_once
; CHECK-NOT: MOV32rm
; CHECK: ADD32rm {{.*}}volatile
define i32 @volatile_once(ptr %p, i32 %a) {
  %v = load volatile i32, ptr %p
  %r = add i32 %a, %v
  ret i32 %r
}

; The comparison is repeated for each user, and its load is not.
; CHECK-LABEL: name: repeated_compare
; CHECK: MOV32rm
; CHECK-NOT: CMP32m
; CHECK: CMP32ri {{.*}} implicit-def $eflags
; CHECK-NEXT: CMOV32rr
; CHECK: CMP32ri
; CHECK-NEXT: CMOV32rr
define i32 @repeated_compare(ptr %p, i32 %a, i32 %b, i32 %c) {
  %v = load i32, ptr %p
  %small = icmp slt i32 %v, 7
  %x = select i1 %small, i32 %a, i32 %b
  %y = select i1 %small, i32 %c, i32 %x
  %r = mul i32 %x, %y
  ret i32 %r
}

; CHECK-LABEL: name: other_block
; CHECK: MOV32rm
; CHECK: bb.1
; CHECK: ADD32rr
define i32 @other_block(ptr %p, i32 %a, i1 %c) {
  %v = load i32, ptr %p
  br i1 %c, label %use, label %other
use:
  %r = add i32 %a, %v
  ret i32 %r
other:
  ret i32 0
}

; CHECK-LABEL: name: in_place
; CHECK-NOT: MOV32
; CHECK: ADD32mr {{%[0-9]+}}, 4, {{%[0-9]+}}, 8
define void @in_place(ptr %base, i64 %i, i32 %a) {
  %row = getelementptr i32, ptr %base, i64 %i
  %p = getelementptr i8, ptr %row, i64 8
  %v = load i32, ptr %p
  %r = add i32 %v, %a
  store i32 %r, ptr %p
  ret void
}

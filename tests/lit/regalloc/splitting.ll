; RUN: tdllc -mtriple=x86_64-linux-gnu -verify-machineinstrs %s -o - | FileCheck %s
; RUN: tdllc -mtriple=aarch64-linux-gnu -verify-machineinstrs %s -o - | FileCheck %s --check-prefix=A64

declare void @g()
declare void @rare() cold

; The factor is in memory across the call, and is loaded once, before the loop.
; CHECK-LABEL: loads_before_the_loop:
; CHECK:      movsd %xmm0, [[SLOT:[0-9]*\(%rsp\)]]
; CHECK:      callq g
; CHECK:      movsd [[SLOT]], %xmm
; CHECK:      [[LOOP:.LBB[0-9_]+]]:
; CHECK-NOT:  %rsp
; CHECK:      jne [[LOOP]]
define void @loads_before_the_loop(double %factor, ptr %cell, i64 %count) {
entry:
  call void @g()
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %old = load volatile double, ptr %cell
  %new = fmul double %old, %factor
  store volatile double %new, ptr %cell
  %next = add i64 %i, 1
  %again = icmp ne i64 %next, %count
  br i1 %again, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: spills_only_around_the_rare_call:
; CHECK:      [[LOOP:.LBB[0-9_]+]]:
; CHECK-NOT:  (%rsp)
; CHECK:      retq
; CHECK:      movsd %xmm0, [[SLOT:[0-9]*\(%rsp\)]]
; CHECK-NEXT: callq rare
; CHECK-NEXT: movsd [[SLOT]], %xmm0
define double @spills_only_around_the_rare_call(double %start, ptr %cell) {
entry:
  br label %loop
loop:
  %value = phi double [ %start, %entry ], [ %square, %latch ]
  %square = fmul double %value, %value
  %state = load volatile i32, ptr %cell
  %is_odd = icmp eq i32 %state, 7
  br i1 %is_odd, label %report, label %latch
report:
  call void @rare()
  br label %latch
latch:
  %more = load volatile i32, ptr %cell
  %again = icmp ne i32 %more, 0
  br i1 %again, label %loop, label %done
done:
  ret double %square
}

; A call keeps D8 but not Q8.
; A64-LABEL: keeps_a_quad_in_memory:
; A64:      str q0, [sp
; A64-NEXT: bl g
; A64-NEXT: ldr q0, [sp
define fp128 @keeps_a_quad_in_memory(fp128 %quad) {
  call void @g()
  ret fp128 %quad
}

; A64-LABEL: keeps_a_double_in_a_register:
; A64:      fmov d8, d0
; A64-NEXT: bl g
; A64-NEXT: fmov d0, d8
define double @keeps_a_double_in_a_register(double %value) {
  call void @g()
  ret double %value
}

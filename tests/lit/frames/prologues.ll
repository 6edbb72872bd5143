; RUN: tdllc -mtriple=x86_64-linux-gnu -verify-machineinstrs %s -o - | FileCheck %s
; RUN: tdllc -mtriple=aarch64-linux-gnu -verify-machineinstrs %s -o - | FileCheck %s --check-prefix=A64

declare i64 @g(ptr)

; CHECK-LABEL: returns_early:
; CHECK-NOT:  pushq
; CHECK:      je [[EARLY:.LBB[0-9_]+]]
; CHECK:      pushq %rbx
; CHECK-NEXT: .cfi_def_cfa_offset 16
; CHECK-NEXT: .cfi_offset 3, -16
; CHECK:      callq g
; CHECK:      popq %rbx
; CHECK:      [[EARLY]]:
; CHECK-NOT:  popq
; CHECK:      retq
define i64 @returns_early(ptr %p, i64 %n) {
entry:
  %is_null = icmp eq ptr %p, null
  br i1 %is_null, label %done, label %work
work:
  %got = call i64 @g(ptr %p)
  %sum = add i64 %got, %n
  br label %done
done:
  %result = phi i64 [ %n, %entry ], [ %sum, %work ]
  ret i64 %result
}

; The last block may read the object, so the frame must outlast it.
; A64-LABEL: keeps_an_object_alive:
; A64:      sub sp, sp
; A64:      cb{{n?}}z
; A64:      ldr x0, [x
; A64:      add sp, sp
define i64 @keeps_an_object_alive(ptr %p, i64 %n) {
entry:
  %object = alloca i64
  %is_zero = icmp eq i64 %n, 0
  br i1 %is_zero, label %done, label %work
work:
  store i64 %n, ptr %object
  br label %done
done:
  %place = phi ptr [ %p, %entry ], [ %object, %work ]
  %result = load i64, ptr %place
  ret i64 %result
}

; CHECK-LABEL: uses_the_red_zone:
; CHECK-NEXT: .cfi_startproc
; CHECK-NEXT: movq %rdi, -8(%rsp)
; CHECK-NEXT: retq
define void @uses_the_red_zone(i64 %n) {
  %object = alloca i64
  store volatile i64 %n, ptr %object
  ret void
}

; A64-LABEL: links_its_frame_record:
; A64:      sub sp, sp, #16
; A64-NEXT: .cfi_def_cfa_offset 16
; A64-NEXT: stp x29, x30, [sp]
; A64-NEXT: .cfi_offset 30, -8
; A64-NEXT: .cfi_offset 29, -16
; A64-NEXT: add x29, sp, #0
; A64-NEXT: .cfi_def_cfa 29, 16
define void @links_its_frame_record() "frame-pointer"="all" {
  call i64 @g(ptr null)
  ret void
}

; A64-LABEL: reaches_far_objects:
; A64:      add x16, sp, #244, lsl #12
; A64-NEXT: add x16, x16, #576
; A64-NEXT: strb wzr, [x16]
define void @reaches_far_objects() {
  %near = alloca [1000000 x i8]
  %far = alloca [100 x i8]
  store volatile i8 0, ptr %near
  store volatile i8 0, ptr %far
  ret void
}

; RUN: tdllc -mtriple=x86_64 -relocation-model=pic %s -o %t.s
; RUN: FileCheck %s < %t.s
; RUN: llvm-mc -triple=x86_64 -filetype=obj %t.s -o /dev/null

$merged = comdat any

; CHECK:      .section .rodata.str1.1,"aMS",@progbits,1
; CHECK-NEXT: .L.str:
; CHECK-NEXT: .ascii "a\042\012"
; CHECK-NEXT: .zero 1
@.str = private unnamed_addr constant [4 x i8] c"a\22\0A\00"

; CHECK:      .section .data.rel.ro,"aw"
; CHECK:      .hidden pointers
; CHECK:      .byte 255
; CHECK-NEXT: .zero 7
; CHECK-NEXT: .8byte .L.str+2
; CHECK-NEXT: .4byte merged-pointers
; CHECK-NEXT: .zero 4
@pointers = hidden constant { i8, ptr, i32 } { i8 -1, ptr getelementptr (i8, ptr @.str, i64 2),
    i32 trunc (i64 sub (i64 ptrtoint (ptr @merged to i64), i64 ptrtoint (ptr @pointers to i64)) to i32) }

; CHECK:      .section .data.merged,"awG",@progbits,merged,comdat
; CHECK:      .weak merged
; CHECK:      .2byte 65534
; CHECK-NEXT: .byte 15
; CHECK-NEXT: .zero 1
@merged = linkonce_odr global i20 -2, comdat

; CHECK:      .section .tbss,"awT",@nobits
; CHECK:      "two words":
; CHECK-NEXT: .zero 8000000000
@"two words" = internal thread_local global [1000000000 x i64] zeroinitializer

; CHECK: .comm tentative,4,16
@tentative = common global i32 0, align 16

; CHECK: .set second, pointers+8
@second = alias ptr, getelementptr (i8, ptr @pointers, i64 8)

; CHECK:      .section .init_array.00101,"aw",@init_array
; CHECK:      .8byte start
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 101, ptr @start, ptr null }]

; CHECK: .weak start
declare extern_weak void @start()

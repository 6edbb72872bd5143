; RUN: tdllc -mtriple=aarch64 -stop-after=irtranslator -verify-machineinstrs %s -o - | FileCheck %s

declare i32 @use(ptr)

; An offset that only a load uses is added where the load is.
; CHECK-LABEL: name: {{ *}}offset
; CHECK-NOT: G_ADD
; CHECK: G_BRCOND
; CHECK: [[OFFSET:%[0-9]+]]:_(s64) = G_CONSTANT i64 24
; CHECK-NEXT: [[ADDRESS:%[0-9]+]]:_(s64) = G_ADD {{%[0-9]+}}, [[OFFSET]]
; CHECK-NEXT: G_LOAD [[ADDRESS]]
define i32 @offset(ptr %p, i1 %c) {
  %field = getelementptr { i8, [4 x i64] }, ptr %p, i32 0, i32 1, i32 2
  br i1 %c, label %read, label %skip
read:
  %x = load i32, ptr %field
  ret i32 %x
skip:
  ret i32 0
}

; CHECK-LABEL: name: {{ *}}both
; CHECK-NOT: G_AND
; CHECK: G_BRCOND
; CHECK: [[SECOND:%[0-9]+]]:_(s1) = G_ICMP intpred(ult)
; CHECK-NEXT: G_BRCOND [[SECOND]]
define i32 @both(i32 %a, i32 %b) {
  %first = icmp sgt i32 %a, 0
  %second = icmp ult i32 %b, 9
  %c = select i1 %first, i1 %second, i1 false
  br i1 %c, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

; The dense cases get a table, and the far one a comparison.
; CHECK-LABEL: name: {{ *}}cases
; CHECK: G_ICMP intpred(slt)
; CHECK: G_JUMP_TABLE
; CHECK: G_BRINDIRECT
; CHECK: G_CONSTANT i32 5000
define i32 @cases(i32 %key) {
  switch i32 %key, label %other [ i32 0, label %a  i32 1, label %b  i32 2, label %c  i32 4, label %a
                                  i32 5000, label %b ]
a:
  ret i32 10
b:
  ret i32 20
c:
  ret i32 30
other:
  ret i32 0
}

; A call whose result only a shared block returns is still a tail call.
; CHECK-LABEL: name: {{ *}}shared_return
; CHECK: G_TAIL_CALL
define i32 @shared_return(ptr %p, i1 %c) {
entry:
  br i1 %c, label %call, label %done
call:
  %r = tail call i32 @use(ptr %p)
  br label %done
done:
  %x = phi i32 [ 0, %entry ], [ %r, %call ]
  ret i32 %x
}

; A vector of equal numbers may index a struct, and an intrinsic needs no declaration.
; CHECK-LABEL: name: {{ *}}lanes
; CHECK: G_CONSTANT i64 4
; CHECK: G_VECREDUCE_UMAX
define i64 @lanes(<2 x ptr> %p) {
  %fields = getelementptr { i8, i32 }, <2 x ptr> %p, i32 0, <2 x i32> <i32 1, i32 1>
  %numbers = ptrtoint <2 x ptr> %fields to <2 x i64>
  %x = call i64 @llvm.vector.reduce.umax.v2i64(<2 x i64> %numbers)
  ret i64 %x
}

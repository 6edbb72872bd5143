; RUN: tdllc -mtriple=riscv64-linux-gnu -verify-machineinstrs %s -o %t.s
; RUN: FileCheck --implicit-check-not=addiw --implicit-check-not=andi --implicit-check-not=srli \
; RUN:   %s < %t.s

; What a convention has extended is part of the MIR.
; RUN: tdllc -mtriple=riscv64-linux-gnu -stop-after=irtranslator %s -o %t.mir
; RUN: FileCheck --check-prefix=MIR %s < %t.mir
; RUN: tdllc -mtriple=riscv64-linux-gnu -start-after=irtranslator %t.mir -o - | diff - %t.s
; MIR: = COPY signext(32) $x10
; MIR: = COPY zeroext(8) $x11

declare signext i32 @extended()
declare i32 @loose()

; CHECK-LABEL: arguments:
define i1 @arguments(i32 signext %a, i8 zeroext %b) {
  %wide = zext i8 %b to i32
  %less = icmp slt i32 %a, %wide
  ret i1 %less
}

; CHECK-LABEL: loose_argument:
; CHECK: addiw a0, a0, 0
define signext i32 @loose_argument(i32 %a) {
  ret i32 %a
}

; Zeros above a word are not its sign.
; CHECK-LABEL: other_kind:
; CHECK: addiw a0, a0, 0
define signext i32 @other_kind(i32 zeroext %a) {
  ret i32 %a
}

; CHECK-LABEL: result:
define signext i32 @result() {
  %value = call signext i32 @extended()
  %flipped = xor i32 %value, -5
  ret i32 %flipped
}

; CHECK-LABEL: loose_result:
; CHECK: addiw a0, {{.*}}, 0
define signext i32 @loose_result() {
  %value = call i32 @loose()
  ret i32 %value
}

; CHECK-LABEL: loop:
; CHECK: addiw {{.*}}, 1
define signext i32 @loop(ptr %p, i32 signext %count) {
entry:
  br label %again
again:
  %i = phi i32 [ 0, %entry ], [ %next, %again ]
  %mixed = phi i32 [ -700, %entry ], [ %chosen, %again ]
  %word = load volatile i32, ptr %p
  %flipped = xor i32 %mixed, %word
  %less = icmp ult i32 %flipped, %i
  %chosen = select i1 %less, i32 %flipped, i32 %mixed
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %count
  br i1 %more, label %again, label %done
done:
  ret i32 %chosen
}

; The garbage comes in only on the way back, and reaches the first phi a round later.
; CHECK-LABEL: spoiled_late:
; CHECK: addiw a0, {{.*}}, 0
define signext i32 @spoiled_late(ptr %p) {
entry:
  br label %again
again:
  %first = phi i32 [ 0, %entry ], [ %second, %again ]
  %second = phi i32 [ 0, %entry ], [ %low, %again ]
  %whole = load volatile i64, ptr %p
  %low = trunc i64 %whole to i32
  %more = icmp ne i64 %whole, 0
  br i1 %more, label %again, label %done
done:
  ret i32 %first
}

; CHECK-LABEL: truths:
define zeroext i1 @truths(i64 %a, i64 %b, ptr %p) {
entry:
  %zero = icmp eq i64 %a, 0
  br i1 %zero, label %done, label %compare
compare:
  %byte = load volatile i8, ptr %p
  %less = icmp sge i64 %a, %b
  br label %done
done:
  %either = phi i1 [ true, %entry ], [ %less, %compare ]
  ret i1 %either
}

; Both shifts of the extension go.
; CHECK-LABEL: shifted:
; CHECK: srliw a0, a0, 1
; CHECK-NEXT: ret
define i64 @shifted(i32 %a) {
  %half = lshr i32 %a, 1
  %wide = zext i32 %half to i64
  ret i64 %wide
}

; A shift by 0 would keep the sign.
; CHECK-LABEL: shifted_by_any:
; CHECK: srli a0, a0, 32
define i64 @shifted_by_any(i32 %a, i32 signext %n) {
  %part = lshr i32 %a, %n
  %wide = zext i32 %part to i64
  ret i64 %wide
}

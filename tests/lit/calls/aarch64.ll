; RUN: tdllc -mtriple=aarch64-linux-gnu -verify-machineinstrs -stop-after=irtranslator %s -o - | FileCheck %s

; CHECK-LABEL: name: even_pair
; CHECK: liveins: $w0, $x2, $x3, $w4{{$}}
define void @even_pair(i32 %a, i128 %b, i32 %c) {
  ret void
}

; An aggregate that does not fit goes on the stack whole, and takes the last registers with it.
; CHECK-LABEL: name: closed_registers
; CHECK: liveins: $d0, $d1, $d2, $d3, $d4, $d5{{$}}
define void @closed_registers([4 x double] %a, [2 x double] %b, [3 x float] %c, float %d) {
  ret void
}

; CHECK-LABEL: name: explicit_sret
; CHECK: liveins: $x8, $w0{{$}}
define void @explicit_sret(ptr sret([9 x i64]) %result, i32 %a) {
  ret void
}

; CHECK-LABEL: name: demoted
; CHECK: liveins: $x8{{$}}
; CHECK-COUNT-9: G_STORE
; CHECK-NEXT: G_RETURN{{$}}
define [9 x i64] @demoted() {
  ret [9 x i64] zeroinitializer
}

; CHECK-LABEL: name: extended
; CHECK: [[WIDE:%[0-9]+]]:_(s32) = G_SEXT {{%[0-9]+}}
; CHECK-NEXT: $w0 = COPY [[WIDE]]
define signext i7 @extended(i7 %a) {
  ret i7 %a
}

; CHECK-LABEL: name: vectors
; CHECK: liveins: $d0, $q1, $q2, $q3{{$}}
define void @vectors(<2 x i32> %a, <3 x float> %b, <4 x double> %c) {
  ret void
}

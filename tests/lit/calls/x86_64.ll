; RUN: tdllc -mtriple=x86_64-linux-gnu -verify-machineinstrs -stop-after=irtranslator %s -o - | FileCheck %s

; The i128 goes on the stack whole, and the register that it leaves serves the next argument.
; CHECK-LABEL: name: last_register
; CHECK: liveins: $rdi, $rsi, $rdx, $rcx, $r8, $r9d{{$}}
define void @last_register([5 x i64] %a, i128 %b, i32 %c) {
  ret void
}

; CHECK-LABEL: name: sret_comes_back
; CHECK: [[RESULT:%[0-9]+]]:_(s64) = COPY $rdi
; CHECK: $rax = COPY [[RESULT]]
; CHECK-NEXT: G_RETURN implicit $rax
define void @sret_comes_back(ptr sret([9 x i64]) %result) {
  ret void
}

declare void @variadic(i32, ...)

; CHECK-LABEL: name: counts_vector_registers
; CHECK: [[COUNT:%[0-9]+]]:_(s8) = G_CONSTANT {{(i8 )?}}2
; CHECK: $al = COPY [[COUNT]]
; CHECK-NEXT: G_CALL {{.*}}implicit $al
define void @counts_vector_registers(double %a) {
  call void (i32, ...) @variadic(i32 0, double %a, i64 1, double %a)
  ret void
}

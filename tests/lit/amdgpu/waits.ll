; RUN: tdllc -mtriple=amdgcn-amd-amdhsa -verify-machineinstrs %s -o - | FileCheck %s

; One wait serves both loads, and comes only where the first result is needed.
; CHECK-LABEL: sum:
; CHECK-NEXT: s_waitcnt
; CHECK-NOT: s_waitcnt
; CHECK: global_load_dword {{.*}}, off{{$}}
; CHECK-NEXT: global_load_dword {{.*}}, off offset:4
; CHECK-NEXT: v_mul_lo_u32
; CHECK-NEXT: s_waitcnt
; CHECK-NOT: s_waitcnt
; CHECK: global_store_dword
; CHECK-NEXT: s_waitcnt
; CHECK-NEXT: s_setpc_b64
define void @sum(ptr addrspace(1) %p, i32 %n) {
  %q = getelementptr i32, ptr addrspace(1) %p, i64 1
  %a = load i32, ptr addrspace(1) %p
  %b = load i32, ptr addrspace(1) %q
  %square = mul i32 %n, %n
  %partial = add i32 %a, %square
  %total = add i32 %partial, %b
  store i32 %total, ptr addrspace(1) %p
  ret void
}

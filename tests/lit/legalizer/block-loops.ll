; RUN: tdllc -mtriple=amdgcn -stop-after=legalizer -verify-machineinstrs %s -o - \
; RUN:   | FileCheck --implicit-check-not=REM --implicit-check-not=G_CALL %s

; Without a library: a loop of words, then one of bytes. A mask finds where the first ends.
; CHECK-LABEL: name: unknown_size
; CHECK: [[MASK:%[0-9]+]]:_(s32) = G_CONSTANT i32 -8
; CHECK: G_AND {{%[0-9]+}}, [[MASK]]
; CHECK: G_PHI
; CHECK: G_STORE {{.*}}(s64)
; CHECK: G_PHI
; CHECK: G_STORE {{.*}}(s8)
define void @unknown_size(ptr addrspace(1) %to, i32 inreg %size) {
  call void @llvm.memset.p1.i32(ptr addrspace(1) align 4 %to, i8 1, i32 %size, i1 false)
  ret void
}

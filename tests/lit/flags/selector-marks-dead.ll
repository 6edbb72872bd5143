; RUN: tdllc -mtriple=x86_64-linux-gnu -stop-after=instruction-select %s -o - | FileCheck --check-prefix=X86 %s
; RUN: tdllc -mtriple=amdgcn-amd-amdhsa -stop-after=instruction-select %s -o - | FileCheck --check-prefix=GPU %s

; X86-LABEL: name: f
; X86: XOR32rr {{.*}}, implicit-def dead $eflags
; X86: CMP32rr {{.*}}, implicit-def $eflags
; GPU-LABEL: name: f
; GPU: S_XOR_B32 {{.*}}, implicit-def dead $scc
; GPU: S_CMP_LT_I32 {{.*}}, implicit-def $scc
define i32 @f(i32 inreg %a, i32 inreg %b, i32 inreg %c) {
  %x = xor i32 %a, %b
  %less = icmp slt i32 %a, %c
  %r = select i1 %less, i32 %x, i32 %b
  ret i32 %r
}

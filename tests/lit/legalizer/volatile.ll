; A volatile access keeps its width and its count, whatever is done with its value.
; RUN: tdllc -mtriple=x86_64 -verify-machineinstrs %s -o - \
; RUN:   | FileCheck %s --check-prefixes=CHECK,X86 --implicit-check-not='(%r'
; RUN: tdllc -mtriple=x86_64 -O0 -verify-machineinstrs %s -o - \
; RUN:   | FileCheck %s --check-prefixes=CHECK,X86 --implicit-check-not='(%r'
; RUN: tdllc -mtriple=aarch64 -verify-machineinstrs %s -o - \
; RUN:   | FileCheck %s --check-prefixes=CHECK,A64 --implicit-check-not='[x'
; RUN: tdllc -mtriple=riscv64 -verify-machineinstrs %s -o - \
; RUN:   | FileCheck %s --check-prefixes=CHECK,RV --implicit-check-not='(a'

; CHECK-LABEL: bytes:
; X86: movl (%rsi), %eax
; X86-NEXT: movl %eax, (%rdi)
; A64: ldr [[V:w[0-9]+]], [x1]
; A64-NEXT: str [[V]], [x0]
; RV: lw [[V:a[0-9]]], 0(a1)
; RV-NEXT: sw [[V]], 0(a0)
define void @bytes(ptr %to, ptr %from) {
  %v = load volatile <4 x i8>, ptr %from
  store volatile <4 x i8> %v, ptr %to
  ret void
}

; RISC-V has no register of 16 bytes.
; CHECK-LABEL: one_lane:
; X86: movups (%rdi), %xmm
; A64: ldr q{{[0-9]+}}, [x0]
; RV: ld {{.*}}, 0(a0)
; RV: ld {{.*}}, 8(a0)
define i32 @one_lane(ptr %from) {
  %v = load volatile <4 x i32>, ptr %from
  %last = extractelement <4 x i32> %v, i32 3
  ret i32 %last
}

; CHECK-LABEL: constant:
; X86: movups %xmm{{[0-9]+}}, (%rdi)
; A64: str q{{[0-9]+}}, [x0]
; RV: sd {{.*}}, 0(a0)
; RV: sd {{.*}}, 8(a0)
define void @constant(ptr %to) {
  store volatile fp128 0xL00000000000000003FFF000000000000, ptr %to
  ret void
}

; CHECK-LABEL: unused:
; X86: movq (%rdi), %
; A64: ldr {{[xd][0-9]+}}, [x0]
; RV: ld {{.*}}, 0(a0)
define void @unused(ptr %from) {
  %v = load volatile <2 x float>, ptr %from
  ret void
}

; On RISC-V a misaligned access may trap.
; CHECK-LABEL: misaligned:
; X86: movq $0, (%rdi)
; A64: str {{xzr|d[0-9]+}}, [x0]
; RV: sw zero, 0(a0)
; RV: sw zero, 4(a0)
define void @misaligned(ptr %to) {
  store volatile <2 x i32> zeroinitializer, ptr %to, align 4
  ret void
}

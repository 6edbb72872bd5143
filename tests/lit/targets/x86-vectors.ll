; What x86-64 selects for vectors, with each of its extensions.
; RUN: tdllc -mtriple=x86_64-linux-gnu -verify-machineinstrs %s -o - \
; RUN:   | FileCheck --check-prefixes=CHECK,SSE,SSE2 --implicit-check-not='{{ v[a-z0-9]* .*%[xy]mm}}' %s
; RUN: tdllc -mtriple=x86_64-linux-gnu -verify-machineinstrs -mattr=+sse4.2 %s -o - \
; RUN:   | FileCheck --check-prefixes=CHECK,SSE,SSE4 --implicit-check-not='{{ v[a-z0-9]* .*%[xy]mm}}' %s
; RUN: tdllc -mtriple=x86_64-linux-gnu -verify-machineinstrs -mattr=+avx %s -o - \
; RUN:   | FileCheck --check-prefixes=CHECK,AVX,AVX1 --implicit-check-not='{{ [a-uw-z][a-z0-9]* .*%xmm}}' %s
; RUN: tdllc -mtriple=x86_64-linux-gnu -verify-machineinstrs -mattr=+avx2 %s -o - \
; RUN:   | FileCheck --check-prefixes=CHECK,AVX,AVX2 --implicit-check-not='{{ [a-uw-z][a-z0-9]* .*%xmm}}' %s

; CHECK-LABEL: product:
; SSE2-COUNT-2: pmuludq
; SSE4: pmulld %xmm1, %xmm0
; AVX: vpmulld {{%xmm[01], %xmm[01]}}, %xmm0
define <4 x i32> @product(<4 x i32> %a, <4 x i32> %b) {
  %product = mul <4 x i32> %a, %b
  ret <4 x i32> %product
}

; SSE takes only aligned memory as an operand.
; CHECK-LABEL: from_memory:
; SSE: paddd (%rdi), %xmm
; SSE: movups (%rsi), %xmm
; AVX: vpaddd (%rdi), %xmm0, %xmm0
; AVX: vpaddd (%rsi), %xmm0, %xmm0
define <4 x i32> @from_memory(<4 x i32> %a, ptr %aligned, ptr %unaligned) {
  %b = load <4 x i32>, ptr %aligned, align 16
  %sum = add <4 x i32> %a, %b
  %c = load <4 x i32>, ptr %unaligned, align 4
  %total = add <4 x i32> %sum, %c
  ret <4 x i32> %total
}

; CHECK-LABEL: greater_quads:
; SSE2: pcmpgtd
; SSE2: pandn
; SSE4: pcmpgtq
; SSE4: blendvpd %xmm0,
; AVX: vpcmpgtq
; AVX: vblendvpd
define <2 x i64> @greater_quads(<2 x i64> %a, <2 x i64> %b, <2 x i64> %c) {
  %greater = icmp sgt <2 x i64> %a, %b
  %chosen = select <2 x i1> %greater, <2 x i64> %c, <2 x i64> %b
  ret <2 x i64> %chosen
}

; CHECK-LABEL: lesser_floats:
; CHECK-NOT: cmp
; CHECK: minps %xmm1, %xmm0
define <4 x float> @lesser_floats(<4 x float> %a, <4 x float> %b) {
  %less = fcmp olt <4 x float> %a, %b
  %least = select <4 x i1> %less, <4 x float> %a, <4 x float> %b
  ret <4 x float> %least
}

; CHECK-LABEL: shifted_bytes:
; CHECK: psrlw $3,
; CHECK: pand
define <16 x i8> @shifted_bytes(<16 x i8> %a) {
  %shifted = lshr <16 x i8> %a, splat (i8 3)
  ret <16 x i8> %shifted
}

; CHECK-LABEL: narrowed:
; SSE2: packuswb
define <16 x i8> @narrowed(<16 x i16> %a) {
  %bytes = trunc <16 x i16> %a to <16 x i8>
  ret <16 x i8> %bytes
}

; CHECK-LABEL: wide_sum:
; SSE-COUNT-2: paddw
; AVX1-COUNT-2: vpaddw %xmm
; AVX2: vpaddw {{%ymm[01], %ymm[01]}}, %ymm0
; CHECK-NOT: vzeroupper
; CHECK: retq
define <16 x i16> @wide_sum(<16 x i16> %a, <16 x i16> %b) {
  %sum = add <16 x i16> %a, %b
  ret <16 x i16> %sum
}

declare void @plain()
declare void @wide(<8 x float>)
declare void @variadic(i32, ...)

; Only the call that passes no YMM register follows a cleanup, and the return needs no second one.
; CHECK-LABEL: calls:
; AVX-NOT: vzeroupper
; AVX: callq wide
; AVX-NEXT: vzeroupper
; AVX-NEXT: callq plain
; AVX-NOT: vzeroupper
; AVX: retq
define void @calls(<8 x float> %a) {
  call void @wide(<8 x float> %a)
  call void @plain()
  ret void
}

; CHECK-LABEL: unnamed:
; AVX: andq $-32,
; AVX: vmovups %ymm0, (%r
; AVX: vzeroupper
; AVX-NEXT: callq variadic
define void @unnamed(<8 x float> %a) {
  call void (i32, ...) @variadic(i32 1, <8 x float> %a)
  ret void
}

; CHECK-LABEL: scalars:
; SSE2: floor
; SSE4: roundsd $9,
; AVX: vcvtsi2sdl
; AVX: vaddsd
; AVX: vroundsd $9,
; CHECK-NOT: vzeroupper
define double @scalars(double %a, i32 %n) {
  %b = sitofp i32 %n to double
  %sum = fadd double %a, %b
  %whole = call double @llvm.floor.f64(double %sum)
  ret double %whole
}

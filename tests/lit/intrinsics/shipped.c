// The shipped scalar intrinsics, through the header that tdgen writes. Each CPU's checksum of
// "123456789" is the published one.
// RUN: mkdir -p %t
// DEFINE: %{compile} = clang -O2 -S -emit-llvm -Wall -Werror -I %t %s -o %t/case.ll

// RUN: tdgen --gen-intrinsics %td/aarch64/AArch64.td -o %t/intrinsics.h
// RUN: %{compile} --target=aarch64-linux-gnu -march=armv8-a+crc
// RUN: tdllc -verify-machineinstrs %t/case.ll -o %t/case.s
// RUN: %run_aarch64 %t/case.s | FileCheck --check-prefixes=CHECK,A64 %s

// RUN: tdgen --gen-intrinsics %td/x86_64/X86.td -o %t/intrinsics.h
// RUN: %{compile} --target=x86_64-linux-gnu -mcrc32 -mbmi -mbmi2
// RUN: tdllc -verify-machineinstrs %t/case.ll -o %t/case.s
// RUN: %run_x86_64 %t/case.s | FileCheck --check-prefixes=CHECK,X86 %s

// RUN: tdgen --gen-intrinsics %td/riscv64/RISCV.td -o %t/intrinsics.h
// RUN: %{compile} --target=riscv64-linux-gnu -march=rv64gc_zbb_zbc
// RUN: tdllc -verify-machineinstrs %t/case.ll -o %t/case.s
// RUN: %run_riscv64 %t/case.s | FileCheck --check-prefixes=CHECK,RISCV %s
#include "intrinsics.h"

int printf(const char *format, ...);

static volatile uint64_t digits = 0x3837363534333231;

int main(void) {
#if defined __aarch64__
  aarch64_dmb(11);
  aarch64_hint(1);
  uint32_t sum = aarch64_crc32cb(aarch64_crc32cx(~0U, digits), '9');
  // A64: cbf43926
  printf("%x\n", ~aarch64_crc32b(aarch64_crc32x(~0U, digits), '9'));
#elif defined __x86_64__
  uint64_t start = x86_rdtsc();
  x86_sse2_pause();
  x86_sse2_lfence();
  uint32_t sum = x86_sse42_crc32_32_8((uint32_t)x86_sse42_crc32_64_64(~0U, digits), '9');
  // X86: 87654321 20301 1
  printf("%lx %x %d\n", x86_bmi_pext_64(digits, 0x0f0f0f0f0f0f0f0f),
         x86_bmi_pdep_32(digits & 0xfff, 0x0f0f0f), x86_rdtsc() > start);
#else
  // Barrett's reduction, with the quotient of x^96 by the polynomial.
  uint32_t sum = ~0U;
  for (int i = 0; i < 9; i++) {
    uint64_t leaving = (uint64_t)(uint8_t)(sum ^ ('1' + i)) << 56;
    uint64_t quotient = riscv_clmul_i64(leaving, 0xa434f61c6f5389f8) << 1 ^ leaving;
    sum = sum >> 8 ^ (uint32_t)(riscv_clmulr_i64(quotient, 0x82f63b78ULL << 32) >> 32);
  }
  // RISCV: ff00ff
  printf("%x\n", riscv_orc_b_i32(digits & 0xf0000100010));
#endif
  // CHECK: e3069283
  printf("%x\n", ~sum);
}

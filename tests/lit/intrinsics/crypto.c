// AES-128 on the example of FIPS 197, there and back, and a carry-less product.
// DEFINE: %{compile} = clang -O2 -S -emit-llvm -Wall -Werror %s -o %t.ll

// RUN: %{compile} --target=aarch64-linux-gnu -march=armv8-a+aes
// RUN: tdllc -verify-machineinstrs %t.ll -o %t.s
// RUN: %run_aarch64 %t.s | FileCheck %s

// RUN: %{compile} --target=x86_64-linux-gnu -maes -mpclmul
// RUN: tdllc -verify-machineinstrs %t.ll -o %t.s
// RUN: %run_x86_64 %t.s | FileCheck %s

// RUN: %{compile} --target=x86_64-linux-gnu -maes -mpclmul -mavx
// RUN: tdllc -verify-machineinstrs %t.ll -o %t.s
// RUN: FileCheck --check-prefix=VEX %s < %t.s
// RUN: %run_x86_64 %t.s | FileCheck %s
// VEX: vaesenc
// VEX: vpclmulqdq

typedef unsigned char Block __attribute__((vector_size(16)));
typedef unsigned Words __attribute__((vector_size(16)));
typedef long long Halves __attribute__((vector_size(16)));

int printf(const char *format, ...);

#if defined __aarch64__
Block aese(Block, Block) __asm__("llvm.aarch64.crypto.aese");
Block aesd(Block, Block) __asm__("llvm.aarch64.crypto.aesd");
Block mix(Block) __asm__("llvm.aarch64.crypto.aesmc");
Block unmix(Block) __asm__("llvm.aarch64.crypto.aesimc");
Block pmull(long long, long long) __asm__("llvm.aarch64.neon.pmull64");

static Block encrypt_last(Block state, Block key) { return aese(state, (Block){0}) ^ key; }
static Block decrypt_last(Block state, Block key) { return aesd(state, (Block){0}) ^ key; }
static Block encrypt(Block state, Block key) { return mix(aese(state, (Block){0})) ^ key; }
static Block decrypt(Block state, Block key) { return unmix(aesd(state, (Block){0})) ^ key; }
static Block product(Halves both) { return pmull(both[0], both[1]); }
static unsigned substituted(unsigned word) {
  return ((Words)aese((Block)(Words){word, word, word, word}, (Block){0}))[0];
}
#elif defined __x86_64__
#define encrypt_last __builtin_ia32_aesenclast128
#define decrypt_last __builtin_ia32_aesdeclast128
#define encrypt __builtin_ia32_aesenc128
#define decrypt __builtin_ia32_aesdec128
#define unmix __builtin_ia32_aesimc128
static Block product(Halves both) { return (Block)__builtin_ia32_pclmulqdq128(both, both, 0x10); }
static unsigned substituted(unsigned word) {
  return ((Words)__builtin_ia32_aeskeygenassist128((Halves)(Words){0, word, 0, 0}, 0))[0];
}
#endif

static volatile Words first_key = {0x03020100, 0x07060504, 0x0b0a0908, 0x0f0e0d0c};
static volatile Words plain = {0x33221100, 0x77665544, 0xbbaa9988, 0xffeeddcc};
static volatile Halves factors = {0x4000000000000003, 7};

static void print(Block block) {
  for (int i = 0; i < 16; i++) printf("%02x", block[i]);
  printf("\n");
}

int main(void) {
  static const unsigned char constants[] = {1, 2, 4, 8, 16, 32, 64, 128, 0x1b, 0x36};
  Words key = first_key;
  Block keys[11] = {(Block)key};
  for (int round = 1; round <= 10; round++) {
    key[0] ^= __builtin_rotateright32(substituted(key[3]), 8) ^ constants[round - 1];
    for (int i = 1; i < 4; i++) key[i] ^= key[i - 1];
    keys[round] = (Block)key;
  }

  Block state = (Block)plain ^ keys[0];
  for (int round = 1; round < 10; round++) state = encrypt(state, keys[round]);
  state = encrypt_last(state, keys[10]);
  // CHECK: 69c4e0d86a7b0430d8cdb78070b4c55a
  print(state);

  state ^= keys[10];
  for (int round = 9; round > 0; round--) state = decrypt(state, unmix(keys[round]));
  // CHECK-NEXT: 00112233445566778899aabbccddeeff
  print(decrypt_last(state, keys[0]));

  // CHECK-NEXT: 09000000000000c00100000000000000
  print(product(factors));
}

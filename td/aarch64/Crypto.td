// The AES extension: the steps of a round, and carry-less multiplication of doublewords.

include "tdgen/Cryptography.td"

def ExtensionAES : KnownExtension<"aes", "AES, and PMULL of doublewords", [ExtensionNEON]>;
def NeedsAES : Has<ExtensionAES>;

foreach name = ["aese", "aesd"] in
def int_aarch64_crypto_#name : Intrinsic<[v16i8], [v16i8, v16i8], [IntrNoMem]>;
foreach name = ["aesmc", "aesimc"] in
def int_aarch64_crypto_#name : Intrinsic<[v16i8], [v16i8], [IntrNoMem]>;
def int_aarch64_neon_pmull64 : Intrinsic<[v16i8], [i64, i64], [IntrNoMem]>;

class AESBits<bits<2> step> {
  bits<5> dst; bits<5> a;
  field bits<32> Inst = {0b01001110, 0b00, 0b10100, 0b001, step, 0b10, a, dst};
}

// A round starts by adding the key $a to the state $c.
class AESRound<string mnemonic, Intrinsic intrinsic, LaneOrder shift, PatFrag substitute>
    : VectorI<(outs V128:$dst), (ins V128:$c, V128:$a), mnemonic, Lanes16B, "${dst}.T, ${a}.T",
              [(set V128:$dst, (intrinsic v16i8:$c, v16i8:$a))]> {
  let Constraints = "$c = $dst";
  let Semantics = [(set $dst, (substitute (shift (xor v16i8:$c, $a))))];
}
class AESMixing<string mnemonic, Intrinsic intrinsic, PatFrag mix>
    : VectorUnary<mnemonic, Lanes16B, (intrinsic v16i8:$a)> {
  let Semantics = [(set $dst, (mix $a))];
}

let Predicates = [NeedsAES] in {
  def AESErr : AESRound<"aese", int_aarch64_crypto_aese, aes_shift_rows, aes_sub_bytes>,
               AESBits<0b00>;
  def AESDrr : AESRound<"aesd", int_aarch64_crypto_aesd, aes_inverse_shift_rows,
                        aes_inverse_sub_bytes>, AESBits<0b01>;
  def AESMCrr  : AESMixing<"aesmc", int_aarch64_crypto_aesmc, aes_mix_columns>, AESBits<0b10>;
  def AESIMCrr : AESMixing<"aesimc", int_aarch64_crypto_aesimc, aes_inverse_mix_columns>,
                 AESBits<0b11>;

  def PMULLv1i64 : VectorI<(outs V128:$dst), (ins V64:$a, V64:$b), "pmull", Lanes16B,
                           "${dst}.1q, ${a}.1d, ${b}.1d",
                           [(set V128:$dst, (int_aarch64_neon_pmull64 i64:$a, i64:$b))]>,
                   ResizingBits<OneLaneD, 0, 0b1110> {
    let Inst{30-28} = 0;
    let Semantics = [(set $dst, (carryless_product $a, $b))];
  }
}

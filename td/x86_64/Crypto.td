// AES-NI and carry-less multiplication.

include "tdgen/Cryptography.td"

def ExtensionAES    : KnownExtension<"aes", "The AES instructions", [ExtensionSSE2]>;
def ExtensionPCLMUL : KnownExtension<"pclmul", "Carry-less multiplication", [ExtensionSSE2]>;

// One round on the state $a, which ends by adding the key $b. The last round mixes no columns.
multiclass AESRound<string mnemonic, int opcode, dag state> {
  defm "" : Packed<mnemonic, opcode,
      Computation<CalledAs<"aesni."#mnemonic, v2i64, [v2i64, v2i64], (xor (i128 state), $b)>>,
      [Has<ExtensionAES>]>;
}
defvar Encrypted = (aes_sub_bytes (aes_shift_rows v16i8:$a));
defvar Decrypted = (aes_inverse_sub_bytes (aes_inverse_shift_rows v16i8:$a));

defm AESENC     : AESRound<"aesenc",     0x660F38DC, (aes_mix_columns Encrypted)>;
defm AESENCLAST : AESRound<"aesenclast", 0x660F38DD, Encrypted>;
defm AESDEC     : AESRound<"aesdec",     0x660F38DE, (aes_inverse_mix_columns Decrypted)>;
defm AESDECLAST : AESRound<"aesdeclast", 0x660F38DF, Decrypted>;

// Turns a round's key for encrypting into that for decrypting.
defm AESIMC : Packed<"aesimc", 0x660F38DB,
    Called<"aesni.aesimc", "", aes_inverse_mix_columns, v2i64, inputs = 1>, [Has<ExtensionAES>]>;

// Words 1 and 3 are substituted. Each is followed by itself, turned and with the round's constant.
def key_words : PatFrag<(ops node:$word, node:$constant),
    (build_pair $word, (xor (rotr $word, 8), (i32 (zext (i8 $constant)))))>;
def key_assist : PatFrag<(ops node:$key, node:$constant),
    (build_pair (key_words (extractelt (v4i32 (aes_sub_bytes $key)), 1), $constant),
                (key_words (extractelt (v4i32 (aes_sub_bytes $key)), 3), $constant))>;
defm AESKEYGENASSIST : Packed<"aeskeygenassist", 0x660F3ADF,
    Called<"aesni.aeskeygenassist", "", key_assist, v2i64, inputs = 1, order = uimm8>,
    [Has<ExtensionAES>]>;

// Bit 0 of the number chooses a half of $a, and bit 4 one of $b.
def chosen_half : PatFrag<(ops node:$both, node:$is_high),
    (select $is_high, (bit_field $both, 64, 64), (bit_field $both, 0, 64))>;
def product_of_halves : PatFrag<(ops node:$a, node:$b, node:$order),
    (carryless_product (chosen_half $a, (bit_field (i8 $order), 0, 1)),
                       (chosen_half $b, (bit_field (i8 $order), 4, 1)))>;
defm PCLMULQDQ : Packed<"pclmulqdq", 0x660F3A44,
    Called<"pclmulqdq", "", product_of_halves, v2i64, order = uimm8>, [Has<ExtensionPCLMUL>]>;

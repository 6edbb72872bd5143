// Floating-point constants.

// A sign, a 3-bit exponent and a 4-bit fraction. Every such number is whole in units of 10^-7.
def ten_millionths
    : SDNodeXForm<(shl (mul (or (and $x, 15), 16), 78125), (xor (bit_field $x, 4, 3), 4))>;
def seven_decimals : Operand<i64> { let Decimals = 7; }
def fpimm8 : UImm<i32, 8> {
  let Spellings = [Spelling<"#$0", (all_of), [
      (seven_decimals (mul (ten_millionths $x), (select (and $x, 128), -1, 1)))]>];
}

class FloatImmediateBits<Precision p> {
  bits<5> dst; bits<8> imm;
  field bits<32> Inst = {0b00011110, p.Code{1-0}, 1, imm, 0b10000000, dst};
}

multiclass FloatConstants<Precision p, int fraction, Instruction move, Instruction integer,
                          Register zero, bit encoded = false> {
  defvar exponent = !sub(p.Type.Size, !add(fraction, 1));
  defvar bias = !sub(!shl(1, !sub(exponent, 1)), 1);
  defvar unused = !sub(fraction, 4);

  let isReMaterializable = true, isAsCheapAsAMove = true in {
    let hasEncoding = encoded in
    def i : I<(outs p.Reg:$dst), (ins fpimm8:$imm), "fmov", "$dst, $imm">, FloatImmediateBits<p>;
    def "0" : Pseudo<(outs p.Reg:$dst), (ins), []>, PseudoInstExpansion<(move $dst, zero)>;
  }

  let AddedComplexity = 2 in {
    let Guard = (seteq $bits, 0) in
    def : Pat<(p.Type fpimm:$bits), (!cast<Instruction>(NAME#"0"))>;
    let Guard = (all_of (seteq (bit_field $bits, 0, unused), 0),
                        (setult (sub (bit_field $bits, fraction, exponent), !sub(bias, 3)), 8)) in
    def : Pat<(p.Type fpimm:$bits), (!cast<Instruction>(NAME#"i")
                                       (or (shl (setlt $bits, 0), 7),
                                           (bit_field $bits, unused, 7)))>;
  }
  def : Pat<(p.Type fpimm:$bits), (move (integer $bits))>;
}

defm FMOVS : FloatConstants<Single, 23, FMOVWSr, MOVi32imm, WZR, true>; // FMOVSi FMOVS0
defm FMOVD : FloatConstants<Double, 52, FMOVXDr, MOVi64imm, XZR, true>; // FMOVDi FMOVD0

def : ReadAlias<"fmov $dst, #0.0", (FMOVWSr $dst, WZR)>;
def : ReadAlias<"fmov $dst, #0.0", (FMOVXDr $dst, XZR)>;

def : Pat<(f16 fpimm:$bits), (EXTRACT_SUBREG (FMOVWSr (MOVi32imm (and $bits, 0xffff))), hsub)>;

// A load beats three or four moves.
let Guard = (setugt (nonzero_chunks $bits), 2), AddedComplexity = 1 in
def : Pat<(f64 fpimm:$bits), (LDRDui (ADRP (page (pooled 8, $bits))), (pageoff (pooled 8, $bits)))>,
      Requires<[IsNear]>;

// Other compilers make zeros and sign masks with these vector instructions, which put a byte into
// each lane. MVNI then inverts the lanes.

class LaneImmediateBits<bit isQuad, bit op> {
  bits<5> dst; bits<8> value; bits<4> mode;
  field bits<32> Inst = {0, isQuad, op, 0b0111100000, value{7-5}, mode, 0b01, value{4-0}, dst};
}

// Each byte is all ones or all zeros, and is stored as one bit. A product gathers or spreads those.
defvar EachByte = 0x0101010101010101;
def byte_mask : Operand<i64> {
  let Test = (seteq (mul (and $x, EachByte), 255), $x);
  let Encode = (srl (mul (and $x, EachByte), 0x0102040810204080), 56);
  let Decode = [(mul (and (srl (add (and (mul $x, EachByte), 0x8040201008040201),
                                    !mul(EachByte, 127)), 7), EachByte), 255)];
}

let mode = 0b1110 in {
  def MOVID : I<(outs FPR64:$dst), (ins byte_mask:$value), "movi", "$dst, #$value">,
              LaneImmediateBits<false, 1>;
  def MOVIv2d_ns : I<(outs V128:$dst), (ins byte_mask:$value), "movi", "${dst}.2d, #$value">,
                   LaneImmediateBits<true, 1>;
}

// In a lane of 32 bits, the byte is shifted left over zeros (lsl) or over ones (msl).
def zeros_shift : ShiftBy<8, [0, 8, 16, 24]> {
  let Spellings = [Spelling<"", (seteq $x, 0)>, Spelling<", lsl #$x">];
}
def ones_shift : OneOf<[8, 16]> {
  let Encode = (udiv $x, 16);
  let Decode = [(shl 8, $x)];
  let Spellings = [Spelling<", msl #$x">];
}

class WordLanes<string mnemonic, string lanes, bit inverts, Operand type>
    : I<(outs V128:$dst), (ins UImm<i32, 8>:$value, type:$shift), mnemonic,
        "${dst}."#lanes#", #$value$shift">, LaneImmediateBits<!eq(lanes, "4s"), inverts> {
  bits<2> shift;
  let Inst{15-12} = !if(!eq(type, zeros_shift), {0, shift, 0}, {0b110, shift{0}});
}

def MOVIv2i32   : WordLanes<"movi", "2s", false, zeros_shift>;
def MOVIv4i32   : WordLanes<"movi", "4s", false, zeros_shift>;
def MOVIv2s_msl : WordLanes<"movi", "2s", false, ones_shift>;
def MOVIv4s_msl : WordLanes<"movi", "4s", false, ones_shift>;
def MVNIv2i32   : WordLanes<"mvni", "2s", true,  zeros_shift>;
def MVNIv4i32   : WordLanes<"mvni", "4s", true,  zeros_shift>;
def MVNIv2s_msl : WordLanes<"mvni", "2s", true,  ones_shift>;
def MVNIv4s_msl : WordLanes<"mvni", "4s", true,  ones_shift>;

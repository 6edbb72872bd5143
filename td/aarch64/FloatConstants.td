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

// Its sign, and then 7 bits that count up from 1/8, once the highest of them is inverted.
class ExpandedImmediate<Precision p> {
  defvar magnitude = (add (xor (and $imm, 0x7f), 0x40), !shl(!sub(p.Bias, 3), 4));
  dag Value = (or (shl (srl $imm, 7), !sub(p.Type.Size, 1)),
                  (shl magnitude, !sub(p.FractionBits, 4)));
}

// Whether the float with these $bits has such a form, and its byte.
class ShortFloat<int size, int fraction> {
  defvar exponent = !sub(size, !add(fraction, 1));
  defvar bias = !sub(!shl(1, !sub(exponent, 1)), 1);
  defvar unused = !sub(fraction, 4);
  dag Fits = (all_of (seteq (bit_field $bits, 0, unused), 0),
                     (setult (sub (bit_field $bits, fraction, exponent), !sub(bias, 3)), 8));
  dag Byte = (or (shl (setlt $bits, 0), 7), (bit_field $bits, unused, 7));
}

multiclass FloatConstants<Precision p, int fraction, Instruction move, Instruction integer,
                          Register zero, bit encoded = false> {
  defvar short = ShortFloat<p.Type.Size, fraction>;

  let isReMaterializable = true, isAsCheapAsAMove = true in {
    let hasEncoding = encoded,
        Semantics = !if(encoded, [(set $dst, ExpandedImmediate<p>.Value)], ?) in
    def i : I<(outs p.Reg:$dst), (ins fpimm8:$imm), "fmov", "$dst, $imm">, FloatImmediateBits<p>;
    let Semantics = !if(encoded, [(set $dst, 0)], ?) in
    def "0" : Pseudo<(outs p.Reg:$dst), (ins), []>, PseudoInstExpansion<(move $dst, zero)>;
  }

  let AddedComplexity = 2 in {
    let Guard = (seteq $bits, 0) in
    def : Pat<(p.Type fpimm:$bits), (!cast<Instruction>(NAME#"0"))>;
    let Guard = short.Fits in
    def : Pat<(p.Type fpimm:$bits), (!cast<Instruction>(NAME#"i") short.Byte)>;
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

// Conversions and moves of floats.

// Between precisions

class PrecisionBits<Precision to, Precision from> : FloatUnaryBits<from, {0b0001, to.Code{1-0}}>;

def FCVTSHr : Unary<"fcvt", fpextend, FPR32, FPR16>, PrecisionBits<Single, Half>;
def FCVTDHr : Unary<"fcvt", fpextend, FPR64, FPR16>, PrecisionBits<Double, Half>;
def FCVTDSr : Unary<"fcvt", fpextend, FPR64, FPR32>, PrecisionBits<Double, Single>;
def FCVTHSr : Unary<"fcvt", fpround,  FPR16, FPR32>, PrecisionBits<Half,   Single>;
def FCVTHDr : Unary<"fcvt", fpround,  FPR16, FPR64>, PrecisionBits<Half,   Double>;
def FCVTSDr : Unary<"fcvt", fpround,  FPR32, FPR64>, PrecisionBits<Single, Double>;

// Between a float and a general register. `opcode` starts with two bits of rounding.

class ConversionBits<IntSize w, Precision p, bits<5> opcode> {
  bits<5> dst; bits<5> src;
  field bits<32> Inst = {w.Is64, 0b0011110, p.Code{1-0}, 1, opcode, 0b000000, src, dst};
}

// The conversions to integers saturate, and make 0 of a NaN.
class Either<SDNode a, SDPatternOperator b> : PatFrags<(ops node:$value), [(a $value), (b $value)]>;
def to_signed : Either<fp_to_sint, fp_to_sint_sat>;
def to_unsigned : Either<fp_to_uint, fp_to_uint_sat>;

multiclass ToInteger<string mnemonic, SDPatternOperator op, bits<5> opcode> {
  foreach w = Widths in
  foreach p = Precisions in
  def U#w.Letter#p.Letter#r : Unary<mnemonic, op, w.Reg, p.Reg>, ConversionBits<w, p, opcode>;
}
multiclass FromInteger<string mnemonic, SDNode op, bits<5> opcode> {
  foreach w = Widths in
  foreach p = Precisions in
  def U#w.Letter#p.Letter#ri : Unary<mnemonic, op, p.Reg, w.Reg>, ConversionBits<w, p, opcode>;
}

let Semantics = [(set $dst, (fp_to_sint_sat $src))] in
defm FCVTZS : ToInteger<"fcvtzs", to_signed,   0b11000>; // FCVTZSUWSr to FCVTZSUXDr
let Semantics = [(set $dst, (fp_to_uint_sat $src))] in
defm FCVTZU : ToInteger<"fcvtzu", to_unsigned, 0b11001>;
defm SCVTF  : FromInteger<"scvtf", sint_to_fp, 0b00010>; // SCVTFUWSri to SCVTFUXDri
defm UCVTF  : FromInteger<"ucvtf", uint_to_fp, 0b00011>;

// Rounded to the nearest with ties to even (N) or away (A), or towards plus or minus infinity.
multiclass RoundToInteger<string mnemonic, bits<5> opcode, SDNode round, SDNode convert> {
  foreach w = Widths in
  foreach p = Precisions in
  def U#w.Letter#p.Letter#r : PlainUnary<mnemonic, w.Reg, p.Reg>, ConversionBits<w, p, opcode>,
                              Computes<(convert (round $src))>;
}

defm FCVTNS : RoundToInteger<"fcvtns", 0b00000, froundeven, fp_to_sint_sat>;
defm FCVTNU : RoundToInteger<"fcvtnu", 0b00001, froundeven, fp_to_uint_sat>;
defm FCVTAS : RoundToInteger<"fcvtas", 0b00100, fround,     fp_to_sint_sat>;
defm FCVTAU : RoundToInteger<"fcvtau", 0b00101, fround,     fp_to_uint_sat>;
defm FCVTPS : RoundToInteger<"fcvtps", 0b01000, fceil,      fp_to_sint_sat>;
defm FCVTPU : RoundToInteger<"fcvtpu", 0b01001, fceil,      fp_to_uint_sat>;
defm FCVTMS : RoundToInteger<"fcvtms", 0b10000, ffloor,     fp_to_sint_sat>;
defm FCVTMU : RoundToInteger<"fcvtmu", 0b10001, ffloor,     fp_to_uint_sat>;

// The same with a fixed-point number, which has $fraction bits after its point. Scaling by so
// small a power of two rounds nothing, unless the result saturates anyway.

class FixedPoint<string mnemonic, IntSize w, Precision p, bits<5> opcode, RegisterClass to,
                 RegisterClass from>
    : I<(outs to:$dst), (ins from:$src, RightShift<w.Bits>:$fraction), mnemonic,
        "$dst, $src, #$fraction"> {
  bits<5> dst; bits<5> src; bits<6> fraction;
  field bits<32> Inst = {w.Is64, 0b0011110, p.Code{1-0}, 0, opcode, fraction, src, dst};
}

foreach w = Widths in
foreach p = Precisions in {
  defvar scale = (p.Type (shl (add p.Bias, $fraction), p.FractionBits));
  def FCVTZSS#w.Letter#p.Letter#ri : FixedPoint<"fcvtzs", w, p, 0b11000, w.Reg, p.Reg>,
                                     Computes<(fp_to_sint_sat (fmul $src, scale))>;
  def FCVTZUS#w.Letter#p.Letter#ri : FixedPoint<"fcvtzu", w, p, 0b11001, w.Reg, p.Reg>,
                                     Computes<(fp_to_uint_sat (fmul $src, scale))>;
  def SCVTFS#w.Letter#p.Letter#ri  : FixedPoint<"scvtf",  w, p, 0b00010, p.Reg, w.Reg>,
                                     Computes<(fdiv (sint_to_fp $src), scale)>;
  def UCVTFS#w.Letter#p.Letter#ri  : FixedPoint<"ucvtf",  w, p, 0b00011, p.Reg, w.Reg>,
                                     Computes<(fdiv (uint_to_fp $src), scale)>;
}

// Moves, which keep the bits

class Move<RegisterClass to, RegisterClass from> : PlainUnary<"fmov", to, from>;

let Semantics = [(set $dst, $src)] in {
  def FMOVSr  : Move<FPR32, FPR32>, FloatUnaryBits<Single, 0b000000>;
  def FMOVDr  : Move<FPR64, FPR64>, FloatUnaryBits<Double, 0b000000>;
  def FMOVSWr : Move<GPR32, FPR32>, ConversionBits<Word,       Single, 0b00110>;
  def FMOVDXr : Move<GPR64, FPR64>, ConversionBits<Doubleword, Double, 0b00110>;
  def FMOVWSr : Move<FPR32, GPR32>, ConversionBits<Word,       Single, 0b00111>;
  def FMOVXDr : Move<FPR64, GPR64>, ConversionBits<Doubleword, Double, 0b00111>;
}

// The upper half of a Q register takes the precision's remaining code.
class UpperHalfBits<bits<5> opcode> : ConversionBits<Doubleword, Double, opcode> {
  let Inst{23-22} = 0b10;
}

def FMOVDXHighr : I<(outs GPR64:$dst), (ins V128:$src), "fmov", "$dst, ${src}.d[1]">,
                  UpperHalfBits<0b01110>, Computes<(extract_bits $src, 64)>;
let Constraints = "$low = $dst" in
def FMOVXDHighr : I<(outs V128:$dst), (ins V128:$low, GPR64:$src), "fmov", "${dst}.d[1], $src">,
                  UpperHalfBits<0b01111>, Computes<(build_pair i64:$low, $src)>;

def : Pat<(f128 (build_pair GPR64:$low, GPR64:$high)),
          (FMOVXDHighr (SUBREG_TO_REG 0, (FMOVXDr $low), dsub), $high)>;
def : Pat<(i64 (extract_bits FPR128:$quad, 0)), (FMOVDXr (subreg dsub, $quad))>;
def : Pat<(i64 (extract_bits FPR128:$quad, 64)), (FMOVDXHighr $quad)>;

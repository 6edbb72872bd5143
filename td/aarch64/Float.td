// Scalar floating point. A half is only converted, and a quad only moved: the prelude's lowerings
// and library calls do the rest.

class Precision<string letter, ValueType type> {
  string Letter = letter;
  ValueType Type = type;
  RegisterClass Reg = !cast<RegisterClass>("FPR"#type.Size);
}
def Single : Precision<"S", f32>;
def Double : Precision<"D", f64>;
defvar Precisions = [Single, Double];

// Arithmetic

multiclass FloatUnary<string mnemonic, SDNode op> {
  foreach p = Precisions in
  def p.Letter#r : Unary<mnemonic, op, p.Reg>;
}

defm FABS : FloatUnary<"fabs", fabs>;
defm FNEG : FloatUnary<"fneg", fneg>;
defm FSQRT : FloatUnary<"fsqrt", fsqrt>;
defm FRINTA : FloatUnary<"frinta", fround>;
defm FRINTI : FloatUnary<"frinti", fnearbyint>;
defm FRINTM : FloatUnary<"frintm", ffloor>;
defm FRINTN : FloatUnary<"frintn", froundeven>;
defm FRINTP : FloatUnary<"frintp", fceil>;
defm FRINTX : FloatUnary<"frintx", frint>;
defm FRINTZ : FloatUnary<"frintz", ftrunc>;

multiclass FloatBinary<string mnemonic, SDNode op> {
  foreach p = Precisions in
  def p.Letter#rr : Binary<mnemonic, op, p.Reg>;
}

defm FADD : FloatBinary<"fadd", fadd>;
defm FSUB : FloatBinary<"fsub", fsub>;
defm FMUL : FloatBinary<"fmul", fmul>;
defm FDIV : FloatBinary<"fdiv", fdiv>;
defm FMIN : FloatBinary<"fmin", fminimum>;
defm FMAX : FloatBinary<"fmax", fmaximum>;
defm FMINNM : FloatBinary<"fminnm", fminnum>;
defm FMAXNM : FloatBinary<"fmaxnm", fmaxnum>;

foreach p = Precisions in {
  def FMADD#p.Letter#rrr : Ternary<"fmadd", p.Reg, (fma p.Reg:$a, p.Reg:$b, p.Reg:$c)>;
  def FMSUB#p.Letter#rrr : Ternary<"fmsub", p.Reg, (fma (fneg p.Reg:$a), p.Reg:$b, p.Reg:$c)>;
  def FCSEL#p.Letter#rrr : Choice<"fcsel", p.Reg, (p.Type p.Reg:$b)>;
}

// Conversions

def FCVTSHr : Unary<"fcvt", fpextend, FPR32, FPR16>;
def FCVTDHr : Unary<"fcvt", fpextend, FPR64, FPR16>;
def FCVTDSr : Unary<"fcvt", fpextend, FPR64, FPR32>;
def FCVTHSr : Unary<"fcvt", fpround, FPR16, FPR32>;
def FCVTHDr : Unary<"fcvt", fpround, FPR16, FPR64>;
def FCVTSDr : Unary<"fcvt", fpround, FPR32, FPR64>;

// The conversions to integers saturate.
class Either<SDNode a, SDNode b> : PatFrags<(ops node:$value), [(a $value), (b $value)]>;
def to_signed : Either<fp_to_sint, fp_to_sint_sat>;
def to_unsigned : Either<fp_to_uint, fp_to_uint_sat>;

foreach w = Widths in
foreach p = Precisions in {
  def FCVTZSU#w.Letter#p.Letter#r : Unary<"fcvtzs", to_signed, w.Reg, p.Reg>;
  def FCVTZUU#w.Letter#p.Letter#r : Unary<"fcvtzu", to_unsigned, w.Reg, p.Reg>;
  def SCVTFU#w.Letter#p.Letter#ri : Unary<"scvtf", sint_to_fp, p.Reg, w.Reg>;
  def UCVTFU#w.Letter#p.Letter#ri : Unary<"ucvtf", uint_to_fp, p.Reg, w.Reg>;
}

// Moves

class Move<RegisterClass to, RegisterClass from>
    : I<(outs to:$dst), (ins from:$src), "fmov", "$dst, $src">;

def FMOVSr : Move<FPR32, FPR32>;
def FMOVDr : Move<FPR64, FPR64>;
def FMOVWSr : Move<FPR32, GPR32>;
def FMOVXDr : Move<FPR64, GPR64>;
def FMOVSWr : Move<GPR32, FPR32>;
def FMOVDXr : Move<GPR64, FPR64>;

// A Q register under its vector name.
def V128 : RegisterOperand<FPR128> {
  let Spellings = [Spelling<"v$0", (all_of), [!foldl((lookup $x), !range(32), table, n,
                            !con(table, (lookup !cast<Register>("Q"#n), n)))]>];
}

def MOVv16i8 : I<(outs V128:$dst), (ins V128:$src), "mov", "${dst}.16b, ${src}.16b">;
def FMOVDXHighr : I<(outs GPR64:$dst), (ins V128:$src), "fmov", "$dst, ${src}.d[1]">;
let Constraints = "$low = $dst" in
def FMOVXDHighr : I<(outs V128:$dst), (ins V128:$low, GPR64:$src), "fmov", "${dst}.d[1], $src">;

def : Pat<(f128 (build_pair GPR64:$low, GPR64:$high)),
          (FMOVXDHighr (SUBREG_TO_REG 0, (FMOVXDr $low), dsub), $high)>;
def : Pat<(i64 (extract_bits FPR128:$quad, 0)), (FMOVDXr (subreg dsub, $quad))>;
def : Pat<(i64 (extract_bits FPR128:$quad, 64)), (FMOVDXHighr $quad)>;

// Constants

// A sign, a 3-bit exponent and a 4-bit fraction. Every such number is whole in units of 10^-7.
def ten_millionths
    : SDNodeXForm<(shl (mul (or (and $x, 15), 16), 78125), (xor (bit_field $x, 4, 3), 4))>;
def fpimm8 : UImm<i32, 8> {
  let Spellings = [Spelling<"#-${0}.0e-7", (and $x, 128), [(ten_millionths $x)]>,
                   Spelling<"#${0}.0e-7", (all_of), [(ten_millionths $x)]>];
}

multiclass FloatConstants<Precision p, int fraction, Instruction move, Instruction integer,
                          Register zero> {
  defvar exponent = !sub(p.Type.Size, !add(fraction, 1));
  defvar bias = !sub(!shl(1, !sub(exponent, 1)), 1);
  defvar unused = !sub(fraction, 4);

  let isReMaterializable = true, isAsCheapAsAMove = true in {
    def i : I<(outs p.Reg:$dst), (ins fpimm8:$imm), "fmov", "$dst, $imm">;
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

defm FMOVS : FloatConstants<Single, 23, FMOVWSr, MOVi32imm, WZR>;
defm FMOVD : FloatConstants<Double, 52, FMOVXDr, MOVi64imm, XZR>;
def : Pat<(f16 fpimm:$bits), (EXTRACT_SUBREG (FMOVWSr (MOVi32imm (and $bits, 0xffff))), hsub)>;

// A load beats three or four moves.
let Guard = (setugt (nonzero_chunks $bits), 2), AddedComplexity = 1 in
def : Pat<(f64 fpimm:$bits), (LDRDui (ADRP (page (pooled 8, $bits))), (pageoff (pooled 8, $bits)))>,
      Requires<[IsNear]>;

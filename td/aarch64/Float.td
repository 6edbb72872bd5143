// Scalar floating point. A half is only converted, and a quad only moved: the prelude's lowerings
// and library calls do the rest.

// Arithmetic

multiclass FloatUnary<string mnemonic, SDNode op> {
  foreach p = Precisions in
  def p.Letter#r : Unary<mnemonic, op, p.Reg>;
}

defm FABS   : FloatUnary<"fabs",   fabs>;
defm FNEG   : FloatUnary<"fneg",   fneg>;
defm FSQRT  : FloatUnary<"fsqrt",  fsqrt>;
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

defm FADD   : FloatBinary<"fadd",   fadd>;
defm FSUB   : FloatBinary<"fsub",   fsub>;
defm FMUL   : FloatBinary<"fmul",   fmul>;
defm FDIV   : FloatBinary<"fdiv",   fdiv>;
defm FMIN   : FloatBinary<"fmin",   fminimum>;
defm FMAX   : FloatBinary<"fmax",   fmaximum>;
defm FMINNM : FloatBinary<"fminnm", fminnum>;
defm FMAXNM : FloatBinary<"fmaxnm", fmaxnum>;

def FMADDSrrr : Ternary<"fmadd", FPR32, (fma FPR32:$a, FPR32:$b, FPR32:$c)>;
def FMADDDrrr : Ternary<"fmadd", FPR64, (fma FPR64:$a, FPR64:$b, FPR64:$c)>;
def FMSUBSrrr : Ternary<"fmsub", FPR32, (fma (fneg FPR32:$a), FPR32:$b, FPR32:$c)>;
def FMSUBDrrr : Ternary<"fmsub", FPR64, (fma (fneg FPR64:$a), FPR64:$b, FPR64:$c)>;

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

def FCVTZSUWSr : Unary<"fcvtzs", to_signed,   GPR32, FPR32>;
def FCVTZSUWDr : Unary<"fcvtzs", to_signed,   GPR32, FPR64>;
def FCVTZSUXSr : Unary<"fcvtzs", to_signed,   GPR64, FPR32>;
def FCVTZSUXDr : Unary<"fcvtzs", to_signed,   GPR64, FPR64>;
def FCVTZUUWSr : Unary<"fcvtzu", to_unsigned, GPR32, FPR32>;
def FCVTZUUWDr : Unary<"fcvtzu", to_unsigned, GPR32, FPR64>;
def FCVTZUUXSr : Unary<"fcvtzu", to_unsigned, GPR64, FPR32>;
def FCVTZUUXDr : Unary<"fcvtzu", to_unsigned, GPR64, FPR64>;

def SCVTFUWSri : Unary<"scvtf", sint_to_fp, FPR32, GPR32>;
def SCVTFUWDri : Unary<"scvtf", sint_to_fp, FPR64, GPR32>;
def SCVTFUXSri : Unary<"scvtf", sint_to_fp, FPR32, GPR64>;
def SCVTFUXDri : Unary<"scvtf", sint_to_fp, FPR64, GPR64>;
def UCVTFUWSri : Unary<"ucvtf", uint_to_fp, FPR32, GPR32>;
def UCVTFUWDri : Unary<"ucvtf", uint_to_fp, FPR64, GPR32>;
def UCVTFUXSri : Unary<"ucvtf", uint_to_fp, FPR32, GPR64>;
def UCVTFUXDri : Unary<"ucvtf", uint_to_fp, FPR64, GPR64>;

// Moves

class Move<RegisterClass to, RegisterClass from>
    : I<(outs to:$dst), (ins from:$src), "fmov", "$dst, $src">;

def FMOVSr  : Move<FPR32, FPR32>;
def FMOVDr  : Move<FPR64, FPR64>;
def FMOVWSr : Move<FPR32, GPR32>;
def FMOVXDr : Move<FPR64, GPR64>;
def FMOVSWr : Move<GPR32, FPR32>;
def FMOVDXr : Move<GPR64, FPR64>;

// A Q register under its vector name.
def V128 : RegisterOperand<FPR128> {
  let Spellings = [Spelling<"v$0", (all_of), [!foldl((lookup $x), !range(32), table, n,
                            !con(table, (lookup QRegisters[n], n)))]>];
}

def MOVv16i8 : I<(outs V128:$dst), (ins V128:$src), "mov", "${dst}.16b, ${src}.16b">;
def FMOVDXHighr : I<(outs GPR64:$dst), (ins V128:$src), "fmov", "$dst, ${src}.d[1]">;
let Constraints = "$low = $dst" in
def FMOVXDHighr : I<(outs V128:$dst), (ins V128:$low, GPR64:$src), "fmov", "${dst}.d[1], $src">;

def : Pat<(f128 (build_pair GPR64:$low, GPR64:$high)),
          (FMOVXDHighr (SUBREG_TO_REG 0, (FMOVXDr $low), dsub), $high)>;
def : Pat<(i64 (extract_bits FPR128:$quad, 0)), (FMOVDXr (subreg dsub, $quad))>;
def : Pat<(i64 (extract_bits FPR128:$quad, 64)), (FMOVDXHighr $quad)>;

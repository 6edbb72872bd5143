// NEON's arithmetic on floats, and their conversions to and from integers of the same size.

multiclass OneFloatVector<string mnemonic, bit u, bits<6> opcode, SDPatternOperator op> {
  foreach v = FloatLanes in
  def v.Name : VectorUnary<mnemonic, v, (op v.Type:$a)>, OneFloatVectorBits<v, u, opcode>;
}

defm FABS   : OneFloatVector<"fabs",   0, 0b101111, fabs>;
defm FNEG   : OneFloatVector<"fneg",   1, 0b101111, fneg>;
defm FSQRT  : OneFloatVector<"fsqrt",  1, 0b111111, fsqrt>;
defm FRINTN : OneFloatVector<"frintn", 0, 0b011000, froundeven>;
defm FRINTP : OneFloatVector<"frintp", 0, 0b111000, fceil>;
defm FRINTM : OneFloatVector<"frintm", 0, 0b011001, ffloor>;
defm FRINTZ : OneFloatVector<"frintz", 0, 0b111001, ftrunc>;
defm FRINTA : OneFloatVector<"frinta", 1, 0b011000, fround>;
defm FRINTX : OneFloatVector<"frintx", 1, 0b011001, frint>;
defm FRINTI : OneFloatVector<"frinti", 1, 0b111001, fnearbyint>;

multiclass TwoFloatVectors<string mnemonic, bit u, bits<6> opcode, SDPatternOperator op> {
  foreach v = FloatLanes in
  def v.Name : VectorBinary<mnemonic, v, (op v.Type:$a, v.Type:$b)>,
               TwoFloatVectorBits<v, u, opcode>;
}

defm FADD : TwoFloatVectors<"fadd", 0, 0b011010, fadd>;
defm FSUB : TwoFloatVectors<"fsub", 0, 0b111010, fsub>;
defm FMUL : TwoFloatVectors<"fmul", 1, 0b011011, fmul>;
defm FDIV : TwoFloatVectors<"fdiv", 1, 0b011111, fdiv>;

foreach v = FloatLanes in {
  defvar t = v.Type;
  def FMLA#t : VectorTernary<"fmla", v, (fma t:$a, t:$b, t:$c)>, TwoFloatVectorBits<v, 0, 0b011001>;
  def FMLS#t : VectorTernary<"fmls", v, (fma (fneg t:$a), t:$b, t:$c)>,
               TwoFloatVectorBits<v, 0, 0b111001>;
}

// The greater, the less, and the distance between them. NaNs and zeros fare as in Float.td.

class BinaryOnFloats<dag lane> : BinaryOnLanes<lane, llvm_anyfloat_ty>;
class PreferringNumbers<SDNode op>
    : BinaryOnFloats<(each_lane (op (unless_quiet $a, $b), (unless_quiet $b, $a)))>;
def float_distance : PatFrag<(ops node:$a, node:$b), (fabs (fsub $a, $b))>;

def int_aarch64_neon_fmax   : BinaryOnFloats<(fmaximum $a, $b)>;
def int_aarch64_neon_fmin   : BinaryOnFloats<(fminimum $a, $b)>;
def int_aarch64_neon_fmaxnm : PreferringNumbers<fmaximum>;
def int_aarch64_neon_fminnm : PreferringNumbers<fminimum>;
def int_aarch64_neon_fabd   : BinaryOnFloats<(float_distance $a, $b)>;

defm FMAX   : TwoFloatVectors<"fmax",   0, 0b011110, EitherBinary<fmaximum, int_aarch64_neon_fmax>>;
defm FMIN   : TwoFloatVectors<"fmin",   0, 0b111110, EitherBinary<fminimum, int_aarch64_neon_fmin>>;
defm FMAXNM : TwoFloatVectors<"fmaxnm", 0, 0b011000, int_aarch64_neon_fmaxnm>;
defm FMINNM : TwoFloatVectors<"fminnm", 0, 0b111000, int_aarch64_neon_fminnm>;
defm FABD   : TwoFloatVectors<"fabd", 1, 0b111010,
                              EitherBinary<float_distance, int_aarch64_neon_fabd>>;

foreach v = FloatLanes in {
  def : VectorPat<(fmaxnum v.Type:$a, v.Type:$b), (!cast<Instruction>("FMAXNM"#v.Name) $a, $b)>;
  def : VectorPat<(fminnum v.Type:$a, v.Type:$b), (!cast<Instruction>("FMINNM"#v.Name) $a, $b)>;
}

// Conversions. Those to integers saturate, and make 0 of a NaN.

class ToIntegers<dag lane> : Intrinsic<[llvm_anyint_ty], [llvm_anyfloat_ty], [IntrNoMem]> {
  let Meaning = lane;
}
def int_aarch64_neon_fcvtzs : ToIntegers<(fp_to_sint_sat $a)>;
def int_aarch64_neon_fcvtzu : ToIntegers<(fp_to_uint_sat $a)>;
def int_aarch64_neon_fcvtns : ToIntegers<(fp_to_sint_sat (froundeven $a))>;
def int_aarch64_neon_fcvtas : ToIntegers<(fp_to_sint_sat (fround $a))>;

multiclass VectorToIntegers<string mnemonic, bit u, bits<6> opcode, SDPatternOperator op> {
  foreach v = FloatLanes in
  def v.Name : VectorUnary<mnemonic, v, (IntegersFor<v>.Type (op v.Type:$a))>,
               OneFloatVectorBits<v, u, opcode>;
}
multiclass VectorFromIntegers<string mnemonic, bit u, bits<6> opcode, SDNode op> {
  foreach v = FloatLanes in
  def v.Name : VectorUnary<mnemonic, v, (v.Type (op IntegersFor<v>.Type:$a))>,
               OneFloatVectorBits<v, u, opcode>;
}

// The first of them is the meaning.
class Truncating<SDNode saturating, SDNode plain, Intrinsic same>
    : PatFrags<(ops node:$a), [(saturating $a), (plain $a), (same $a)]>;

defm FCVTZS : VectorToIntegers<"fcvtzs", 0, 0b111011,
                               Truncating<fp_to_sint_sat, fp_to_sint, int_aarch64_neon_fcvtzs>>;
defm FCVTZU : VectorToIntegers<"fcvtzu", 1, 0b111011,
                               Truncating<fp_to_uint_sat, fp_to_uint, int_aarch64_neon_fcvtzu>>;
defm FCVTNS : VectorToIntegers<"fcvtns", 0, 0b011010, int_aarch64_neon_fcvtns>;
defm FCVTAS : VectorToIntegers<"fcvtas", 0, 0b011100, int_aarch64_neon_fcvtas>;
defm SCVTF  : VectorFromIntegers<"scvtf", 0, 0b011101, sint_to_fp>;
defm UCVTF  : VectorFromIntegers<"ucvtf", 1, 0b011101, uint_to_fp>;

// Other compilers use these scalar forms, with the integer in a float's register.

class ConvertInLane<string mnemonic, Arrangement v, bit u, bits<6> opcode, SDNode op>
    : VectorI<(outs v.Reg:$dst), (ins v.Reg:$a), mnemonic, v, "$dst, $a">,
      OneFloatVectorBits<v, u, opcode>, Computes<(op $a)>;

foreach v = [OneLaneS, OneLaneD] in {
  def FCVTZSv1#v.Name : ConvertInLane<"fcvtzs", v, 0, 0b111011, fp_to_sint_sat>;
  def FCVTZUv1#v.Name : ConvertInLane<"fcvtzu", v, 1, 0b111011, fp_to_uint_sat>;
  def SCVTFv1#v.Name  : ConvertInLane<"scvtf",  v, 0, 0b011101, sint_to_fp>;
  def UCVTFv1#v.Name  : ConvertInLane<"ucvtf",  v, 1, 0b011101, uint_to_fp>;
  def FABD#v.Bits : VectorBinary<"fabd", v, (float_distance v.Reg:$a, v.Reg:$b)>,
                    TwoFloatVectorBits<v, 1, 0b111010>;
}

// Floating point: the F and D extensions. Library calls do the work on halves and quads.

// An instruction that rounds has three bits for its mode. DYN takes the mode from the register frm.
// What a pattern selects has the mode that C wants. The same name with _RM has it as an operand.
defvar RNE = 0b000;
defvar RTZ = 0b001;
defvar DYN = 0b111;

class RoundingMode<int unwritten> : UImm<i64, 3> {
  let Test = (none_of (one_of $x, 5, 6));
  let Names = ["rne", "rtz", "rdn", "rup", "rmm", "", "", "dyn"];
  let Spellings = [Spelling<"", (seteq $x, unwritten)>, Spelling<", $x">];
  // Meanings take frm to be as a program finds it.
  let Meaning = (lookup $x, 0, RoundTiesToEven, 1, RoundTowardZero, 2, RoundTowardNegative,
                            3, RoundTowardPositive, 4, RoundTiesToAway, DYN, RoundTiesToEven);
}
def rounding : RoundingMode<DYN>;
// For conversions that never have to round.
def exact_rounding : RoundingMode<RNE>;

class WithRounding<string mnemonic, RegisterClass to, dag inputs, string operands,
                   RoundingMode mode = rounding>
    : I<(outs to:$rd), !con(inputs, (ins mode:$rm)), mnemonic, "$rd, "#operands#"$rm">;
class GivesRounded<dag value> : Gives<(with_rounding $rm, value)>;

// In these formats, a `funct3` of ? is the operand $rm.

class FloatType<bits<5> funct5, Precision p, bits<3> funct3>
    : RType<{funct5, p.Format{1-0}}, funct3, OP_FP> {
  bits<3> rm = funct3;
  let Inst{14-12} = rm;
}

class FloatUnaryType<bits<5> funct5, bits<5> selector, Precision p, bits<3> funct3>
    : FloatType<funct5, p, funct3> {
  let rs2 = selector;
}

class R4Type<bits<7> opcode, Precision p, bits<3> funct3> : FloatType<?, p, funct3> {
  bits<5> rs3;
  let Inst{31-27} = rs3;
  let Inst{6-0} = opcode;
}

// Arithmetic

multiclass FloatBinary<string mnemonic, SDNode op, int funct5 = NoBits, int funct3 = DYN> {
  foreach p = Precisions in {
    defvar inputs = (ins p.Reg:$rs1, p.Reg:$rs2);
    let hasEncoding = !ne(funct5, NoBits) in
    def _#p.Letter : I<(outs p.Reg:$rd), inputs, mnemonic#p.Suffix, "$rd, $rs1, $rs2",
                       [(set p.Reg:$rd, (op p.Reg:$rs1, p.Reg:$rs2))]>,
                     FloatType<funct5, p, funct3>;
    if !and(!ne(funct5, NoBits), !eq(funct3, DYN)) then
    def _#p.Letter#_RM : WithRounding<mnemonic#p.Suffix, p.Reg, inputs, "$rs1, $rs2">,
                         FloatType<funct5, p, ?>, GivesRounded<(op $rs1, $rs2)>;
  }
}

// Any NaN gives way to a number, and -0 is less than +0.
class OnNumbers<SDNode op> : Gives<(op (select (is_nan $rs1), $rs2, $rs1),
                                       (select (is_nan $rs2), $rs1, $rs2))>;

defm FADD : FloatBinary<"fadd", fadd, 0b00000>;
defm FSUB : FloatBinary<"fsub", fsub, 0b00001>;
defm FMUL : FloatBinary<"fmul", fmul, 0b00010>;
defm FDIV : FloatBinary<"fdiv", fdiv, 0b00011>;
defm FMIN : FloatBinary<"fmin", fminnum, 0b00101, 0b000>, OnNumbers<fminimum>;
defm FMAX : FloatBinary<"fmax", fmaxnum, 0b00101, 0b001>, OnNumbers<fmaximum>;
defm FSGNJ : FloatBinary<"fsgnj", fcopysign, 0b00100, 0b000>;

multiclass FloatUnary<string mnemonic, dag value, RegisterClass to, RegisterClass from, int funct5,
                      int selector, Precision p, bit isExact = false> {
  def NAME : Unary<mnemonic, value, to, from>,
             FloatUnaryType<funct5, selector, p, !if(isExact, RNE, DYN)>;
  def _RM : WithRounding<mnemonic, to, (ins from:$rs1), "$rs1",
                         !if(isExact, exact_rounding, rounding)>,
            FloatUnaryType<funct5, selector, p, ?>,
            Gives<!if(isExact, value, (with_rounding $rm, value))>;
}

class Fused<string mnemonic, Precision p, dag value>
    : WithRounding<mnemonic#p.Suffix, p.Reg, (ins p.Reg:$rs1, p.Reg:$rs2, p.Reg:$rs3),
                   "$rs1, $rs2, $rs3">, GivesRounded<value>;

foreach p = Precisions in {
  defm FSQRT_#p.Letter
      : FloatUnary<"fsqrt"#p.Suffix, (fsqrt p.Reg:$rs1), p.Reg, p.Reg, 0b01011, 0, p>;

  def FMADD_#p.Letter : I<(outs p.Reg:$rd), (ins p.Reg:$rs1, p.Reg:$rs2, p.Reg:$rs3),
                          "fmadd"#p.Suffix, "$rd, $rs1, $rs2, $rs3",
                          [(set p.Reg:$rd, (fma p.Reg:$rs1, p.Reg:$rs2, p.Reg:$rs3))]>,
                        R4Type<0b1000011, p, DYN>;
  def FMADD_#p.Letter#_RM : Fused<"fmadd", p, (fma $rs1, $rs2, $rs3)>, R4Type<0b1000011, p, ?>;
  def FMSUB_#p.Letter#_RM : Fused<"fmsub", p, (fma $rs1, $rs2, (fneg $rs3))>,
                            R4Type<0b1000111, p, ?>;
  def FNMSUB_#p.Letter#_RM : Fused<"fnmsub", p, (fma (fneg $rs1), $rs2, $rs3)>,
                             R4Type<0b1001011, p, ?>;
  def FNMADD_#p.Letter#_RM : Fused<"fnmadd", p, (fma (fneg $rs1), $rs2, (fneg $rs3))>,
                             R4Type<0b1001111, p, ?>;
}

// Signs. FSGNJ itself is above.

class SignInjection<string mnemonic, Precision p, dag sign, bits<3> funct3>
    : I<(outs p.Reg:$rd), (ins p.Reg:$rs1, p.Reg:$rs2), mnemonic#p.Suffix, "$rd, $rs1, $rs2">,
      FloatType<0b00100, p, funct3>, Gives<(fcopysign $rs1, sign)>;

def FSGNJN_S : SignInjection<"fsgnjn", Single, (fneg $rs2), 0b001>;
def FSGNJN_D : SignInjection<"fsgnjn", Double, (fneg $rs2), 0b001>;
def FSGNJX_S : SignInjection<"fsgnjx", Single, (xor $rs1, $rs2), 0b010>;
def FSGNJX_D : SignInjection<"fsgnjx", Double, (xor $rs1, $rs2), 0b010>;

multiclass OwnSign<string mnemonic, SDNode op, Precision p, Instruction injection> {
  def NAME : Unary<mnemonic, (op p.Reg:$rs1), p.Reg>, Macro<[(injection $rd, $rs1, $rs1)]>;
  def : InstAlias<mnemonic#"\t$rd, $rs", (injection $rd, $rs, $rs)>;
}
defm FNEG_S : OwnSign<"fneg.s", fneg, Single, FSGNJN_S>;
defm FNEG_D : OwnSign<"fneg.d", fneg, Double, FSGNJN_D>;
defm FABS_S : OwnSign<"fabs.s", fabs, Single, FSGNJX_S>;
defm FABS_D : OwnSign<"fabs.d", fabs, Double, FSGNJX_D>;
def : InstAlias<"fmv.s\t$rd, $rs", (FSGNJ_S $rd, $rs, $rs)>;
def : InstAlias<"fmv.d\t$rd, $rs", (FSGNJ_D $rd, $rs, $rs)>;

// Conversions

defm FCVT_D_S : FloatUnary<"fcvt.d.s", (fpextend FPR32:$rs1), FPR64, FPR32, 0b01000, Single.Format,
                           Double, isExact = true>;
defm FCVT_S_D : FloatUnary<"fcvt.s.d", (fpround FPR64:$rs1), FPR32, FPR64, 0b01000, Double.Format,
                           Single>;

// The nearest integer that fits, or for a NaN the greatest. Even an unsigned word is sign-extended.
class ToInteger<ValueType type, int selector, dag number> : SignExtends<type> {
  defvar isUnsigned = !and(selector, 1);
  defvar nearest = !if(isUnsigned, (select (is_nan $rs1), -1, (fp_to_uint_sat number)),
                       (select (is_nan $rs1), (srl -1, 1), (fp_to_sint_sat number)));
  list<dag> Semantics = !if(!eq(selector, NoBits), ?, [(set $rd, (sext (type nearest)))]);
}

multiclass Conversions<string integer, ValueType type, SDNode toInteger, SDNode toFloat,
                       int selector = NoBits> {
  let hasEncoding = !ne(selector, NoBits) in
  foreach p = Precisions in {
    defvar truncation = "fcvt."#!tolower(integer)#p.Suffix;
    def _#integer#_#p.Letter : I<(outs GPR:$rd), (ins p.Reg:$rs1), truncation, "$rd, $rs1, rtz",
                                 [(set GPR:$rd, (type (toInteger p.Reg:$rs1)))]>,
                               FloatUnaryType<0b11000, selector, p, RTZ>,
                               ToInteger<type, selector, (p.Type $rs1)>;
    def _#integer#_#p.Letter#_RM : WithRounding<truncation, GPR, (ins p.Reg:$rs1), "$rs1">,
                                   FloatUnaryType<0b11000, selector, p, ?>,
                                   ToInteger<type, selector, (with_rounding $rm, (frint $rs1))>;
    defm _#p.Letter#_#integer
        : FloatUnary<"fcvt"#p.Suffix#"."#!tolower(integer), (toFloat type:$rs1), p.Reg, GPR,
                     0b11010, selector, p, isExact = !lt(type.Size, p.Type.Size)>;
  }
}

defm FCVT : Conversions<"W", i32, fp_to_sint, sint_to_fp, 0>;
defm FCVT : Conversions<"WU", i32, fp_to_uint, uint_to_fp, 1>;
defm FCVT : Conversions<"L", i64, fp_to_sint, sint_to_fp, 2>;
defm FCVT : Conversions<"LU", i64, fp_to_uint, uint_to_fp, 3>;

// Moves, classes and constants

class Move<string mnemonic, RegisterClass to, RegisterClass from>
    : I<(outs to:$rd), (ins from:$rs1), mnemonic, "$rd, $rs1">;

def FMV_W_X : Move<"fmv.w.x", FPR32, GPR>, FloatUnaryType<0b11110, 0, Single, 0b000>,
              Gives<(trunc $rs1)>;
def FMV_D_X : Move<"fmv.d.x", FPR64, GPR>, FloatUnaryType<0b11110, 0, Double, 0b000>,
              Gives<(i64 $rs1)>;
def FMV_X_W : Move<"fmv.x.w", GPR, FPR32>, FloatUnaryType<0b11100, 0, Single, 0b000>,
              Gives<(sext (raw_single $rs1))>;
def FMV_X_D : Move<"fmv.x.d", GPR, FPR64>, FloatUnaryType<0b11100, 0, Double, 0b000>,
              Gives<(i64 $rs1)>;
def : MnemonicAlias<"fmv.s.x", "fmv.w.x">;
def : MnemonicAlias<"fmv.x.s", "fmv.x.w">;

// One of ten bits, for the kind of value: from minus infinity up, and then the two kinds of NaN.
// is_fpclass has the same kinds, with the NaNs first.
defvar ClassMasks = [4, 8, 16, 32, 64, 128, 256, 512, 1, 2];
defvar FloatClass = !foldl((i64 0), !range(10), others, n,
                           (select (is_fpclass $rs1, ClassMasks[n]), !shl(1, n), others));
def FCLASS_S : Move<"fclass.s", GPR, FPR32>, FloatUnaryType<0b11100, 0, Single, 0b001>,
               Gives<FloatClass>;
def FCLASS_D : Move<"fclass.d", GPR, FPR64>, FloatUnaryType<0b11100, 0, Double, 0b001>,
               Gives<FloatClass>;

def : Pat<(f32 fpimm:$bits), (FMV_W_X (PseudoLI $bits))>;
def : Pat<(f64 fpimm:$bits), (FMV_D_X (PseudoLI $bits))>;

// Floating point: the F and D extensions. Library calls do the work on halves and quads.

multiclass FloatBinary<string mnemonic, SDNode op> {
  foreach p = Precisions in
  def _#p.Letter : I<(outs p.Reg:$rd), (ins p.Reg:$rs1, p.Reg:$rs2), mnemonic#p.Suffix,
                     "$rd, $rs1, $rs2", [(set p.Reg:$rd, (op p.Reg:$rs1, p.Reg:$rs2))]>;
}

defm FADD : FloatBinary<"fadd", fadd>;
defm FSUB : FloatBinary<"fsub", fsub>;
defm FMUL : FloatBinary<"fmul", fmul>;
defm FDIV : FloatBinary<"fdiv", fdiv>;
defm FMIN : FloatBinary<"fmin", fminnum>;
defm FMAX : FloatBinary<"fmax", fmaxnum>;
defm FSGNJ : FloatBinary<"fsgnj", fcopysign>;

foreach p = Precisions in {
  def FSQRT_#p.Letter : Unary<"fsqrt"#p.Suffix, (fsqrt p.Reg:$rs1), p.Reg>;
  def FNEG_#p.Letter : Unary<"fneg"#p.Suffix, (fneg p.Reg:$rs1), p.Reg>;
  def FABS_#p.Letter : Unary<"fabs"#p.Suffix, (fabs p.Reg:$rs1), p.Reg>;
  def FMADD_#p.Letter : I<(outs p.Reg:$rd), (ins p.Reg:$rs1, p.Reg:$rs2, p.Reg:$rs3),
                          "fmadd"#p.Suffix, "$rd, $rs1, $rs2, $rs3",
                          [(set p.Reg:$rd, (fma p.Reg:$rs1, p.Reg:$rs2, p.Reg:$rs3))]>;
}

// Conversions

def FCVT_D_S : Unary<"fcvt.d.s", (fpextend FPR32:$rs1), FPR64, FPR32>;
def FCVT_S_D : Unary<"fcvt.s.d", (fpround FPR64:$rs1), FPR32, FPR64>;

multiclass Conversions<string integer, ValueType type, SDNode toInteger, SDNode toFloat> {
  foreach p = Precisions in {
    def _#integer#_#p.Letter : I<(outs GPR:$rd), (ins p.Reg:$rs1),
                                 "fcvt."#!tolower(integer)#p.Suffix, "$rd, $rs1, rtz",
                                 [(set GPR:$rd, (type (toInteger p.Reg:$rs1)))]>;
    def _#p.Letter#_#integer : Unary<"fcvt"#p.Suffix#"."#!tolower(integer), (toFloat type:$rs1),
                                     p.Reg, GPR>;
  }
}

defm FCVT : Conversions<"W", i32, fp_to_sint, sint_to_fp>;
defm FCVT : Conversions<"WU", i32, fp_to_uint, uint_to_fp>;
defm FCVT : Conversions<"L", i64, fp_to_sint, sint_to_fp>;
defm FCVT : Conversions<"LU", i64, fp_to_uint, uint_to_fp>;

// Moves and constants

class Move<string mnemonic, RegisterClass to, RegisterClass from>
    : I<(outs to:$rd), (ins from:$rs1), mnemonic, "$rd, $rs1">;

foreach p = Precisions in {
  defvar size = !tolower(p.SizeLetter);
  def FMV_#p.SizeLetter#_X : Move<"fmv."#size#".x", p.Reg, GPR>;
  def FMV_X_#p.SizeLetter : Move<"fmv.x."#size, GPR, p.Reg>;
  def : Pat<(p.Type fpimm:$bits), (!cast<Instruction>("FMV_"#p.SizeLetter#"_X") (PseudoLI $bits))>;
}

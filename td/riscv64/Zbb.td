// Zbb: basic bit manipulation.

def FeatureZbb : SubtargetFeature<"zbb", "Basic bit manipulation">;
def HasZbb : Has<FeatureZbb>;

let Predicates = [HasZbb] in {
  def ANDN : Binary<"andn", (and i64:$rs1, (not i64:$rs2))>;
  def ORN : Binary<"orn", (or i64:$rs1, (not i64:$rs2))>;
  def XNOR : Binary<"xnor", (not (xor i64:$rs1, i64:$rs2))>;

  def MIN : RegReg<"min", smin>;
  def MAX : RegReg<"max", smax>;
  def MINU : RegReg<"minu", umin>;
  def MAXU : RegReg<"maxu", umax>;

  def ROL : RegReg<"rol", rotl>;
  def ROR : RegReg<"ror", rotr>;
  def RORI : RegImm<"rori", rotr, uimm6>;
  defm ROLW : WordRegReg<"rolw", rotl>;
  defm RORW : WordRegReg<"rorw", rotr>;
  defm RORIW : WordRegImm<"roriw", rotr, uimm5>;

  def CLZ : Unary<"clz", (ctlz i64:$rs1)>;
  def CTZ : Unary<"ctz", (cttz i64:$rs1)>;
  def CPOP : Unary<"cpop", (ctpop i64:$rs1)>;
  def CLZW : Unary<"clzw", (ctlz i32:$rs1)>;
  // It is defined for 0 too, but there QEMU 7.2 counts on into the upper half.
  def CTZW : Unary<"ctzw", (cttz_zero_undef i32:$rs1)>;
  def CPOPW : Unary<"cpopw", (ctpop i32:$rs1)>;

  def REV8 : Unary<"rev8", (bswap i64:$rs1)>;
  def SEXT_B : Unary<"sext.b", (i64 (sext i8:$rs1))>;
  def SEXT_H : Unary<"sext.h", (i64 (sext i16:$rs1))>;
  def ZEXT_H : Unary<"zext.h", (i64 (zext i16:$rs1))>;
}

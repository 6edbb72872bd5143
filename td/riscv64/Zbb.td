// Zbb: basic bit manipulation.

def FeatureZbb : SubtargetFeature<"zbb", "Basic bit manipulation">;
def HasZbb : Has<FeatureZbb>;

def int_riscv_orc_b : Intrinsic<[llvm_anyint_ty], [LLVMMatchType<0>], [IntrNoMem]>;

def filled_if_any : PatFrag<(ops node:$a, node:$mask),
                            (select (seteq (and $a, $mask), 0), 0, $mask)>;

let Predicates = [HasZbb] in {
  def ANDN : Binary<"andn", (and i64:$rs1, (not i64:$rs2))>, RType<0b0100000, 0b111, OP>,
             ResultIs<[(sign_extended $rs1, $rs2), (zero_extended $rs1)]>;
  def ORN : Binary<"orn", (or i64:$rs1, (not i64:$rs2))>, RType<0b0100000, 0b110, OP>,
            ResultIs<[(sign_extended $rs1, $rs2)]>;
  def XNOR : Binary<"xnor", (not (xor i64:$rs1, i64:$rs2))>, RType<0b0100000, 0b100, OP>,
             ResultIs<[(sign_extended $rs1, $rs2)]>;

  def MIN : RegReg<"min", smin>, RType<0b0000101, 0b100, OP>, LikeBothInputs;
  def MAX : RegReg<"max", smax>, RType<0b0000101, 0b110, OP>, LikeBothInputs;
  def MINU : RegReg<"minu", umin>, RType<0b0000101, 0b101, OP>, ZerosOfEitherInput;
  def MAXU : RegReg<"maxu", umax>, RType<0b0000101, 0b111, OP>, LikeBothInputs;

  def ROL : RegReg<"rol", rotl>, RType<0b0110000, 0b001, OP>;
  def ROR : RegReg<"ror", rotr>, RType<0b0110000, 0b101, OP>;
  def RORI : RegImm<"rori", rotr, uimm6>, ShiftType<0b011000, 0b101, OP_IMM>;
  defm ROLW : WordRegReg<"rolw", rotl>, RType<0b0110000, 0b001, OP_32>, OnWords<rotl>;
  defm RORW : WordRegReg<"rorw", rotr>, RType<0b0110000, 0b101, OP_32>, OnWords<rotr>;
  defm RORIW : WordRegImm<"roriw", rotr, uimm5>, RType<0b0110000, 0b101, OP_IMM_32>, OnWords<rotr>;

  def CLZ : Unary<"clz", (ctlz i64:$rs1)>, UnaryType<0b0110000, 0, 0b001, OP_IMM>,
            ZeroExtends<7>;
  def CTZ : Unary<"ctz", (cttz i64:$rs1)>, UnaryType<0b0110000, 1, 0b001, OP_IMM>,
            ZeroExtends<7>;
  def CPOP : Unary<"cpop", (ctpop i64:$rs1)>, UnaryType<0b0110000, 2, 0b001, OP_IMM>,
             ZeroExtends<7>;
  def CLZW : Unary<"clzw", (ctlz i32:$rs1)>, UnaryType<0b0110000, 0, 0b001, OP_IMM_32>,
             Gives<(zext (ctlz i32:$rs1))>, ZeroExtends<6>;
  // The pattern leaves 0 out, for the emulator's sake.
  def CTZW : Unary<"ctzw", (cttz_zero_undef i32:$rs1)>, UnaryType<0b0110000, 1, 0b001, OP_IMM_32>,
             Gives<(zext (cttz i32:$rs1))>, ZeroExtends<6>,
             EmulatorFault<"where the word is 0, QEMU 7.2 counts on into the upper half">;
  def CPOPW : Unary<"cpopw", (ctpop i32:$rs1)>, UnaryType<0b0110000, 2, 0b001, OP_IMM_32>,
              Gives<(zext (ctpop i32:$rs1))>, ZeroExtends<6>;

  def REV8 : Unary<"rev8", (bswap i64:$rs1)>, UnaryType<0b0110101, 24, 0b101, OP_IMM>;
  // Each byte that is not zero becomes all ones.
  def ORC_B : Unary<"orc.b", (int_riscv_orc_b (word_or_whole $rs1))>,
              UnaryType<0b0010100, 7, 0b101, OP_IMM>,
              Gives<!foldl((i64 0), !range(0, 64, 8), others, first,
                           (or others, (filled_if_any $rs1, !shl(0xff, first))))>;

  def SEXT_B : Unary<"sext.b", (i64 (sext i8:$rs1))>, UnaryType<0b0110000, 4, 0b001, OP_IMM>,
               SignExtends<i8>;
  def SEXT_H : Unary<"sext.h", (i64 (sext i16:$rs1))>, UnaryType<0b0110000, 5, 0b001, OP_IMM>,
               SignExtends<i16>;
  def ZEXT_H : Unary<"zext.h", (i64 (zext i16:$rs1))>, UnaryType<0b0000100, 0, 0b100, OP_32>,
               ZeroExtends<16>;
}

def : MnemonicAlias<"ror", "rori">;
def : MnemonicAlias<"rorw", "roriw">;

def PseudoSEXT_B : ExtendByShifts<"sext.b", SRAI, 56, HasZbb>;
def PseudoSEXT_H : ExtendByShifts<"sext.h", SRAI, 48, HasZbb>;
def PseudoZEXT_H : ExtendByShifts<"zext.h", SRLI, 48, HasZbb>;

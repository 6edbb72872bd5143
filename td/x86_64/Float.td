// Scalar floating point. A half or a quad is only moved: library calls do the rest.

// Moves

// A whole register. MOVAPS and MOVDQA need aligned memory. `defm MOVAPS` makes MOVAPSrr, MOVAPSrm,
// MOVAPSmr and MOVAPSrr_REV.
multiclass WholeMoves<string mnemonic, int load, int store>
    : MoveForms<mnemonic, load, VR128, VR128> {
  def mr     : Store<mnemonic, VR128>, EncMR<store>;
  def rr_REV : Move<mnemonic, VR128, VR128>, EncMR<store>;
}

defm MOVAPS : WholeMoves<"movaps", 0x0F28,   0x0F29>;
defm MOVAPD : WholeMoves<"movapd", 0x660F28, 0x660F29>;
defm MOVUPS : WholeMoves<"movups", 0x0F10,   0x0F11>;
defm MOVUPD : WholeMoves<"movupd", 0x660F10, 0x660F11>;
defm MOVDQA : WholeMoves<"movdqa", 0x660F6F, 0x660F7F>;
defm MOVDQU : WholeMoves<"movdqu", 0xF30F6F, 0xF30F7F>;
def : Pat<(f128 (load addr:$address)), (MOVUPSrm $address)>;
def : Pat<(store VR128:$src, addr:$address), (MOVUPSmr $address, $src)>;

// One float. A load zeroes the rest of the register, and a move between registers keeps it.
let isReMaterializable = true in {
  def MOVSSrm : Load<"movss", FR32>, EncRM<0xF30F10>;
  def MOVSDrm : Load<"movsd", FR64>, EncRM<0xF20F10>;
}
def MOVSSmr : Store<"movss", FR32>, EncMR<0xF30F11>;
def MOVSDmr : Store<"movsd", FR64>, EncMR<0xF20F11>;
def MOVSSrr : InPlaceRR<"movss", VR128>, EncRM<0xF30F10>;
def MOVSDrr : InPlaceRR<"movsd", VR128>, EncRM<0xF20F10>;
def : Pat<(f32 (load addr:$address)), (MOVSSrm $address)>;
def : Pat<(f64 (load addr:$address)), (MOVSDrm $address)>;
def : Pat<(store FR32:$src, addr:$address), (MOVSSmr $address, $src)>;
def : Pat<(store FR64:$src, addr:$address), (MOVSDmr $address, $src)>;

// The lowest 32 or 64 bits, as an integer. These zero the rest of an XMM register that they write.
defm MOVDI2SS    : MoveForms<"movd", 0x660F6E, FR32, GR32>;
def MOVSS2DIrr   : Move<"movd", GR32, FR32>, EncMR<0x660F7E>;
def MOVSS2DImr   : Store<"movd", FR32>, EncMR<0x660F7E>;
def MOV64toPQIrr : Move<"movq", VR128, GR64>, EncRM<0x660F6E, Quad>;
def MOVPQIto64rr : Move<"movq", GR64, VR128>, EncMR<0x660F7E, Quad>;
def : InstAlias<"movd\t$src, $dst", (MOV64toPQIrr $dst, $src), 0>;
def : InstAlias<"movd\t$src, $dst", (MOVPQIto64rr $dst, $src), 0>;
def MOV64toSDrr  : Move<"movq", FR64, GR64>, AssembledAs<(MOV64toPQIrr $dst, $src)>;
def MOVSDto64rr  : Move<"movq", GR64, FR64>, AssembledAs<(MOVPQIto64rr $dst, $src)>;
defm MOVQI2PQI   : MoveForms<"movq", 0xF30F7E, VR128, VR128>;
def MOVPQI2QImr  : Store<"movq", VR128>, EncMR<0x660FD6>;

// The lower or the upper half.
def MOVLPSrm  : InPlaceRM<"movlps", VR128>,  EncRM<0x0F12>;
def MOVLPSmr  : Store<"movlps", VR128>,      EncMR<0x0F13>;
def MOVHPSrm  : InPlaceRM<"movhps", VR128>,  EncRM<0x0F16>;
def MOVHPSmr  : Store<"movhps", VR128>,      EncMR<0x0F17>;
def MOVLPDrm  : InPlaceRM<"movlpd", VR128>,  EncRM<0x660F12>;
def MOVLPDmr  : Store<"movlpd", VR128>,      EncMR<0x660F13>;
def MOVHPDrm  : InPlaceRM<"movhpd", VR128>,  EncRM<0x660F16>;
def MOVHPDmr  : Store<"movhpd", VR128>,      EncMR<0x660F17>;
def MOVHLPSrr : InPlaceRR<"movhlps", VR128>, EncRM<0x0F12>;
def MOVLHPSrr : InPlaceRR<"movlhps", VR128>, EncRM<0x0F16>;

// The sign of each lane.
def MOVMSKPSrr : Move<"movmskps", GR32, VR128>, EncRM<0x0F50>;
def MOVMSKPDrr : Move<"movmskpd", GR32, VR128>, EncRM<0x660F50>;

// Lanes in another order.
defm PUNPCKLDQ  : InPlaceForms<"punpckldq",  0x660F62, VR128>;
defm PUNPCKLQDQ : InPlaceForms<"punpcklqdq", 0x660F6C, VR128>;
defm PUNPCKHQDQ : InPlaceForms<"punpckhqdq", 0x660F6D, VR128>;
defm UNPCKLPS   : InPlaceForms<"unpcklps",   0x0F14,   VR128>;
defm UNPCKLPD   : InPlaceForms<"unpcklpd",   0x660F14, VR128>;
defm UNPCKHPD   : InPlaceForms<"unpckhpd",   0x660F15, VR128>;

class Shuffle<DAGOperand source>
    : I<(outs VR128:$dst), (ins source:$src, uimm8:$order), "pshufd", "$$$order, $src, $dst">,
      EncRMI<0x660F70> {
  let mayLoad = !eq(source, mem);
}
def PSHUFDri : Shuffle<VR128>;
def PSHUFDmi : Shuffle<mem>;

defvar UpperHalfTwice = 0b11101110;
def : Pat<(f128 (build_pair GR64:$low, GR64:$high)),
          (PUNPCKLQDQrr (MOV64toPQIrr $low), (MOV64toPQIrr $high))>;
def : Pat<(i64 (extract_bits VR128:$quad, 0)), (MOVPQIto64rr $quad)>;
def : Pat<(i64 (extract_bits VR128:$quad, 64)), (MOVPQIto64rr (PSHUFDri $quad, UpperHalfTwice))>;

// Logic on all the bits of a register. ANDPS, ANDPD and PAND differ only in speed, as do the
// others. ANDN gives $b without the bits of $a.

multiclass FloatLogic<string mnemonic, int opcode> {
  defm PS : InPlaceForms<mnemonic#"ps", opcode, VR128>;
  defm PD : InPlaceForms<mnemonic#"pd", !add(0x660000, opcode), VR128>;
}

defm AND   : FloatLogic<"and",  0x0F54>;
defm ANDN  : FloatLogic<"andn", 0x0F55>;
defm OR    : FloatLogic<"or",   0x0F56>;
defm XOR   : FloatLogic<"xor",  0x0F57>;
defm PAND  : InPlaceForms<"pand",  0x660FDB, VR128>;
defm PANDN : InPlaceForms<"pandn", 0x660FDF, VR128>;
defm POR   : InPlaceForms<"por",   0x660FEB, VR128>;
defm PXOR  : InPlaceForms<"pxor",  0x660FEF, VR128>;

// Of a register with itself, it gives all ones.
defm PCMPEQD : InPlaceForms<"pcmpeqd", 0x660F76, VR128>;

// The same logic for scalars. The forms for singles serve doubles too, and are a byte shorter.
class ScalarLogic<string mnemonic, RegisterClass reg, Instruction whole>
    : InPlaceRR<mnemonic, reg>, AssembledAs<(whole $dst, $a, $b)>;

let isCommutable = true in {
  def FsANDPSrr : ScalarLogic<"andps", FR32, ANDPSrr>;
  def FsANDPDrr : ScalarLogic<"andps", FR64, ANDPSrr>;
  def FsORPSrr  : ScalarLogic<"orps",  FR32, ORPSrr>;
  def FsORPDrr  : ScalarLogic<"orps",  FR64, ORPSrr>;
  def FsXORPSrr : ScalarLogic<"xorps", FR32, XORPSrr>;
  def FsXORPDrr : ScalarLogic<"xorps", FR64, XORPSrr>;
}
def FsANDNPSrr : ScalarLogic<"andnps", FR32, ANDNPSrr>;
def FsANDNPDrr : ScalarLogic<"andnps", FR64, ANDNPSrr>;

// Constants

let isReMaterializable = true, isAsCheapAsAMove = true in {
  def FsFLD0SS : I<(outs FR32:$dst), (ins), "xorps", "$dst, $dst">,
                 AssembledAs<(XORPSrr $dst, $dst, $dst)>;
  def FsFLD0SD : I<(outs FR64:$dst), (ins), "xorps", "$dst, $dst">,
                 AssembledAs<(XORPSrr $dst, $dst, $dst)>;
}
let Guard = (seteq $bits, 0), AddedComplexity = 1 in {
  def : Pat<(f32 fpimm:$bits), (FsFLD0SS)>;
  def : Pat<(f64 fpimm:$bits), (FsFLD0SD)>;
}

def : Pat<(f16 fpimm:$bits), (MOVDI2SSrr (MOV32ri (and $bits, 0xffff)))>;
def : Pat<(f32 fpimm:$bits), (MOVSSrm (at_symbol (pooled 4, $bits)))>;
def : Pat<(f64 fpimm:$bits), (MOVSDrm (at_symbol (pooled 8, $bits)))>;

// Arithmetic. `defm ADD` makes ADDSSrr, ADDSSrm, ADDSDrr and ADDSDrm.

multiclass FloatBinary<string mnemonic, SDPatternOperator op, bit commutes, int opcode = -1> {
  let hasEncoding = !ge(opcode, 0) in
  foreach p = Precisions in {
    let isCommutable = commutes in
    def S#p.Letter#rr : BinaryRR<mnemonic#p.Suffix, op, p.Reg>, EncRM<!add(p.Prefix, opcode)>;
    def S#p.Letter#rm : BinaryRM<mnemonic#p.Suffix, op, p.Reg>, EncRM<!add(p.Prefix, opcode)>;
  }
}

defm ADD : FloatBinary<"add", fadd, commutes = true,  opcode = 0x0F58>;
defm SUB : FloatBinary<"sub", fsub, commutes = false, opcode = 0x0F5C>;
defm MUL : FloatBinary<"mul", fmul, commutes = true,  opcode = 0x0F59>;
defm DIV : FloatBinary<"div", fdiv, commutes = false, opcode = 0x0F5E>;

// Gives $a if it passes the comparison with $b, and otherwise $b.
class Extremum<string mnemonic, PatFrag passes, RegisterClass reg>
    : InPlaceRR<mnemonic, reg, [(set reg:$dst, (select (passes reg:$a, reg:$b), $a, $b))]>;

let AddedComplexity = 2 in {
  def MINSSrr : Extremum<"minss", setolt, FR32>, EncRM<0xF30F5D>;
  def MINSDrr : Extremum<"minsd", setolt, FR64>, EncRM<0xF20F5D>;
  def MAXSSrr : Extremum<"maxss", setogt, FR32>, EncRM<0xF30F5F>;
  def MAXSDrr : Extremum<"maxsd", setogt, FR64>, EncRM<0xF20F5F>;

  def : Pat<(select (setogt FR32:$b, FR32:$a), $a, $b), (MINSSrr $a, $b)>;
  def : Pat<(select (setogt FR64:$b, FR64:$a), $a, $b), (MINSDrr $a, $b)>;
  def : Pat<(select (setolt FR32:$b, FR32:$a), $a, $b), (MAXSSrr $a, $b)>;
  def : Pat<(select (setolt FR64:$b, FR64:$a), $a, $b), (MAXSDrr $a, $b)>;
}
def MINSSrm : InPlaceRM<"minss", FR32>, EncRM<0xF30F5D>;
def MINSDrm : InPlaceRM<"minsd", FR64>, EncRM<0xF20F5D>;
def MAXSSrm : InPlaceRM<"maxss", FR32>, EncRM<0xF30F5F>;
def MAXSDrm : InPlaceRM<"maxsd", FR64>, EncRM<0xF20F5F>;

// The sign is changed with masks.
multiclass SignChanges<Precision p, Instruction MOVrm, Instruction AND, Instruction OR,
                       Instruction XOR> {
  defvar bytes = !div(p.Type.Size, 8);
  defvar sign = !shl(-1, !sub(p.Type.Size, 1));
  defvar signMask = (MOVrm (at_symbol (pooled bytes, sign)));
  defvar magnitude = (AND $a, (MOVrm (at_symbol (pooled bytes, (not sign)))));

  def : Pat<(fneg p.Reg:$a), (XOR $a, signMask)>;
  def : Pat<(fabs p.Reg:$a), magnitude>;
  def : Pat<(fcopysign p.Reg:$a, p.Reg:$b), (OR magnitude, (AND $b, signMask))>;
}

defm : SignChanges<Single, MOVSSrm, FsANDPSrr, FsORPSrr, FsXORPSrr>;
defm : SignChanges<Double, MOVSDrm, FsANDPDrr, FsORPDrr, FsXORPDrr>;

// Roots and conversions. One that gives a float keeps the rest of its result's register, and so
// waits for whatever wrote it last. Working in place, or clearing the register first, ends that.

class InPlaceUnary<string mnemonic, SDNode op, RegisterClass reg>
    : InPlace<mnemonic, reg, (ins), "$dst, $dst", [(set reg:$dst, (op reg:$a))]>;

defm SQRTSS : MoveForms<"sqrtss", 0xF30F51, FR32, FR32>;
defm SQRTSD : MoveForms<"sqrtsd", 0xF20F51, FR64, FR64>;
def SQRTSSr : InPlaceUnary<"sqrtss", fsqrt, FR32>, AssembledAs<(SQRTSSrr $dst, $a)>;
def SQRTSDr : InPlaceUnary<"sqrtsd", fsqrt, FR64>, AssembledAs<(SQRTSDrr $dst, $a)>;

multiclass Conversion<string mnemonic, SDNode op, int opcode, RegisterClass to, RegisterClass from,
                      IntSize w = Long> {
  def rr : Unary<mnemonic, op, to, from>, EncRM<opcode, w>;
  def rm : Load<mnemonic, to>, EncRM<opcode, w>;
}

defm CVTSS2SD : Conversion<"cvtss2sd", fpextend, 0xF30F5A, FR64, FR32>;
defm CVTSD2SS : Conversion<"cvtsd2ss", fpround,  0xF20F5A, FR32, FR64>;

// From an integer.

defm CVTSI2SSL : MoveForms<"cvtsi2ssl", 0xF30F2A, FR32, GR32, Long>;
defm CVTSI2SSQ : MoveForms<"cvtsi2ssq", 0xF30F2A, FR32, GR64, Quad>;
defm CVTSI2SDL : MoveForms<"cvtsi2sdl", 0xF20F2A, FR64, GR32, Long>;
defm CVTSI2SDQ : MoveForms<"cvtsi2sdq", 0xF20F2A, FR64, GR64, Quad>;
def : InstAlias<"cvtsi2ss\t$src, $dst", (CVTSI2SSQrr $dst, $src), 0>;
def : InstAlias<"cvtsi2sd\t$src, $dst", (CVTSI2SDQrr $dst, $src), 0>;

class ClearedAndConverted<RegisterClass to, RegisterClass from>
    : Pseudo<(outs to:$dst), (ins from:$src), [(set to:$dst, (sint_to_fp from:$src))]>;

def CVTSI2SSrr   : ClearedAndConverted<FR32, GR32>;
def CVTSI642SSrr : ClearedAndConverted<FR32, GR64>;
def CVTSI2SDrr   : ClearedAndConverted<FR64, GR32>;
def CVTSI642SDrr : ClearedAndConverted<FR64, GR64>;

let StaysWhole = true in {
  def : Expansion<CVTSI2SSrr,   [(FsFLD0SS $dst), (CVTSI2SSLrr $dst, $src)]>;
  def : Expansion<CVTSI642SSrr, [(FsFLD0SS $dst), (CVTSI2SSQrr $dst, $src)]>;
  def : Expansion<CVTSI2SDrr,   [(FsFLD0SD $dst), (CVTSI2SDLrr $dst, $src)]>;
  def : Expansion<CVTSI642SDrr, [(FsFLD0SD $dst), (CVTSI2SDQrr $dst, $src)]>;
}

// The same as two lines of text, which can have no bits. Other descriptions may build on it.
class FromSigned<string mnemonic, RegisterClass to, RegisterClass from>
    : Unary<"xorps\t$dst, $dst\n"#mnemonic, sint_to_fp, to, from>;

// To an integer: towards zero, or with one T less, as the rounding mode says.

defm CVTTSS2SI   : Conversion<"cvttss2si", fp_to_sint, 0xF30F2C, GR32, FR32, Long>;
defm CVTTSS2SI64 : Conversion<"cvttss2si", fp_to_sint, 0xF30F2C, GR64, FR32, Quad>;
defm CVTTSD2SI   : Conversion<"cvttsd2si", fp_to_sint, 0xF20F2C, GR32, FR64, Long>;
defm CVTTSD2SI64 : Conversion<"cvttsd2si", fp_to_sint, 0xF20F2C, GR64, FR64, Quad>;
defm CVTSS2SI    : MoveForms<"cvtss2si", 0xF30F2D, GR32, FR32, Long>;
defm CVTSS2SI64  : MoveForms<"cvtss2si", 0xF30F2D, GR64, FR32, Quad>;
defm CVTSD2SI    : MoveForms<"cvtsd2si", 0xF20F2D, GR32, FR64, Long>;
defm CVTSD2SI64  : MoveForms<"cvtsd2si", 0xF20F2D, GR64, FR64, Quad>;

// gcc adds the letter for the width.
foreach mnemonic = ["cvttss2si", "cvttsd2si", "cvtss2si", "cvtsd2si"] in
foreach form = ["rr", "rm"] in {
  def : AlsoWritten<mnemonic#"l\t$src, $dst", !toupper(mnemonic)#form,      (ops $dst, $src)>;
  def : AlsoWritten<mnemonic#"q\t$src, $dst", !toupper(mnemonic)#"64"#form, (ops $dst, $src)>;
}

// Scalar floating point. A half or a quad is only moved: library calls do the rest.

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
  foreach p = Precisions in
  let hasEncoding = !ge(opcode, 0),
      Performs = !if(!lt(opcode, 0), NoOperation,
                     Gives<(ins p.Type:$x, p.Type:$y), (op $x, $y)>) in {
    let isCommutable = commutes in
    def S#p.Letter#rr : BinaryRR<mnemonic#p.Suffix, op, p.Reg>, EncRM<!add(p.Prefix, opcode)>;
    def S#p.Letter#rm : BinaryRM<mnemonic#p.Suffix, op, p.Reg>, EncRM<!add(p.Prefix, opcode)>;
  }
}

defm ADD : FloatBinary<"add", fadd, commutes = true,  opcode = 0x0F58>;
defm SUB : FloatBinary<"sub", fsub, commutes = false, opcode = 0x0F5C>;
defm MUL : FloatBinary<"mul", fmul, commutes = true,  opcode = 0x0F59>;
defm DIV : FloatBinary<"div", fdiv, commutes = false, opcode = 0x0F5E>;

// Gives $a if it passes the comparison with $b. So beside a NaN, and of two zeros, it gives $b.
class FirstIf<CondCode passes, ValueType type>
    : Gives<(ins type:$x, type:$y), (select (fcmp $x, $y, passes), $x, $y)>;
class Extremum<string mnemonic, PatFrag passes, RegisterClass reg>
    : InPlaceRR<mnemonic, reg, [(set reg:$dst, (select (passes reg:$a, reg:$b), $a, $b))]>;

let AddedComplexity = 2 in {
  def MINSSrr : Extremum<"minss", setolt, FR32>, EncRM<0xF30F5D>, Does<FirstIf<SETOLT, f32>>;
  def MINSDrr : Extremum<"minsd", setolt, FR64>, EncRM<0xF20F5D>, Does<FirstIf<SETOLT, f64>>;
  def MAXSSrr : Extremum<"maxss", setogt, FR32>, EncRM<0xF30F5F>, Does<FirstIf<SETOGT, f32>>;
  def MAXSDrr : Extremum<"maxsd", setogt, FR64>, EncRM<0xF20F5F>, Does<FirstIf<SETOGT, f64>>;

  def : Pat<(select (setogt FR32:$b, FR32:$a), $a, $b), (MINSSrr $a, $b)>;
  def : Pat<(select (setogt FR64:$b, FR64:$a), $a, $b), (MINSDrr $a, $b)>;
  def : Pat<(select (setolt FR32:$b, FR32:$a), $a, $b), (MAXSSrr $a, $b)>;
  def : Pat<(select (setolt FR64:$b, FR64:$a), $a, $b), (MAXSDrr $a, $b)>;
}
def MINSSrm : InPlaceRM<"minss", FR32>, EncRM<0xF30F5D>, Does<FirstIf<SETOLT, f32>>;
def MINSDrm : InPlaceRM<"minsd", FR64>, EncRM<0xF20F5D>, Does<FirstIf<SETOLT, f64>>;
def MAXSSrm : InPlaceRM<"maxss", FR32>, EncRM<0xF30F5F>, Does<FirstIf<SETOGT, f32>>;
def MAXSDrm : InPlaceRM<"maxsd", FR64>, EncRM<0xF20F5F>, Does<FirstIf<SETOGT, f64>>;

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

class Converts<SDNode op, RegisterClass to, RegisterClass from>
    : Gives<(ins from.RegTypes[0]:$x), (to.RegTypes[0] (op $x))>;

class InPlaceUnary<string mnemonic, SDNode op, RegisterClass reg>
    : InPlace<mnemonic, reg, (ins), "$dst, $dst", [(set reg:$dst, (op reg:$a))]>;

defm SQRTSS : MoveForms<"sqrtss", 0xF30F51, Converts<fsqrt, FR32, FR32>, FR32, FR32>;
defm SQRTSD : MoveForms<"sqrtsd", 0xF20F51, Converts<fsqrt, FR64, FR64>, FR64, FR64>;
def SQRTSSr : InPlaceUnary<"sqrtss", fsqrt, FR32>, AssembledAs<(SQRTSSrr $dst, $a)>;
def SQRTSDr : InPlaceUnary<"sqrtsd", fsqrt, FR64>, AssembledAs<(SQRTSDrr $dst, $a)>;

multiclass Conversion<string mnemonic, SDNode op, int opcode, RegisterClass to, RegisterClass from,
                      IntSize w = Long, Operation does = Converts<op, to, from>> {
  def rr : Unary<mnemonic, op, to, from>, EncRM<opcode, w>, Does<does>;
  def rm : Load<mnemonic, to>, EncRM<opcode, w>, Does<does>;
}

defm CVTSS2SD : Conversion<"cvtss2sd", fpextend, 0xF30F5A, FR64, FR32>;
defm CVTSD2SS : Conversion<"cvtsd2ss", fpround,  0xF20F5A, FR32, FR64>;

// From an integer.

multiclass FromInteger<Precision p, IntSize w>
    : MoveForms<"cvtsi2"#p.Suffix#w.Suffix, !add(p.Prefix, 0x0F2A),
                Converts<sint_to_fp, p.Reg, w.Reg>, p.Reg, w.Reg, w>;

defm CVTSI2SSL : FromInteger<Single, Long>;
defm CVTSI2SSQ : FromInteger<Single, Quad>;
defm CVTSI2SDL : FromInteger<Double, Long>;
defm CVTSI2SDQ : FromInteger<Double, Quad>;
def : InstAlias<"cvtsi2ss\t$src, $dst", (CVTSI2SSQrr $dst, $src), 0>;
def : InstAlias<"cvtsi2sd\t$src, $dst", (CVTSI2SDQrr $dst, $src), 0>;

class ClearedAndConverted<RegisterClass to, RegisterClass from>
    : Pseudo<(outs to:$dst), (ins from:$src), [(set to:$dst, (sint_to_fp from:$src))]>;

def CVTSI2SSrr   : ClearedAndConverted<FR32, GR32>;
def CVTSI642SSrr : ClearedAndConverted<FR32, GR64>;
def CVTSI2SDrr   : ClearedAndConverted<FR64, GR32>;
def CVTSI642SDrr : ClearedAndConverted<FR64, GR64>;

let StaysWhole = true, Predicates = BeforeAVX in {
  def : Expansion<CVTSI2SSrr,   [(FsFLD0SS $dst), (CVTSI2SSLrr $dst, $src)]>;
  def : Expansion<CVTSI642SSrr, [(FsFLD0SS $dst), (CVTSI2SSQrr $dst, $src)]>;
  def : Expansion<CVTSI2SDrr,   [(FsFLD0SD $dst), (CVTSI2SDLrr $dst, $src)]>;
  def : Expansion<CVTSI642SDrr, [(FsFLD0SD $dst), (CVTSI2SDQrr $dst, $src)]>;
}

// The same as two lines of text, which can have no bits. Other descriptions may build on it.
class FromSigned<string mnemonic, RegisterClass to, RegisterClass from>
    : Unary<"xorps\t$dst, $dst\n"#mnemonic, sint_to_fp, to, from>;

// To an integer: towards zero, or with one T less, as the rounding mode says. A NaN, or a number
// that does not fit, gives the least integer.

class ToInteger<Precision p, IntSize w, SDNode whole, Constant mode> : Operation<(ins p.Type:$x),
    [(set $least, (w.Type !shl(-1, !sub(w.Bits, 1)))),
     (set $result, (select (fcmp (whole $x), (fneg (sint_to_fp $least)), SETOLT),
                           (with_rounding mode, (fp_to_sint_sat $x)), $least))]>;

multiclass Truncation<Precision p, IntSize w>
    : Conversion<"cvtt"#p.Suffix#"2si", fp_to_sint, !add(p.Prefix, 0x0F2C), w.Reg, p.Reg, w,
                 ToInteger<p, w, ftrunc, RoundTowardZero>>;
multiclass RoundingConversion<Precision p, IntSize w>
    : MoveForms<"cvt"#p.Suffix#"2si", !add(p.Prefix, 0x0F2D),
                ToInteger<p, w, froundeven, RoundTiesToEven>, w.Reg, p.Reg, w>;

defm CVTTSS2SI   : Truncation<Single, Long>;
defm CVTTSS2SI64 : Truncation<Single, Quad>;
defm CVTTSD2SI   : Truncation<Double, Long>;
defm CVTTSD2SI64 : Truncation<Double, Quad>;
defm CVTSS2SI    : RoundingConversion<Single, Long>;
defm CVTSS2SI64  : RoundingConversion<Single, Quad>;
defm CVTSD2SI    : RoundingConversion<Double, Long>;
defm CVTSD2SI64  : RoundingConversion<Double, Quad>;

// gcc adds the letter for the width.
foreach mnemonic = ["cvttss2si", "cvttsd2si", "cvtss2si", "cvtsd2si"] in
foreach form = ["rr", "rm"] in {
  def : AlsoWritten<mnemonic#"l\t$src, $dst", !toupper(mnemonic)#form,      (ops $dst, $src)>;
  def : AlsoWritten<mnemonic#"q\t$src, $dst", !toupper(mnemonic)#"64"#form, (ops $dst, $src)>;
}

// Rounding and estimates, as for vectors

// These keep the rest of the register, so the compiler has them work in place.
multiclass RoundScalar<Precision p, int opcode> {
  defvar mnemonic = "round"#p.Suffix;
  let Predicates = WithSSE41,
      Performs = Gives<(ins p.Type:$x, i32:$how), (rounded $x, $how)> in {
    def ri : I<(outs p.Reg:$dst), (ins p.Reg:$src, rounding_order:$order), mnemonic,
               "$$$order, $src, $dst">, EncRMI<opcode>;
    let mayLoad = true in
    def mi : I<(outs p.Reg:$dst), (ins mem:$address, rounding_order:$order), mnemonic,
               "$$$order, $address, $dst">, EncRMI<opcode>;
  }
  def r : InPlace<mnemonic, p.Reg, (ins rounding_order:$order), "$$$order, $dst, $dst">,
          AssembledAs<(!cast<Instruction>(NAME#"ri") $dst, $a, $order)>, Requires<WithSSE41>;
  defm : Roundings<p.Type, !cast<Instruction>(NAME#"r")>;
}
defm ROUNDSS : RoundScalar<Single, 0x660F3A0A>;
defm ROUNDSD : RoundScalar<Double, 0x660F3A0B>;

def Estimating : Gives<(ins f32:$x), (estimate $x)>;
defm RCPSS   : MoveForms<"rcpss",   0xF30F53, Estimating, FR32, FR32>;
defm RSQRTSS : MoveForms<"rsqrtss", 0xF30F52, Estimating, FR32, FR32>;

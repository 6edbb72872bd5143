// Scalar floating point. A half or a quad is only moved: library calls do the rest.

// Moves

def MOVAPSrr : Move<"movaps", VR128, VR128>;
def MOVAPSrm : Load<"movaps", VR128>;
def MOVAPSmr : Store<"movaps", VR128>;
def MOVUPSrm : Load<"movups", VR128>;
def MOVUPSmr : Store<"movups", VR128>;
def : Pat<(f128 (load addr:$address)), (MOVUPSrm $address)>;
def : Pat<(store VR128:$src, addr:$address), (MOVUPSmr $address, $src)>;

let isReMaterializable = true in {
  def MOVSSrm : Load<"movss", FR32>;
  def MOVSDrm : Load<"movsd", FR64>;
}
def MOVSSmr : Store<"movss", FR32>;
def MOVSDmr : Store<"movsd", FR64>;
def : Pat<(f32 (load addr:$address)), (MOVSSrm $address)>;
def : Pat<(f64 (load addr:$address)), (MOVSDrm $address)>;
def : Pat<(store FR32:$src, addr:$address), (MOVSSmr $address, $src)>;
def : Pat<(store FR64:$src, addr:$address), (MOVSDmr $address, $src)>;

def MOVDI2SSrr   : Move<"movd", FR32,  GR32>;
def MOVSS2DIrr   : Move<"movd", GR32,  FR32>;
def MOV64toSDrr  : Move<"movq", FR64,  GR64>;
def MOVSDto64rr  : Move<"movq", GR64,  FR64>;
def MOV64toPQIrr : Move<"movq", VR128, GR64>;
def MOVPQIto64rr : Move<"movq", GR64,  VR128>;

def PUNPCKLQDQrr : InPlaceRR<"punpcklqdq", VR128>;
def PSHUFDri : I<(outs VR128:$dst), (ins VR128:$src, UImm<i8, 8>:$order), "pshufd",
                 "$$$order, $src, $dst">;

defvar UpperHalfTwice = 0b11101110;
def : Pat<(f128 (build_pair GR64:$low, GR64:$high)),
          (PUNPCKLQDQrr (MOV64toPQIrr $low), (MOV64toPQIrr $high))>;
def : Pat<(i64 (extract_bits VR128:$quad, 0)), (MOVPQIto64rr $quad)>;
def : Pat<(i64 (extract_bits VR128:$quad, 64)), (MOVPQIto64rr (PSHUFDri $quad, UpperHalfTwice))>;

// Constants

let isReMaterializable = true, isAsCheapAsAMove = true in {
  def FsFLD0SS : I<(outs FR32:$dst), (ins), "xorps", "$dst, $dst">;
  def FsFLD0SD : I<(outs FR64:$dst), (ins), "xorps", "$dst, $dst">;
}
let Guard = (seteq $bits, 0), AddedComplexity = 1 in {
  def : Pat<(f32 fpimm:$bits), (FsFLD0SS)>;
  def : Pat<(f64 fpimm:$bits), (FsFLD0SD)>;
}

def : Pat<(f16 fpimm:$bits), (MOVDI2SSrr (MOV32ri (and $bits, 0xffff)))>;
def : Pat<(f32 fpimm:$bits), (MOVSSrm (at_symbol (pooled 4, $bits)))>;
def : Pat<(f64 fpimm:$bits), (MOVSDrm (at_symbol (pooled 8, $bits)))>;

// Arithmetic. `defm ADD` makes ADDSSrr, ADDSSrm, ADDSDrr and ADDSDrm.

multiclass FloatBinary<string mnemonic, SDPatternOperator op, bit commutes> {
  foreach p = Precisions in {
    let isCommutable = commutes in
    def S#p.Letter#rr : BinaryRR<mnemonic#p.Suffix, op, p.Reg>;
    def S#p.Letter#rm : BinaryRM<mnemonic#p.Suffix, op, p.Reg>;
  }
}

defm ADD : FloatBinary<"add", fadd, commutes = true>;
defm SUB : FloatBinary<"sub", fsub, commutes = false>;
defm MUL : FloatBinary<"mul", fmul, commutes = true>;
defm DIV : FloatBinary<"div", fdiv, commutes = false>;

// Gives $a if it passes the comparison with $b, and otherwise $b.
class Extremum<string mnemonic, PatFrag passes, RegisterClass reg>
    : InPlaceRR<mnemonic, reg, [(set reg:$dst, (select (passes reg:$a, reg:$b), $a, $b))]>;

let AddedComplexity = 2 in {
  def MINSSrr : Extremum<"minss", setolt, FR32>;
  def MINSDrr : Extremum<"minsd", setolt, FR64>;
  def MAXSSrr : Extremum<"maxss", setogt, FR32>;
  def MAXSDrr : Extremum<"maxsd", setogt, FR64>;

  def : Pat<(select (setogt FR32:$b, FR32:$a), $a, $b), (MINSSrr $a, $b)>;
  def : Pat<(select (setogt FR64:$b, FR64:$a), $a, $b), (MINSDrr $a, $b)>;
  def : Pat<(select (setolt FR32:$b, FR32:$a), $a, $b), (MAXSSrr $a, $b)>;
  def : Pat<(select (setolt FR64:$b, FR64:$a), $a, $b), (MAXSDrr $a, $b)>;
}

// Logic on the bits. The forms for singles serve doubles too, and are a byte shorter.

let isCommutable = true in {
  def FsANDPSrr : InPlaceRR<"andps", FR32>;
  def FsANDPDrr : InPlaceRR<"andps", FR64>;
  def FsORPSrr  : InPlaceRR<"orps",  FR32>;
  def FsORPDrr  : InPlaceRR<"orps",  FR64>;
  def FsXORPSrr : InPlaceRR<"xorps", FR32>;
  def FsXORPDrr : InPlaceRR<"xorps", FR64>;
}
// $b without the bits of $a.
def FsANDNPSrr : InPlaceRR<"andnps", FR32>;
def FsANDNPDrr : InPlaceRR<"andnps", FR64>;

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

def SQRTSSr : InPlaceUnary<"sqrtss", fsqrt, FR32>;
def SQRTSDr : InPlaceUnary<"sqrtsd", fsqrt, FR64>;

def CVTSS2SDrr : Unary<"cvtss2sd", fpextend, FR64, FR32>;
def CVTSD2SSrr : Unary<"cvtsd2ss", fpround,  FR32, FR64>;

class FromSigned<string mnemonic, RegisterClass to, RegisterClass from>
    : Unary<"xorps\t$dst, $dst\n"#mnemonic, sint_to_fp, to, from>;

def CVTSI2SSrr   : FromSigned<"cvtsi2ssl", FR32, GR32>;
def CVTSI642SSrr : FromSigned<"cvtsi2ssq", FR32, GR64>;
def CVTSI2SDrr   : FromSigned<"cvtsi2sdl", FR64, GR32>;
def CVTSI642SDrr : FromSigned<"cvtsi2sdq", FR64, GR64>;

def CVTTSS2SIrr   : Unary<"cvttss2si", fp_to_sint, GR32, FR32>;
def CVTTSS2SI64rr : Unary<"cvttss2si", fp_to_sint, GR64, FR32>;
def CVTTSD2SIrr   : Unary<"cvttsd2si", fp_to_sint, GR32, FR64>;
def CVTTSD2SI64rr : Unary<"cvttsd2si", fp_to_sint, GR64, FR64>;

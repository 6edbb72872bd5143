// Scalar floating point. A half or a quad is only moved: library calls do the rest.

// Moves

def MOVAPSrr : I<(outs VR128:$dst), (ins VR128:$src), "movaps", "$src, $dst">;
def MOVAPSrm : Load<"movaps", VR128>;
def MOVAPSmr : Store<"movaps", VR128>;
def MOVUPSrm : Load<"movups", VR128>;
def MOVUPSmr : Store<"movups", VR128>;
def : Pat<(f128 (load addr:$address)), (MOVUPSrm $address)>;
def : Pat<(store VR128:$src, addr:$address), (MOVUPSmr $address, $src)>;

class Move<string mnemonic, RegisterClass to, RegisterClass from>
    : I<(outs to:$dst), (ins from:$src), mnemonic, "$src, $dst">;

def MOVDI2SSrr : Move<"movd", FR32, GR32>;
def MOVSS2DIrr : Move<"movd", GR32, FR32>;
def MOV64toSDrr : Move<"movq", FR64, GR64>;
def MOVSDto64rr : Move<"movq", GR64, FR64>;
def MOV64toPQIrr : Move<"movq", VR128, GR64>;
def MOVPQIto64rr : Move<"movq", GR64, VR128>;

def PUNPCKLQDQrr : InPlace<"punpcklqdq", VR128, (ins VR128:$b), "$b, $dst">;
def PSHUFDri : I<(outs VR128:$dst), (ins VR128:$src, UImm<i8, 8>:$order), "pshufd",
                 "$$$order, $src, $dst">;

defvar UpperHalfTwice = 0b11101110;
def : Pat<(f128 (build_pair GR64:$low, GR64:$high)),
          (PUNPCKLQDQrr (MOV64toPQIrr $low), (MOV64toPQIrr $high))>;
def : Pat<(i64 (extract_bits VR128:$quad, 0)), (MOVPQIto64rr $quad)>;
def : Pat<(i64 (extract_bits VR128:$quad, 64)), (MOVPQIto64rr (PSHUFDri $quad, UpperHalfTwice))>;

def : Pat<(f16 fpimm:$bits), (MOVDI2SSrr (MOV32ri (and $bits, 0xffff)))>;

// Arithmetic

multiclass FloatBinary<string mnemonic, SDPatternOperator op, bit commutes> {
  foreach p = Precisions in {
    let isCommutable = commutes in
    def S#p.Letter#rr : InPlace<mnemonic#p.Suffix, p.Reg, (ins p.Reg:$b), "$b, $dst",
                                [(set p.Reg:$dst, (op p.Reg:$a, p.Reg:$b))]>;
    def S#p.Letter#rm : InPlace<mnemonic#p.Suffix, p.Reg, (ins mem:$b), "$b, $dst",
                                [(set p.Reg:$dst, (op p.Reg:$a, (load addr:$b)))]>;
  }
}

defm ADD : FloatBinary<"add", fadd, commutes = true>;
defm SUB : FloatBinary<"sub", fsub, commutes = false>;
defm MUL : FloatBinary<"mul", fmul, commutes = true>;
defm DIV : FloatBinary<"div", fdiv, commutes = false>;

foreach p = Precisions in {
  defvar bytes = !div(p.Type.Size, 8);
  defvar sign = !shl(-1, !sub(p.Type.Size, 1));

  let isReMaterializable = true in
  def MOVS#p.Letter#rm : Load<"mov"#p.Suffix, p.Reg>;
  def MOVS#p.Letter#mr : Store<"mov"#p.Suffix, p.Reg>;
  defvar loadFloat = !cast<Instruction>("MOVS"#p.Letter#"rm");
  def : Pat<(p.Type (load addr:$address)), (loadFloat $address)>;
  def : Pat<(store p.Reg:$src, addr:$address),
            (!cast<Instruction>("MOVS"#p.Letter#"mr") $address, $src)>;

  let isReMaterializable = true, isAsCheapAsAMove = true in
  def FsFLD0S#p.Letter : I<(outs p.Reg:$dst), (ins), "xorps", "$dst, $dst">;
  let Guard = (seteq $bits, 0), AddedComplexity = 1 in
  def : Pat<(p.Type fpimm:$bits), (!cast<Instruction>("FsFLD0S"#p.Letter))>;
  def : Pat<(p.Type fpimm:$bits), (loadFloat (at_symbol (pooled bytes, $bits)))>;

  // The sign is changed with masks.
  let isCommutable = true in
  foreach name = ["AND", "OR", "XOR"] in
  def Fs#name#P#p.Letter#rr : InPlace<!tolower(name)#"ps", p.Reg, (ins p.Reg:$b), "$b, $dst">;
  defvar AND = !cast<Instruction>("FsANDP"#p.Letter#"rr");
  defvar signMask = (loadFloat (at_symbol (pooled bytes, sign)));
  defvar magnitude = (AND $a, (loadFloat (at_symbol (pooled bytes, (not sign)))));
  def : Pat<(fneg p.Reg:$a), (!cast<Instruction>("FsXORP"#p.Letter#"rr") $a, signMask)>;
  def : Pat<(fabs p.Reg:$a), magnitude>;
  def : Pat<(fcopysign p.Reg:$a, p.Reg:$b),
            (!cast<Instruction>("FsORP"#p.Letter#"rr") magnitude, (AND $b, signMask))>;

  // Each gives $b unless its comparison holds.
  let AddedComplexity = 2 in {
    def MINS#p.Letter#rr : InPlace<"min"#p.Suffix, p.Reg, (ins p.Reg:$b), "$b, $dst",
        [(set p.Reg:$dst, (select (setolt p.Reg:$a, p.Reg:$b), $a, $b))]>;
    def MAXS#p.Letter#rr : InPlace<"max"#p.Suffix, p.Reg, (ins p.Reg:$b), "$b, $dst",
        [(set p.Reg:$dst, (select (setogt p.Reg:$a, p.Reg:$b), $a, $b))]>;
    def : Pat<(select (setogt p.Reg:$b, p.Reg:$a), $a, $b),
              (!cast<Instruction>("MINS"#p.Letter#"rr") $a, $b)>;
    def : Pat<(select (setolt p.Reg:$b, p.Reg:$a), $a, $b),
              (!cast<Instruction>("MAXS"#p.Letter#"rr") $a, $b)>;
  }
}

// These keep the rest of their result's register, and so wait for whatever wrote it last. Working
// in place, or clearing the register first, ends that wait.

class InPlaceUnary<string mnemonic, SDNode op, RegisterClass reg>
    : InPlace<mnemonic, reg, (ins), "$dst, $dst", [(set reg:$dst, (op reg:$a))]>;

def CVTSS2SDrr : Unary<"cvtss2sd", fpextend, FR64, FR32>;
def CVTSD2SSrr : Unary<"cvtsd2ss", fpround, FR32, FR64>;

foreach p = Precisions in {
  def SQRTS#p.Letter#r : InPlaceUnary<"sqrt"#p.Suffix, fsqrt, p.Reg>;

  foreach w = FullWidths in {
    defvar size = !if(!eq(w, Quad), "64", "");
    def CVTSI#size#"2S"#p.Letter#rr
        : Unary<"xorps\t$dst, $dst\ncvtsi2"#p.Suffix#w.Suffix, sint_to_fp, p.Reg, w.Reg>;
    def CVTTS#p.Letter#"2SI"#size#rr : Unary<"cvtt"#p.Suffix#"2si", fp_to_sint, w.Reg, p.Reg>;
  }
}

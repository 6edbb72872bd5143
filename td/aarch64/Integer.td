// Integer arithmetic and logic.

// Addition and subtraction

class AddSubRI<string mnemonic, IntSize w, RegisterClass result, list<dag> pattern = []>
    : I<(outs result:$dst), (ins w.RegOrSP:$src, addsub_imm:$imm), mnemonic, "$dst, $src, $imm",
        pattern>;

class AddSubRR<string mnemonic, IntSize w, list<dag> pattern = []>
    : I<(outs w.Reg:$dst), (ins w.Reg:$a, w.Reg:$b), mnemonic, "$dst, $a, $b", pattern>;

class AddSubRS<string mnemonic, IntSize w, list<dag> pattern = []>
    : I<(outs w.Reg:$dst), (ins w.Reg:$a, w.Reg:$b, w.ArithShift:$shift), mnemonic,
        "$dst, $a, $b$shift", pattern>;

class AddSubRX<string mnemonic, IntSize w, RegisterClass result, list<dag> pattern = [],
               RegisterClass second = GPR32>
    : I<(outs result:$dst), (ins w.RegOrSP:$a, second:$b, arith_extend:$extend), mnemonic,
        "$dst, $a, $b, $extend", pattern>;

// The four forms, with no patterns.
multiclass AddSubForms<string mnemonic, IntSize w, RegisterClass result> {
  def ri : AddSubRI<mnemonic, w, result>;
  def rr : AddSubRR<mnemonic, w>;
  def rs : AddSubRS<mnemonic, w>;
  def rx : AddSubRX<mnemonic, w, result>;
}

// `immediate` says which constants it adds: "positive" is positiveW and positiveX.
multiclass AddSub<string mnemonic, SDNode op, string immediate> {
  foreach w = Widths in {
    defvar constant = !cast<ComplexPattern>(immediate#w.Letter);
    defvar shifted  = [shiftedW, shiftedX][w.Index];
    defvar extended = [extendedW, extendedX][w.Index];

    // Both ADD and SUB can hold 0.
    let AddedComplexity = !eq(op, add) in
    def w.Letter#ri : AddSubRI<mnemonic, w, w.RegOrSP,
                               [(set w.RegOrSP:$dst, (add w.RegOrSP:$src, constant:$imm))]>;
    def w.Letter#rr : AddSubRR<mnemonic, w, [(set w.Reg:$dst, (op w.Reg:$a, w.Reg:$b))]>;
    def w.Letter#rs : AddSubRS<mnemonic, w,
                               [(set w.Reg:$dst, (op w.Reg:$a, (shifted $b, $shift)))]>;
    def w.Letter#rx : AddSubRX<mnemonic, w, w.RegOrSP,
                               [(set w.RegOrSP:$dst, (op w.RegOrSP:$a, (extended $b, $extend)))]>;
  }

  // The one form that adds an X register to the stack pointer.
  def Xrx64 : AddSubRX<mnemonic, Doubleword, GPR64sp, second = GPR64>;

  // ADDS and SUBS set the flags, and take register 31 as zero in their result.
  let Defs = [NZCV] in {
    defm SW : AddSubForms<mnemonic#"s", Word, GPR32>;
    defm SX : AddSubForms<mnemonic#"s", Doubleword, GPR64>;
  }
}

defm ADD : AddSub<"add", add, "positive">;
defm SUB : AddSub<"sub", sub, "negative">;

def : Pat<(ineg GPR32:$a), (SUBWrr WZR, $a)>;
def : Pat<(ineg GPR64:$a), (SUBXrr XZR, $a)>;

// Logic

multiclass Logical<string mnemonic, SDPatternOperator op> {
  foreach w = Widths in {
    defvar rotated = [rotatedW, rotatedX][w.Index];
    def w.Letter#rr : Binary<mnemonic, op, w.Reg>;
    def w.Letter#rs : I<(outs w.Reg:$dst), (ins w.Reg:$a, w.Reg:$b, w.LogicalShift:$shift),
                        mnemonic, "$dst, $a, $b$shift",
                        [(set w.Reg:$dst, (op w.Reg:$a, (rotated $b, $shift)))]>;
  }
}

multiclass LogicalWithImmediate<string mnemonic, SDNode op> : Logical<mnemonic, op> {
  foreach w = Widths in
  def w.Letter#ri : I<(outs w.RegOrSP:$dst), (ins w.Reg:$src, w.Bitmask:$imm), mnemonic,
                      "$dst, $src, #$imm", [(set w.RegOrSP:$dst, (op w.Reg:$src, w.Bitmask:$imm))]>;
}

class WithNot<SDNode op> : PatFrag<(ops node:$a, node:$b), (op $a, (not $b))>;

defm AND : LogicalWithImmediate<"and", and>;
defm ORR : LogicalWithImmediate<"orr", or>;
defm EOR : LogicalWithImmediate<"eor", xor>;
defm BIC : Logical<"bic", WithNot<and>>;
defm ORN : Logical<"orn", WithNot<or>>;
defm EON : Logical<"eon", WithNot<xor>>;

def : Pat<(not GPR32:$a), (ORNWrr WZR, $a)>;
def : Pat<(not GPR64:$a), (ORNXrr XZR, $a)>;

// Multiplication and division

def MADDWrrr : Ternary<"madd", GPR32, (add (mul GPR32:$a, GPR32:$b), GPR32:$c)>;
def MADDXrrr : Ternary<"madd", GPR64, (add (mul GPR64:$a, GPR64:$b), GPR64:$c)>;
def MSUBWrrr : Ternary<"msub", GPR32, (sub GPR32:$c, (mul GPR32:$a, GPR32:$b))>;
def MSUBXrrr : Ternary<"msub", GPR64, (sub GPR64:$c, (mul GPR64:$a, GPR64:$b))>;

def : Pat<(mul GPR32:$a, GPR32:$b), (MADDWrrr $a, $b, WZR)>;
def : Pat<(mul GPR64:$a, GPR64:$b), (MADDXrrr $a, $b, XZR)>;

// A product with 3, 5, 9, ... is one shifted addition.
let Guard = (all_of (setgt $n, 2), (seteq (ctpop (sub $n, 1)), 1)) in {
  def : Pat<(mul GPR32:$a, imm:$n), (ADDWrs $a, $a, (and (cttz (sub $n, 1)), 31))>;
  def : Pat<(mul GPR64:$a, imm:$n), (ADDXrs $a, $a, (and (cttz (sub $n, 1)), 63))>;
}

multiclass LongMultiply<string sign, SDNode extend, SDNode high> {
  defvar product = (mul (i64 (extend GPR32:$a)), (i64 (extend GPR32:$b)));
  def MADDLrrr : Ternary<sign#"maddl", GPR64, (add product, GPR64:$c), GPR32>;
  def MSUBLrrr : Ternary<sign#"msubl", GPR64, (sub GPR64:$c, product), GPR32>;
  def : Pat<product, (!cast<Instruction>(NAME#"MADDLrrr") $a, $b, XZR)>;
  def MULHrr : Binary<sign#"mulh", high, GPR64>;
}

defm S : LongMultiply<"s", sext, mulhs>; // SMADDLrrr SMSUBLrrr SMULHrr
defm U : LongMultiply<"u", zext, mulhu>; // UMADDLrrr UMSUBLrrr UMULHrr

def SDIVWr : Binary<"sdiv", sdiv, GPR32>;
def SDIVXr : Binary<"sdiv", sdiv, GPR64>;
def UDIVWr : Binary<"udiv", udiv, GPR32>;
def UDIVXr : Binary<"udiv", udiv, GPR64>;

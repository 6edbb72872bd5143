// Integer arithmetic and logic.

// Addition and subtraction

multiclass AddSubForms<string mnemonic, IntSize w, RegisterClass result> {
  def ri : I<(outs result:$dst), (ins w.RegOrSP:$src, addsub_imm:$imm), mnemonic,
             "$dst, $src, $imm">;
  def rr : I<(outs w.Reg:$dst), (ins w.Reg:$a, w.Reg:$b), mnemonic, "$dst, $a, $b">;
  def rs : I<(outs w.Reg:$dst), (ins w.Reg:$a, w.Reg:$b, w.ArithShift:$shift), mnemonic,
             "$dst, $a, $b$shift">;
  def rx : I<(outs result:$dst), (ins w.RegOrSP:$a, GPR32:$b, arith_extend:$extend), mnemonic,
             "$dst, $a, $b, $extend">;
}

multiclass AddSub<string mnemonic, SDNode op, string immediate> {
  foreach w = Widths in {
    defm w.Letter : AddSubForms<mnemonic, w, w.RegOrSP>;
    // These set the flags, and take register 31 as zero in their result.
    let Defs = [NZCV] in
    defm S#w.Letter : AddSubForms<mnemonic#"s", w, w.Reg>;

    def : Pat<(add w.RegOrSP:$a, !cast<ComplexPattern>(immediate#w.Letter):$b),
              (!cast<Instruction>(NAME#w.Letter#"ri") $a, $b)> {
      // Both can hold 0.
      let AddedComplexity = !eq(op, add);
    }
    def : Pat<(op w.Reg:$a, w.Reg:$b), (!cast<Instruction>(NAME#w.Letter#"rr") $a, $b)>;
    def : Pat<(op w.Reg:$a, !cast<ComplexPattern>("shifted"#w.Letter):$b),
              (!cast<Instruction>(NAME#w.Letter#"rs") $a, $b)>;
    def : Pat<(op w.RegOrSP:$a, !cast<ComplexPattern>("extended"#w.Letter):$b),
              (!cast<Instruction>(NAME#w.Letter#"rx") $a, $b)>;
  }

  // The one form that adds an X register to the stack pointer.
  def Xrx64 : I<(outs GPR64sp:$dst), (ins GPR64sp:$a, GPR64:$b, arith_extend:$extend), mnemonic,
                "$dst, $a, $b, $extend">;
}

defm ADD : AddSub<"add", add, "positive">;
defm SUB : AddSub<"sub", sub, "negative">;

foreach w = Widths in
def : Pat<(ineg w.Reg:$a), (!cast<Instruction>("SUB"#w.Letter#"rr") w.Zero, $a)>;

// Logic

multiclass Logical<string mnemonic, SDPatternOperator op> {
  foreach w = Widths in {
    def w.Letter#rr : Binary<mnemonic, op, w.Reg>;
    def w.Letter#rs : I<(outs w.Reg:$dst), (ins w.Reg:$a, w.Reg:$b, w.LogicalShift:$shift),
                        mnemonic, "$dst, $a, $b$shift">;
    def : Pat<(op w.Reg:$a, !cast<ComplexPattern>("rotated"#w.Letter):$b),
              (!cast<Instruction>(NAME#w.Letter#"rs") $a, $b)>;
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

foreach w = Widths in
def : Pat<(not w.Reg:$a), (!cast<Instruction>("ORN"#w.Letter#"rr") w.Zero, $a)>;

// Multiplication and division

foreach w = Widths in {
  def MADD#w.Letter#rrr : Ternary<"madd", w.Reg, (add (mul w.Reg:$a, w.Reg:$b), w.Reg:$c)>;
  def MSUB#w.Letter#rrr : Ternary<"msub", w.Reg, (sub w.Reg:$c, (mul w.Reg:$a, w.Reg:$b))>;
  def : Pat<(mul w.Reg:$a, w.Reg:$b), (!cast<Instruction>("MADD"#w.Letter#"rrr") $a, $b, w.Zero)>;

  // A product with 3, 5, 9, ... is one shifted addition.
  let Guard = (all_of (setgt $n, 2), (seteq (ctpop (sub $n, 1)), 1)) in
  def : Pat<(mul w.Reg:$a, imm:$n),
            (!cast<Instruction>("ADD"#w.Letter#"rs") $a, $a,
                                                     (and (cttz (sub $n, 1)), !sub(w.Bits, 1)))>;

  def SDIV#w.Letter#r : Binary<"sdiv", sdiv, w.Reg>;
  def UDIV#w.Letter#r : Binary<"udiv", udiv, w.Reg>;
}

multiclass LongMultiply<string sign, SDNode extend, SDNode high> {
  defvar product = (mul (i64 (extend GPR32:$a)), (i64 (extend GPR32:$b)));
  def MADDLrrr : Ternary<sign#"maddl", GPR64, (add product, GPR64:$c), GPR32>;
  def MSUBLrrr : Ternary<sign#"msubl", GPR64, (sub GPR64:$c, product), GPR32>;
  def : Pat<product, (!cast<Instruction>(NAME#"MADDLrrr") $a, $b, XZR)>;
  def MULHrr : Binary<sign#"mulh", high, GPR64>;
}

defm S : LongMultiply<"s", sext, mulhs>;
defm U : LongMultiply<"u", zext, mulhu>;

// Integer arithmetic and logic. Most of it overwrites its first input and the flags.

// Each of these applies `op` in place: to $a alone, or to $a and a register, memory or a number.

class UnaryR<string mnemonic, SDPatternOperator op, RegisterClass reg>
    : InPlace<mnemonic, reg, (ins), "$dst", [(set reg:$dst, (op reg:$a))]>;

class BinaryRR<string mnemonic, SDPatternOperator op, RegisterClass reg>
    : InPlaceRR<mnemonic, reg, [(set reg:$dst, (op reg:$a, reg:$b))]>;

class BinaryRM<string mnemonic, SDPatternOperator op, RegisterClass reg>
    : InPlace<mnemonic, reg, (ins mem:$b), "$b, $dst",
              [(set reg:$dst, (op reg:$a, (load addr:$b)))]>;

class BinaryRI<string mnemonic, SDPatternOperator op, RegisterClass reg, Operand range>
    : InPlace<mnemonic, reg, (ins range:$b), "$$$b, $dst", [(set reg:$dst, (op reg:$a, range:$b))]>;

// Addition, subtraction and logic

multiclass Arithmetic<string mnemonic, SDNode op, bit commutes> {
  // In a register, with a register, a number or memory.
  let Defs = [EFLAGS], extendsResult = true in
  foreach w = FullWidths in {
    let isCommutable = commutes in
    def NAME#w.Bits#rr    : BinaryRR<mnemonic#w.Suffix, op, w.Reg>;
    def NAME#w.Bits#r#w.I : BinaryRI<mnemonic#w.Suffix, op, w.Reg, w.Imm>;
    def NAME#w.Bits#rm    : BinaryRM<mnemonic#w.Suffix, op, w.Reg>;
  }

  // Folding the load would put the constant in a register.
  let AddedComplexity = 1 in
  foreach w = FullWidths in {
    defvar MOVrm = !if(!eq(w, Long), MOV32rm, MOV64rm);
    def : Pat<(op (w.Type (load addr:$address)), w.Imm:$b),
              (!cast<Instruction>(NAME#w.Bits#"r"#w.I) (MOVrm $address), $b)>;
  }

  // Bytes and words are computed in 32 bits.
  foreach w = NarrowWidths in {
    def : Pat<(op w.Type:$a, w.Type:$b), (!cast<Instruction>(NAME#"32rr") $a, $b)>;
    def : Pat<(op w.Type:$a, w.Imm:$b), (!cast<Instruction>(NAME#"32ri") $a, $b)>;
  }

  // In memory, at every width.
  foreach w = Widths in {
    let Defs = [EFLAGS], mayLoad = true in {
      def NAME#w.Bits#mr    : Store<mnemonic#w.Suffix, w.Reg>;
      def NAME#w.Bits#m#w.I : Store<mnemonic#w.Suffix, w.Imm, "$$$src">;
    }
    def : Pat<(store (op (load addr:$address), w.Type:$b), addr:$address),
              (!cast<Instruction>(NAME#w.Bits#"mr") $address, (w.Part $b))>;
    def : Pat<(store (op (load addr:$address), w.Imm:$b), addr:$address),
              (!cast<Instruction>(NAME#w.Bits#"m"#w.I) $address, $b)>;
  }
}

defm ADD : Arithmetic<"add", add, commutes = true>;
defm SUB : Arithmetic<"sub", sub, commutes = false>;
defm AND : Arithmetic<"and", and, commutes = true>;
defm OR  : Arithmetic<"or",  or,  commutes = true>;
defm XOR : Arithmetic<"xor", xor, commutes = true>;

let Guard = (setult $mask, 0x100000000) in
def : Pat<(and GR64:$a, imm:$mask),
          (widened (AND32ri (subreg sub_32bit, $a), (sext_inreg $mask, 32)))>;

let extendsResult = true, AddedComplexity = 1 in {
  def NOT32r : UnaryR<"notl", not, GR32>;
  def NOT64r : UnaryR<"notq", not, GR64>;
}

class AndNotRR<string mnemonic, RegisterClass reg>
    : I<(outs reg:$dst), (ins reg:$a, reg:$b), mnemonic, "$b, $a, $dst",
        [(set reg:$dst, (and (not reg:$a), reg:$b))]>;

let Defs = [EFLAGS], extendsResult = true in {
  def NEG32r : UnaryR<"negl", ineg, GR32>;
  def NEG64r : UnaryR<"negq", ineg, GR64>;

  def ANDN32rr : AndNotRR<"andnl", GR32>, Requires<[HasBMI]>;
  def ANDN64rr : AndNotRR<"andnq", GR64>, Requires<[HasBMI]>;
}

// Extensions of an i1.
foreach type = [i8, i16, i32] in {
  def : Pat<(type (zext i1:$a)), (AND32ri $a, 1)>;
  def : Pat<(type (sext i1:$a)), (NEG32r (AND32ri $a, 1))>;
}
def : Pat<(i64 (zext i1:$a)), (widened (AND32ri $a, 1))>;
def : Pat<(i64 (sext i1:$a)), (NEG64r (widened (AND32ri $a, 1)))>;

// Multiplication

// A product with a number goes to any register. `factor` is the value of $a.
class ProductWithNumber<IntSize w, DAGOperand a, dag factor>
    : I<(outs w.Reg:$dst), (ins a:$a, w.Imm:$b), "imul"#w.Suffix, "$$$b, $a, $dst",
        [(set w.Reg:$dst, (mul factor, w.Imm:$b))]>;

let Defs = [EFLAGS], extendsResult = true in {
  let isCommutable = true in {
    def IMUL32rr : BinaryRR<"imull", mul, GR32>;
    def IMUL64rr : BinaryRR<"imulq", mul, GR64>;
  }
  def IMUL32rm : BinaryRM<"imull", mul, GR32>;
  def IMUL64rm : BinaryRM<"imulq", mul, GR64>;

  def IMUL32rri   : ProductWithNumber<Long, GR32, (i32 GR32:$a)>;
  def IMUL64rri32 : ProductWithNumber<Quad, GR64, (i64 GR64:$a)>;
  let AddedComplexity = 1 in {
    def IMUL32rmi   : ProductWithNumber<Long, mem, (i32 (load addr:$a))>;
    def IMUL64rmi32 : ProductWithNumber<Quad, mem, (i64 (load addr:$a))>;
  }
}

class FullProduct<string mnemonic>
    : I<(outs GR64_A:$low, GR64_D:$high), (ins GR64_A:$a, GR64:$b), mnemonic, "$b"> {
  let Defs = [EFLAGS];
}
def MUL64r  : FullProduct<"mulq">;
def IMUL64r : FullProduct<"imulq">;
def : Pat<(mulhu i64:$a, i64:$b), (result 1, (MUL64r $a, $b))>;
def : Pat<(mulhs i64:$a, i64:$b), (result 1, (IMUL64r $a, $b))>;

// Division, of a dividend twice as wide as the divisor.

def CDQ : I<(outs GR32_D:$high), (ins GR32_A:$low), "cltd", "">;
def CQO : I<(outs GR64_D:$high), (ins GR64_A:$low), "cqto", "">;

multiclass Division<string mnemonic, SDNode quotient, SDNode remainder, IntSize w, dag high> {
  defvar upper = !cast<RegisterClass>("GR"#w.Bits#"_D");
  let Defs = [EFLAGS], extendsResult = true in
  def r : I<(outs w.Accumulator:$quotient, upper:$remainder),
            (ins w.Accumulator:$low, upper:$high, w.Reg:$divisor), mnemonic#w.Suffix, "$divisor">;

  defvar division = (!cast<Instruction>(NAME#"r") $a, high, $b);
  def : Pat<(quotient w.Type:$a, w.Type:$b), (result 0, division)>;
  def : Pat<(remainder w.Type:$a, w.Type:$b), (result 1, division)>;
}

defm DIV32  : Division<"div",  udiv, urem, Long, (MOV32r0)>; // DIV32r
defm DIV64  : Division<"div",  udiv, urem, Quad, (MOV64r0)>; // DIV64r
defm IDIV32 : Division<"idiv", sdiv, srem, Long, (CDQ $a)>;  // IDIV32r
defm IDIV64 : Division<"idiv", sdiv, srem, Quad, (CQO $a)>;  // IDIV64r

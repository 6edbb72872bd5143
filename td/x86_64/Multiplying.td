// Multiplication and division.

def signs : PatFrag<(ops node:$value), (sra $value, (last_bit_of $value))>;

// A product overflows if its upper half is more than the extension of its lower half.
def only_overflow : PatFrag<(ops node:$overflows),
                            (ops (undefined_flags), (set CF, $overflows), (set OF, $overflows))>;
def SignedProduct : Operation<(ins $x, $y),
    [(set $result, (mul $x, $y)), (set $upper, (mulhs $x, $y)),
     (only_overflow (setne $upper, (signs $result)))]>;

// A product with a number goes to any register. `factor` is the value of $a.
class ProductWithNumber<IntSize w, DAGOperand a, dag factor>
    : I<(outs w.Reg:$dst), (ins a:$a, w.Imm:$b), "imul"#w.Suffix, "$$$b, $a, $dst",
        [(set w.Reg:$dst, (mul factor, w.Imm:$b))]>;

class ScaledBy<IntSize w, DAGOperand a, Operand number>
    : I<(outs w.Reg:$dst), (ins a:$a, number:$b), "imul"#w.Suffix, "$$$b, $a, $dst"> {
  let Defs = [EFLAGS];
  let Performs = SignedProduct;
  let mayLoad = !eq(a, mem);
}

let Defs = [EFLAGS], extendsResult = true, Performs = SignedProduct in {
  let isCommutable = true in {
    def IMUL32rr : BinaryRR<"imull", mul, GR32>, EncRM<0x0FAF, Long>;
    def IMUL64rr : BinaryRR<"imulq", mul, GR64>, EncRM<0x0FAF, Quad>;
  }
  def IMUL32rm : BinaryRM<"imull", mul, GR32>, EncRM<0x0FAF, Long>;
  def IMUL64rm : BinaryRM<"imulq", mul, GR64>, EncRM<0x0FAF, Quad>;

  def IMUL32rri   : ProductWithNumber<Long, GR32, (i32 GR32:$a)>, EncRMI<0x69, Long>;
  def IMUL64rri32 : ProductWithNumber<Quad, GR64, (i64 GR64:$a)>, EncRMI<0x69, Quad>;
  let AddedComplexity = 1 in {
    def IMUL32rmi   : ProductWithNumber<Long, mem, (i32 (load addr:$a))>, EncRMI<0x69, Long>;
    def IMUL64rmi32 : ProductWithNumber<Quad, mem, (i64 (load addr:$a))>, EncRMI<0x69, Quad>;
  }
}

let Defs = [EFLAGS] in
defm IMUL16 : InPlaceForms<"imulw", 0x0FAF, SignedProduct, GR16, Word>;
def IMUL16rri : ScaledBy<Word, GR16, imm16>, EncRMI<0x69, Word>;
def IMUL16rmi : ScaledBy<Word, mem,  imm16>, EncRMI<0x69, Word>;

foreach w = [Word, Long, Quad] in {
  defvar name = "IMUL"#w.Bits;
  def name#rri8 : ScaledBy<w, w.Reg, w.ShortImm>, EncRMI<0x6B, w>;
  def name#rmi8 : ScaledBy<w, mem,   w.ShortImm>, EncRMI<0x6B, w>;
  def : Shortens<name#"rr"#w.I, (ops $dst, $a, $b), name#"rri8">;
  def : Shortens<name#"rm"#w.I, (ops $dst, $address, $b), name#"rmi8">;
  def : AlsoWritten<"imul"#w.Suffix#"\t$$$b, $dst", name#"rr"#w.I, (ops $dst, $dst, $b)>;
}

// The whole product, of the accumulator and a register.

def FullSignedProduct : Operation<(ins $x, $y), SignedProduct.Steps, (outs $result, $upper)>;
def FullUnsignedProduct : Operation<(ins $x, $y),
    [(set $result, (mul $x, $y)), (set $upper, (mulhu $x, $y)), (only_overflow (setne $upper, 0))],
    (outs $result, $upper)>;

class FullProduct<string mnemonic>
    : I<(outs GR64_A:$low, GR64_D:$high), (ins GR64_A:$a, GR64:$b), mnemonic, "$b"> {
  let Defs = [EFLAGS];
  let EncodedOperands = (ins GR64:$b);
}
def MUL64r  : FullProduct<"mulq">,  EncM<0xF7, 4, Quad>, Does<FullUnsignedProduct>;
def IMUL64r : FullProduct<"imulq">, EncM<0xF7, 5, Quad>, Does<FullSignedProduct>;
def : Pat<(mulhu i64:$a, i64:$b), (result 1, (MUL64r $a, $b))>;
def : Pat<(mulhs i64:$a, i64:$b), (result 1, (IMUL64r $a, $b))>;
def : Pat<(together (mul i64:$a, i64:$b), (mulhu $a, $b)), (MUL64r $a, $b)>;
def : Pat<(together (mul i64:$a, i64:$b), (mulhs $a, $b)), (IMUL64r $a, $b)>;

// Division, of a dividend twice as wide as the divisor.

let Semantics = [(set $high, (signs $low))] in {
  def CWD : I<(outs GR16_D:$high), (ins GR16_A:$low), "cwtd", "">, EncZO<0x99, Word>;
  def CDQ : I<(outs GR32_D:$high), (ins GR32_A:$low), "cltd", "">, EncZO<0x99, Long>;
  def CQO : I<(outs GR64_D:$high), (ins GR64_A:$low), "cqto", "">, EncZO<0x99, Quad>;
}

// It traps for a divisor of 0, and for a quotient that does not fit. A dividend that fits its lower
// half is a case of its own, which spares the solver a division of twice the width.
class Divides<SDNode divide, SDNode modulo, SDNode extend, dag isShort, dag traps>
    : Operation<(ins $x, $upper, $y),
                [(set $isShort, isShort), (set $whole, (build_pair $x, $upper)),
                 (when traps, (trap)),
                 (set $result,
                      (select $isShort, (divide $x, $y), (trunc (divide $whole, (extend $y))))),
                 (set $rest,
                      (select $isShort, (modulo $x, $y), (trunc (modulo $whole, (extend $y))))),
                 (undefined_flags)],
                (outs $result, $rest)>;

def largest_like : PatFrag<(ops node:$value), (srl (or $value, -1), 1)>;
def UnsignedDivision : Divides<udiv, urem, zext, (seteq $upper, 0), (setuge $upper, $y)>;
// A negative quotient may be larger by one.
def SignedDivision : Divides<sdiv, srem, sext, (seteq $upper, (signs $x)),
    (select (seteq $y, 0), 1,
    (select $isShort, (all_of (seteq $x, (not (largest_like $x))), (seteq $y, -1)),
            (setugt (udiv (abs $whole), (zext (abs $y))),
                    (zext (sub (largest_like $y), (signs (xor $upper, $y)))))))>;

multiclass Division<string mnemonic, SDNode quotient, SDNode remainder, IntSize w, dag high,
                    int digit = -1, Operation does = NoOperation> {
  defvar upper = !if(!eq(w, Quad), GR64_D, GR32_D);
  let Defs = [EFLAGS], extendsResult = true, EncodedOperands = (ins w.Reg:$divisor),
      hasEncoding = !ge(digit, 0) in
  def r : I<(outs w.Accumulator:$quotient, upper:$remainder),
            (ins w.Accumulator:$low, upper:$high, w.Reg:$divisor), mnemonic#w.Suffix, "$divisor">,
          EncM<0xF7, digit, w>, Does<does>;

  defvar division = (!cast<Instruction>(NAME#"r") $a, high, $b);
  def : Pat<(quotient w.Type:$a, w.Type:$b), (result 0, division)>;
  def : Pat<(remainder w.Type:$a, w.Type:$b), (result 1, division)>;
  def : Pat<(together (quotient w.Type:$a, w.Type:$b), (remainder $a, $b)), division>;
}

defm DIV32  : Division<"div",  udiv, urem, Long, (MOV32r0), 6, UnsignedDivision>; // DIV32r
defm DIV64  : Division<"div",  udiv, urem, Quad, (MOV64r0), 6, UnsignedDivision>; // DIV64r
defm IDIV32 : Division<"idiv", sdiv, srem, Long, (CDQ $a),  7, SignedDivision>;   // IDIV32r
defm IDIV64 : Division<"idiv", sdiv, srem, Quad, (CQO $a),  7, SignedDivision>;   // IDIV64r

// The other forms of those four. A number of twice the width is in AX, or has its upper half in DX.

class DoubleWidth<string mnemonic, Operation does, IntSize w, DAGOperand b>
    : I<(outs), (ins b:$b), mnemonic#w.Suffix, "$b"> {
  defvar divides = !isa<Divides>(does);
  defvar low = [AL, AX, EAX, RAX][w.Index];
  defvar high = [AH, DX, EDX, RDX][w.Index];
  defvar both = !if(!eq(w, Byte), [AX], [low, high]);
  let Defs = both # [EFLAGS];
  let Uses = !if(divides, both, [low]);
  let mayLoad = !eq(b, mem);
  let mayTrap = divides;

  let Semantics = [(set $x, low), ReadInto<"y", w.Type, b, "b">.Step] #
                  !if(divides, [(set $upper, high)], []<dag>) # does.Steps #
                  [(set low, $result), !if(divides, (set high, $rest), (set high, $upper))];
}

multiclass DoubleWidthForms<string mnemonic, int digit, Operation does> {
  foreach w = NarrowWidths # !if(!isa<Divides>(does), []<IntSize>, [Long]) in
  def NAME#w.Bits#r : DoubleWidth<mnemonic, does, w, w.Reg>, EncM<0xF7, digit, w>;
  foreach w = Widths in
  def NAME#w.Bits#m : DoubleWidth<mnemonic, does, w, mem>, EncM<0xF7, digit, w>;
}

defm MUL  : DoubleWidthForms<"mul",  4, FullUnsignedProduct>;
defm IMUL : DoubleWidthForms<"imul", 5, FullSignedProduct>;
defm DIV  : DoubleWidthForms<"div",  6, UnsignedDivision>;
defm IDIV : DoubleWidthForms<"idiv", 7, SignedDivision>;

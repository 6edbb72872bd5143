// BMI and BMI2: fields of bits, and shifts and products that leave the flags alone. TZCNT is in
// Bits.td, and ANDN in Integer.td.

def FeatureBMI2 : SubtargetFeature<"bmi2", "PDEP, PEXT, BZHI, MULX and shifts by any register">;
def HasBMI2 : Has<FeatureBMI2>;

let extendsResult = true in
class ThreeAddress<string mnemonic, IntSize w, DAGOperand a, DAGOperand b, list<dag> pattern = []>
    : I<(outs w.Reg:$dst), (ins a:$a, b:$b), mnemonic#w.Suffix, "$b, $a, $dst", pattern>;

foreach w = FullWidths in
foreach name = ["bextr", "bzhi", "pdep", "pext"] in
def int_x86_bmi_#name#_#w.Bits : Intrinsic<[w.Type], [w.Type, w.Type], [IntrNoMem]>;

class CallOf<string name, IntSize w> {
  list<dag> Pattern =
      [(set w.Reg:$dst, (!cast<Intrinsic>("int_x86_bmi_"#name#"_"#w.Bits) w.Reg:$a, w.Reg:$b))];
}

// The lowest set bit: without it, alone, and with all below it.

class OnLowestBit<dag value, dag carry> : Operation<(ins $x),
    [(set $result, value), (logic_flags $result), (set PF, ?), (set CF, carry)]>;
def without_lowest_bit : PatFrag<(ops node:$x), (and $x, (add $x, -1))>;
def lowest_bit         : PatFrag<(ops node:$x), (and $x, (ineg $x))>;
def up_to_lowest_bit   : PatFrag<(ops node:$x), (xor $x, (add $x, -1))>;

multiclass LowestBit<string mnemonic, int digit, PatFrag op, dag carry> {
  let Defs = [EFLAGS], Predicates = [HasBMI], extendsResult = true,
      Performs = OnLowestBit<(op $x), carry> in
  foreach w = FullWidths in {
    def NAME#w.Bits#rr : Unary<mnemonic#w.Suffix, op, w.Reg>, EncVM<0x0F38F3, digit, w>;
    def NAME#w.Bits#rm : Load<mnemonic#w.Suffix, w.Reg>, EncVM<0x0F38F3, digit, w>;
  }
}
defm BLSR   : LowestBit<"blsr",   1, without_lowest_bit, (seteq $x, 0)>;
defm BLSMSK : LowestBit<"blsmsk", 2, up_to_lowest_bit,   (seteq $x, 0)>;
defm BLSI   : LowestBit<"blsi",   3, lowest_bit,         (setne $x, 0)>;

// Fields. The lowest byte of $y is where one starts, or for BZHI ends, and the next is its size.

def lowest_bits : PatFrag<(ops node:$value, node:$count),
    (select (setule $count, (last_bit_of $value)), (and $value, (not (shl -1, $count))), $value)>;
def Extraction : Operation<(ins $x, $y),
    [(set $start, (and $y, 255)),
     (set $shifted, (select (setule $start, (last_bit_of $x)), (srl $x, $start), 0)),
     (set $result, (lowest_bits $shifted, (and (srl $y, 8), 255))),
     (logic_flags $result), (set SF, ?), (set PF, ?)]>;
def ZeroHigh : Operation<(ins $x, $y),
    [(set $result, (lowest_bits $x, (and $y, 255))), (logic_flags $result), (set PF, ?),
     (set CF, (setugt (and $y, 255), (last_bit_of $x)))]>;

multiclass FieldForms<string mnemonic, int opcode, Operation does> {
  let Defs = [EFLAGS], Performs = does in
  foreach w = FullWidths in {
    def NAME#w.Bits#rr : ThreeAddress<mnemonic, w, w.Reg, w.Reg, CallOf<mnemonic, w>.Pattern>,
                         EncRMV<opcode, w>;
    def NAME#w.Bits#rm : ThreeAddress<mnemonic, w, mem, w.Reg>, EncRMV<opcode, w>;
  }
}
defm BEXTR : FieldForms<"bextr", 0x0F38F7, Extraction>, Requires<[HasBMI]>;
defm BZHI  : FieldForms<"bzhi",  0x0F38F5, ZeroHigh>,   Requires<[HasBMI2]>;

let Predicates = [HasBMI2] in
foreach w = FullWidths in
foreach mask = [(not (shl -1, w.Reg:$n)), (add (shl 1, w.Reg:$n), -1)] in
def : Pat<(and w.Reg:$a, mask), (!cast<Instruction>("BZHI"#w.Bits#"rr") $a, $n)>;

// PDEP spreads the low bits of $x over the places of the ones in $y, and PEXT gathers them again.

// The last `and` changes nothing, and shows without a solver that a shift by the count is defined.
def ones_below : PatFrag<(ops node:$mask, node:$n),
                         (and (ctpop (and $mask, (not (shl -1, $n)))), (last_bit_of $mask))>;
class Deposit<IntSize w> : Gives<(ins $x, $y),
    (and $y, !dag(build_pair, !foreach(n, !range(w.Bits),
                                       (low_bit (srl $x, (ones_below $y, n)))), ?))>;
class Gathering<IntSize w> : Operation<(ins $x, $y),
    [(set $ones, (and $x, $y)),
     (set $result, !dag(xor, !foreach(n, !range(w.Bits),
         (shl (zext (bit_field $ones, n, 1)), (ones_below $y, n))), ?))]>;

multiclass MaskForms<string mnemonic, int opcode, IntSize w, Operation does> {
  let Predicates = [HasBMI2], Performs = does in {
    def rr : ThreeAddress<mnemonic, w, w.Reg, w.Reg, CallOf<mnemonic, w>.Pattern>,
             EncRVM<opcode, w>;
    def rm : ThreeAddress<mnemonic, w, w.Reg, mem>, EncRVM<opcode, w>;
  }
}
foreach w = FullWidths in {
  defm PDEP#w.Bits : MaskForms<"pdep", 0xF20F38F5, w, Deposit<w>>;
  defm PEXT#w.Bits : MaskForms<"pext", 0xF30F38F5, w, Gathering<w>>;
}

// Shifts by any register, and a rotation into any. Their patterns come before those of Shifts.td.

multiclass FreeShift<string mnemonic, int opcode, SDNode op> {
  foreach w = FullWidths in {
    let Predicates = [HasBMI2],
        Performs = Gives<(ins $x, $y), (op $x, (and $y, (last_bit_of $x)))> in {
      def NAME#w.Bits#rr : ThreeAddress<mnemonic, w, w.Reg, w.Reg>, EncRMV<opcode, w>;
      def NAME#w.Bits#rm : ThreeAddress<mnemonic, w, mem, w.Reg>, EncRMV<opcode, w>;
    }
    defvar shift = !cast<Instruction>(NAME#w.Bits#"rr");
    defvar mask = !sub(w.Bits, 1);
    let Predicates = [HasBMI2], AddedComplexity = 1 in {
      foreach amount = [(w.Type w.Reg:$n), (and w.Reg:$n, mask)] in
      def : Pat<(op w.Reg:$a, amount), (shift $a, $n)>;
      foreach amount = [(zext i8:$n)] #
                       !if(!eq(w, Quad), [(zext i32:$n), (zext (and i32:$n, mask))], []<dag>) in
      def : Pat<(op w.Reg:$a, amount),
                (shift $a, !if(!eq(w, Quad), (INSERT_SUBREG (i64 (IMPLICIT_DEF)), $n, sub_32bit),
                               (ops $n)))>;
    }
  }
}
defm SHLX : FreeShift<"shlx", 0x660F38F7, shl>;
defm SHRX : FreeShift<"shrx", 0xF20F38F7, srl>;
defm SARX : FreeShift<"sarx", 0xF30F38F7, sra>;

class FreeRotation<IntSize w, DAGOperand a>
    : I<(outs w.Reg:$dst), (ins a:$a, CountOf<w>.Imm:$n), "rorx"#w.Suffix, "$$$n, $a, $dst">,
      EncRMI<0xF20F3AF0, w>, VEX128, Does<Gives<(ins $x, $y), (rotr $x, $y)>> {
  let extendsResult = true;
}

let Predicates = [HasBMI2] in
foreach w = FullWidths in {
  def RORX#w.Bits#ri : FreeRotation<w, w.Reg>;
  def RORX#w.Bits#mi : FreeRotation<w, mem>;
  defvar rotate = !cast<Instruction>("RORX"#w.Bits#"ri");
  let AddedComplexity = 1 in {
    def : Pat<(rotr w.Reg:$a, CountOf<w>.Imm:$n), (rotate $a, $n)>;
    def : Pat<(rotl w.Reg:$a, CountOf<w>.Imm:$n), (rotate $a, (and (ineg $n), !sub(w.Bits, 1)))>;
  }
}

// The whole product of RDX and $b. Where the two results are one register, it gets the upper half.

class FreeProduct<IntSize w, DAGOperand b>
    : I<(outs w.Reg:$high, w.Reg:$low), (ins !if(!eq(w, Quad), GR64_D, GR32_D):$a, b:$b),
        "mulx"#w.Suffix, "$b, $low, $high">, EncRVM<0xF20F38F6, w> {
  let EncodedOperands = (ins w.Reg:$high, w.Reg:$low, b:$b);
  let Semantics = [ReadInto<"y", w.Type, b, "b">.Step,
                   (set $low, (mul $a, $y)), (set $high, (mulhu $a, $y))];
}

let Predicates = [HasBMI2] in {
  foreach w = FullWidths in {
    def MULX#w.Bits#rr : FreeProduct<w, w.Reg>;
    def MULX#w.Bits#rm : FreeProduct<w, mem>;
  }
  let AddedComplexity = 1 in {
    def : Pat<(mulhu i64:$a, i64:$b), (MULX64rr $a, $b)>;
    def : Pat<(together (mulhu i64:$a, i64:$b), (mul $a, $b)), (MULX64rr $a, $b)>;
  }
}

// Immediates, memory operands, conditions and branch targets.

def imm8 : SImm<i8, 8>;
def imm16 : SImm<i16, 16>;
def imm32 : SImm<i32, 32>;
// A 64-bit instruction sign-extends 32 bits.
def imm64 : SImm<i64, 32>;
def count32 : UImm<i32, 5>;
def count64 : UImm<i64, 6>;

// segment:[base + index * scale + displacement]. Any of the registers may be absent.
def scale : Operand<i8> { let Test = (one_of $x, 1, 2, 4, 8); }
let IsDisplacement = true in
def displacement : SImm<i64, 32>;

let isAllocatable = false in
def SEGMENT_REG : Class<i16, (add FS)>;

class Address<RegisterClass base, RegisterClass index> : Operand<i64> {
  let MIOperandInfo = (ops base:$base, scale:$scale, index:$index, displacement:$disp,
                           SEGMENT_REG:$segment);
  defvar undisplaced = (all_of (is_immediate $disp), (seteq $disp, 0));
  let Spellings = [Spelling<"$segment:$disp", (all_of $segment)>,
                   Spelling<"$disp(,$index,$scale)", (none_of $base)>,
                   Spelling<"($base,$index,$scale)", (all_of $index, undisplaced)>,
                   Spelling<"$disp($base,$index,$scale)", (all_of $index)>,
                   Spelling<"($base)", undisplaced>,
                   Spelling<"$disp($base)">];
}
def mem : Address<GR64, GR64_NOSP>;
// LEA can do its sum in 32-bit registers.
def mem32 : Address<GR32, GR32_NOSP>;

// The memory operands for a symbol, and for a register or a frame object.
def at_symbol : OutPatFrag<(ops node:$symbol), (ops RIP, 1, zero_reg, $symbol, zero_reg)>;
def at_offset : OutPatFrag<(ops node:$base, node:$disp), (ops $base, 1, zero_reg, $disp, zero_reg)>;

// Conditions on the flags. The lowest bit inverts one.
def ccode : UImm<i8, 4> {
  let Names = ["o", "no", "b", "ae", "e", "ne", "be", "a", "s", "ns", "p", "np", "l", "ge", "le",
               "g"];
}
def COND_O  : Constant<0>;   def COND_NO : Constant<1>;  // overflow
def COND_B  : Constant<2>;   def COND_AE : Constant<3>;  // carry: below, unsigned
def COND_E  : Constant<4>;   def COND_NE : Constant<5>;  // zero: equal
def COND_BE : Constant<6>;   def COND_A  : Constant<7>;  // carry or zero
def COND_S  : Constant<8>;   def COND_NS : Constant<9>;  // sign
def COND_P  : Constant<10>;  def COND_NP : Constant<11>; // parity: unordered, of floats
def COND_L  : Constant<12>;  def COND_GE : Constant<13>; // less, signed
def COND_LE : Constant<14>;  def COND_G  : Constant<15>; // less or equal, signed
def inverted : SDNodeXForm<(xor $x, 1)>;

// The assembler picks each jump's size.
def brtarget : BranchTarget;

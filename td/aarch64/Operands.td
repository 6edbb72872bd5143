// Immediates, modifiers of registers, conditions and branch targets.

def uimm4 : UImm<i32, 4>;
def uimm5 : UImm<i32, 5>;
def uimm6 : UImm<i64, 6>;
def uimm16 : UImm<i32, 16>;
def flag : UImm<i32, 1>;

// An immediate and how far it is shifted left. A relocation implies its own shift.
class ShiftedImmediate<Operand value, Operand shift> : Operand<i64> {
  let MIOperandInfo = (ops value:$value, shift:$shift);
  let Spellings = [Spelling<"$value", (is_symbol $value)>,
                   Spelling<"#$value", (seteq $shift, 0)>,
                   Spelling<"#$value, lsl #$shift">];
}

class OneOf<list<int> values> : Operand<i32> {
  let Test = !con((one_of $x), !dag(one_of, values, ?));
}

// Of ADD and SUB: 12 bits, shifted by 0 or 12.
let IsDisplacement = true in
def addsub_value : UImm<i64, 12>;
def addsub_shift : OneOf<[0, 12]>;
def addsub_imm : ShiftedImmediate<addsub_value, addsub_shift>;

// Of MOVZ, MOVN and MOVK: one of the register's 16-bit chunks.
def chunk_shift32 : OneOf<[0, 16]>;
def chunk_shift64 : OneOf<[0, 16, 32, 48]>;
def chunk_imm32 : ShiftedImmediate<uimm16, chunk_shift32>;
def chunk_imm64 : ShiftedImmediate<uimm16, chunk_shift64>;

// Of AND, ORR and EOR: a rotated run of ones that repeats every 2, 4, ... or 64 bits. Each run has
// two edges, so the number of edges gives the period.
def edges : SDNodeXForm<(ctpop (xor $x, (rotr $x, 1)))>;
def is_bitmask : Predicate<(all_of (seteq (ctpop (edges $x)), 1),
                                   (seteq (rotr $x, (udiv 128, (edges $x))), $x))>;
def low_word : SDNodeXForm<(bit_field $x, 0, 32)>;

def logical_imm32 : Operand<i32> {
  let Test = (is_bitmask (mul (low_word $x), 0x100000001));
  let Spellings = [Spelling<"$0", (all_of), [(low_word $x)]>];
}
def logical_imm64 : Operand<i64> {
  let Test = (is_bitmask $x);
}

// A shift of a register operand: its kind, times 64, plus its amount.
def LSL : Constant<0>;
def LSR : Constant<64>;
def ASR : Constant<128>;
def ROR : Constant<192>;

def shift_name : Operand<i32> { let Names = ["lsl", "lsr", "asr", "ror"]; }

class Shifter<int width, int kinds> : UImm<i32, 8> {
  let Test = (all_of (setult (and $x, 63), width), (setult (srl $x, 6), kinds));
  let Spellings = [Spelling<"", (seteq $x, 0)>,
                   Spelling<", $0 #$1", (all_of), [(shift_name (srl $x, 6)), (and $x, 63)]>];
}
def arith_shift32 : Shifter<32, 3>;
def arith_shift64 : Shifter<64, 3>;
def logical_shift32 : Shifter<32, 4>;
def logical_shift64 : Shifter<64, 4>;

// An extension of a register operand: its kind, times 8, plus a left shift of at most 4.
def UXTB : Constant<0>;
def UXTH : Constant<8>;
def UXTW : Constant<16>;
def UXTX : Constant<24>;
def SXTB : Constant<32>;
def SXTH : Constant<40>;
def SXTW : Constant<48>;

def extend_name : Operand<i32> {
  let Names = ["uxtb", "uxth", "uxtw", "uxtx", "sxtb", "sxth", "sxtw", "sxtx"];
}
def arith_extend : UImm<i32, 6> {
  let Test = (setule (and $x, 7), 4);
  let Spellings = [Spelling<"$0", (seteq (and $x, 7), 0), [(extend_name (srl $x, 3))]>,
                   Spelling<"$0 #$1", (all_of), [(extend_name (srl $x, 3)), (and $x, 7)]>];
}

// Conditions on the flags. The lowest bit inverts one.
def ccode : UImm<i32, 4> {
  let Test = (setult $x, 14);
  let Names = ["eq", "ne", "hs", "lo", "mi", "pl", "vs", "vc", "hi", "ls", "ge", "lt", "gt", "le"];
}
def CC_EQ : Constant<0>;   def CC_NE : Constant<1>;
def CC_HS : Constant<2>;   def CC_LO : Constant<3>;
def CC_MI : Constant<4>;   def CC_PL : Constant<5>;
def CC_VS : Constant<6>;   def CC_VC : Constant<7>;
def CC_HI : Constant<8>;   def CC_LS : Constant<9>;
def CC_GE : Constant<10>;  def CC_LT : Constant<11>;
def CC_GT : Constant<12>;  def CC_LE : Constant<13>;
def inverted : SDNodeXForm<(xor $x, 1)>;

def b_target : BranchTarget<26, 4>;
def bcond_target : BranchTarget<19, 4>;
def tb_target : BranchTarget<14, 4>;

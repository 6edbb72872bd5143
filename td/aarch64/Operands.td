// Immediates, modifiers of registers, conditions and branch targets.

def uimm3 : UImm<i32, 3>;
def uimm4 : UImm<i32, 4>;
def uimm5 : UImm<i32, 5>;
def uimm6 : UImm<i64, 6>;
def uimm16 : UImm<i32, 16>;
def flag : UImm<i32, 1>;

class BitCount<int most> : UImm<i32, 7> { let Test = (all_of (setuge $x, 1), (setule $x, most)); }
def bit_count32 : BitCount<32>;
def bit_count64 : BitCount<64>;

// A count of bits that is stored as what it leaves of 64.
class RightShift<int most> : BitCount<most> {
  let Encode = (sub 64, $x);
  let Decode = [(sub 64, $x)];
}

// A text that the assembler reads, and nothing prints.
class ReadSpelling<string text, dag guard = (all_of), list<dag> values = []>
    : Spelling<text, guard, values> {
  let IsPrinted = false;
}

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

// A shift by one of these multiples of `step`, which is stored as their number.
class ShiftBy<int step, list<int> values> : OneOf<values> {
  let Encode = (udiv $x, step);
  let Decode = [(mul $x, step)];
}

// Of ADD and SUB: 12 bits, shifted by 0 or 12.
let IsDisplacement = true in
def addsub_value : UImm<i64, 12>;
def addsub_shift : ShiftBy<12, [0, 12]>;
def addsub_imm : ShiftedImmediate<addsub_value, addsub_shift>;
// Other numbers that assembly may give them: see ImmediateAliases.
def shifted_value : UImm<i64, 12, 4096>;
class NegativeValue<int scale> : SImm<i64, 13, scale> {
  let Test = (all_of (setlt $x, 0), (setgt $x, -4096));
}
def negative_value : NegativeValue<1>;
def negative_shifted_value : NegativeValue<4096>;

// Of MOVZ, MOVN and MOVK: one of the register's 16-bit chunks.
def chunk_shift32 : ShiftBy<16, [0, 16]>;
def chunk_shift64 : ShiftBy<16, [0, 16, 32, 48]>;
def chunk_imm32 : ShiftedImmediate<uimm16, chunk_shift32>;
def chunk_imm64 : ShiftedImmediate<uimm16, chunk_shift64>;

// Of AND, ORR and EOR: a rotated run of ones that repeats every 2, 4, ... or 64 bits. Each run has
// two edges, so the number of edges gives the period.
def edges : SDNodeXForm<(ctpop (xor $x, (rotr $x, 1)))>;
def is_bitmask : Predicate<(all_of (seteq (ctpop (edges $x)), 1),
                                   (seteq (rotr $x, (udiv 128, (edges $x))), $x))>;
def low_word : SDNodeXForm<(bit_field $x, 0, 32)>;

// Its 13 bits are N:immr:imms. The run is rotated right by immr. N:imms holds the run's length less
// one, under a prefix that gives the period:
//
//   N:imms    1:nnnnnn  0:0nnnnn  0:10nnnn  0:110nnn  0:1110nn  0:11110n
//   period    64        32        16        8         4         2
//
// So 0x0ff00ff00ff00ff0, which is 8 ones in every 16 bits rotated by 12, is 0:001100:100111.
def bitmask_fields : Formula<(ops $x, $period),
    (or (shl (seteq $period, 64), 12),
        (shl (and (ineg (cttz (and $x, (not (rotl $x, 1))))), (sub $period, 1)), 6),
        (and (mul $period, -2), 63),
        (sub (udiv (mul (ctpop $x), $period), 64), 1))>;
def encoded_bitmask : SDNodeXForm<(bitmask_fields $x, (udiv 128, (edges $x)))>;

// Fields that mean nothing give all ones, which is no such mask.
def low_ones : SDNodeXForm<(srl -1, (sub 64, $x))>;
def bitmask_of_period : Formula<(ops $x, $period),
    (rotr (mul (low_ones (add (and $x, (sub $period, 1)), 1)), (udiv -1, (low_ones $period))),
          (bit_field $x, 6, 6))>;
def decoded_bitmask : SDNodeXForm<(bitmask_of_period $x,
    (shl 1, (sub 63, (ctlz (or (and (srl $x, 6), 64), (and (not $x), 63), 1)))))>;

def twice : SDNodeXForm<(mul (low_word $x), 0x100000001)>;
def logical_imm32 : Operand<i32> {
  let Test = (is_bitmask (twice $x));
  let Encode = (encoded_bitmask (twice $x));
  let Decode = [(select (and $x, 0x1000), 0, (sext_inreg (decoded_bitmask $x), 32))];
  let Spellings = [Spelling<"$0", (all_of), [(low_word $x)]>, ReadSpelling<"$x">];
}
def logical_imm64 : Operand<i64> {
  let Test = (is_bitmask $x);
  let Encode = (encoded_bitmask $x);
  let Decode = [(decoded_bitmask $x)];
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
def SXTX : Constant<56>;

def extend_name : Operand<i32> {
  let Names = ["uxtb", "uxth", "uxtw", "uxtx", "sxtb", "sxth", "sxtw", "sxtx"];
}
class Extender<dag kinds> : UImm<i32, 6> {
  let Test = (all_of (setule (and $x, 7), 4), kinds);
  let Spellings = [Spelling<"$0", (seteq (and $x, 7), 0), [(extend_name (srl $x, 3))]>,
                   Spelling<"$0 #$1", (all_of), [(extend_name (srl $x, 3)), (and $x, 7)]>];
}
def arith_extend : Extender<(all_of)>;
// To 64 bits, UXTX and SXTX take an X register, and the others a W register.
def narrow_extend : Extender<(setne (and $x, UXTX), UXTX)>;
def doubleword_extend : Extender<(seteq (and $x, UXTX), UXTX)>;

// Beside the stack pointer, the extension that changes nothing is written as a plain shift.
class ExtendAsShift<Constant kind> : UImm<i32, 6> {
  let Test = (setule (sub $x, kind), 4);
  let Spellings = [Spelling<"", (seteq $x, kind)>,
                   Spelling<", lsl #$0", (all_of), [(sub $x, kind)]>];
}
def sp_shift32 : ExtendAsShift<UXTW>;
def sp_shift64 : ExtendAsShift<UXTX>;

// Conditions on the flags. In a meaning, each stands for whether it holds.
class ConditionNames<int count, int flip = 0> : UImm<i32, 4> {
  defvar names = ["eq", "ne", "hs", "lo", "mi", "pl", "vs", "vc",
                  "hi", "ls", "ge", "lt", "gt", "le", "al", "nv"];
  let Test = (setult $x, count);
  let Meaning = (condition_holds $x);
  let Names = !foreach(n, !range(count), names[!xor(n, flip)]);
  let Spellings = [ReadSpelling<"cs", (seteq $x, !xor(2, flip))>,
                   ReadSpelling<"cc", (seteq $x, !xor(3, flip))>];
}
def ccode : ConditionNames<14>;
// Written as its opposite.
def inverse_ccode : ConditionNames<14, 1>;
// Both AL and NV always hold, so they have no opposite.
def any_ccode : ConditionNames<16>;

// A label, or a distance in bytes.
let Spellings = [Spelling<"#$x", (is_immediate $x)>] in {
  def b_target : BranchTarget<26, 4>;
  def bcond_target : BranchTarget<19, 4>;
  def tb_target : BranchTarget<14, 4>;

  let RelativeTo = InstructionStart in {
    def call_target : SImm<i64, 26, 4>;
    def literal_target : SImm<i64, 19, 4>;
    def adr_target : SImm<i64, 21>;
  }
  // It counts from the instruction's page, which only the linker knows.
  def page_target : SImm<i64, 21, 4096>;
}

// A number within a word. As a list of names, it is not read as the start of an expression.
class Numeral<int size> : UImm<i32, size> {
  let Names = !foreach(n, !range(!shl(1, size)), !cast<string>(n));
}

// A floating-point register under another letter: as a vector, or as its lowest byte.
class RegisterNumber<string letter>
    : SDNodeXForm<!foldl((lookup $x), !range(32), table, n,
                         !con(table, (lookup !cast<Register>(letter#n), n)))>;
class RegisterAs<RegisterClass reg, string own, string letter> : RegisterOperand<reg> {
  let Spellings = [Spelling<letter#"$0", (all_of), [(Numeral<5> (RegisterNumber<own> $x))]>];
}
def V64        : RegisterAs<FPR64,  "D", "v">;
def V128       : RegisterAs<FPR128, "Q", "v">;
def ByteInH    : RegisterAs<FPR16,  "H", "b">;
def LowestByte : RegisterAs<FPR128, "Q", "b">;

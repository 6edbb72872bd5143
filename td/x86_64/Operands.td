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

// Conditions, COND_O to COND_G. The lowest bit inverts one.
def ccode : UImm<i8, 4> {
  let Names = ["o", "no", "b", "ae", "e", "ne", "be", "a", "s", "ns", "p", "np", "l", "ge", "le",
               "g"];
}
foreach n = !range(ccode.Names) in
def COND_#!toupper(ccode.Names[n]) : Constant<n>;
def inverted : SDNodeXForm<(xor $x, 1)>;

// The assembler picks each jump's size.
def brtarget : BranchTarget;

// Integer instructions come in four widths. This is what differs between them.
class IntSize<ValueType type, string suffix, dag part> {
  ValueType Type = type;
  int Bits = type.Size;
  string Suffix = suffix;
  RegisterClass Reg = !cast<RegisterClass>("GR"#type.Size);
  RegisterClass Accumulator = !cast<RegisterClass>("GR"#type.Size#"_A");
  Operand Imm = !cast<Operand>("imm"#type.Size);
  // What ends the name of a form with an immediate, as in ADD32ri and ADD64ri32.
  string I = !if(!eq(type, i64), "i32", "i");
  // A value of this type, as an operand of this width.
  OutPatFrag Part = OutPatFrag<(ops node:$value), part>;
}
def Byte : IntSize<i8, "b", (subreg sub_8bit, $value)>;
def Word : IntSize<i16, "w", (subreg sub_16bit, $value)>;
def Long : IntSize<i32, "l", (ops $value)>;
def Quad : IntSize<i64, "q", (ops $value)>;
defvar NarrowWidths = [Byte, Word];
defvar FullWidths = [Long, Quad];
defvar Widths = NarrowWidths # FullWidths;

class Precision<ValueType type, string letter> {
  ValueType Type = type;
  string Letter = letter;
  string Suffix = "s"#!tolower(letter);
  RegisterClass Reg = !cast<RegisterClass>("FR"#type.Size);
  // The integers of the same size.
  IntSize Integer = !if(!eq(type, f32), Long, Quad);
}
def Single : Precision<f32, "S">;
def Double : Precision<f64, "D">;
defvar Precisions = [Single, Double];

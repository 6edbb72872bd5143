// The four widths of integers, and the two precisions of floats.

// What differs between the widths. `Index` picks from a row that has an entry for each:
// [MOV8rm, MOV16rm, MOV32rm, MOV64rm][w.Index].
class IntSize<ValueType type, string suffix, dag part> {
  ValueType Type = type;
  int Bits = type.Size;
  string Suffix = suffix;
  int Index = !sub(!logtwo(type.Size), 3);

  defvar registers    = [GR8,   GR16,   GR32,   GR64];
  defvar accumulators = [GR8_A, GR16_A, GR32_A, GR64_A];
  defvar immediates   = [imm8,  imm16,  imm32,  imm64];
  RegisterClass Reg = registers[Index];
  RegisterClass Accumulator = accumulators[Index];
  Operand Imm = immediates[Index];
  // One byte, which the instruction sign-extends.
  Operand ShortImm = SImm<type, 8>;

  // What ends the name of a form with an immediate, as in ADD32ri and ADD64ri32.
  string I = !if(!eq(type, i64), "i32", "i");
  // A value of this type, as an operand of this width. Bytes and words live in 32-bit registers.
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
  // As in IntSize: [MOVSSrm, MOVSDrm][p.Index].
  int Index = !sub(!logtwo(type.Size), 5);
  // The integers of the same size.
  IntSize Integer = !if(!eq(type, f32), Long, Quad);
  // Added to an opcode of two bytes, it gives the scalar instruction's.
  int Prefix = !if(!eq(type, f32), 0xF30000, 0xF20000);
}
def Single : Precision<f32, "S">;
def Double : Precision<f64, "D">;
defvar Precisions = [Single, Double];

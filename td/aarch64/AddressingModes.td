// The four ways in which a load or a store addresses memory:
//   ui    a base and an unsigned multiple of the access's size
//   i     a base and a signed 9-bit offset (LDUR, STUR)
//   roX   a base and an X register, which may be multiplied by the size
//   roW   the same with an extended W register
//
// Memory.td has the others: before or after a step of the base (pre, post), and those that no
// pattern selects, without privilege (LDTR, STTR) and at a label (l).

class OffsetAddress<Operand offset> : Operand<i64> {
  let MIOperandInfo = (ops GPR64sp:$base, offset:$offset);
  let Meaning = (add $base, $offset);
  let Spellings = [Spelling<"[$base, $offset]", (is_symbol $offset)>,
                   Spelling<"[$base]", (seteq $offset, 0)>,
                   Spelling<"[$base, #$offset]">];
}

class IndexAddress<RegisterClass index, string unsigned, string signed, int log2> : Operand<i64> {
  let MIOperandInfo = (ops GPR64sp:$base, index:$index, flag:$signed, flag:$scaled);
  defvar extended = (select (setne $signed, 0), (sext $index), (zext $index));
  let Meaning = (add $base, (shl extended, (mul $scaled, log2)));
  defvar front = "[$base, $index, ";
  defvar amount = [(add log2, 0)];
  // Of a byte, "#0" says that the index is scaled.
  defvar unshifted = [ReadSpelling<front#signed#" #0]", (all_of $signed)>,
                      ReadSpelling<front#unsigned#" #0]">];
  let Spellings = [Spelling<front#signed#" #$0]", (all_of $signed, $scaled), amount>,
                   Spelling<front#signed#"]", (all_of $signed)>,
                   Spelling<front#unsigned#" #$0]", (all_of $scaled), amount>,
                   Spelling<!if(!eq(unsigned, "lsl"), "[$base, $index]", front#unsigned#"]")>] #
                  !if(log2, unshifted, []);
}

let IsDisplacement = true in
def simm9 : SImm<i64, 9>;
def address_simm9 : OffsetAddress<simm9>;
def base_step : SImm<i64, 9>;

let Complexity = 3 in
def unscaled : ComplexPattern<i64, [
  Form<(add GPR64sp:$base, simm9:$offset), (ops $base, $offset)>
]>;

def untagged_global : Symbol<globaladdr, [IsDirect, IsNear, Not<IsTagged>]>;

// The operands and the address patterns for accesses of 2^log2 bytes.
multiclass AccessSize<int log2> {
  defvar bytes = !shl(1, log2);

  let IsDisplacement = true in
  def _offset : UImm<i64, 12, bytes>;
  defvar offset = !cast<Operand>(NAME#"_offset");
  def _ui : OffsetAddress<offset>;
  def _roX : IndexAddress<GPR64, "lsl", "sxtx", log2>;
  def _roW : IndexAddress<GPR32, "uxtw", "sxtw", log2>;

  defvar aligned = (setuge (symbol_alignment $sym), bytes);
  let Complexity = 4 in
  def _scaled : ComplexPattern<i64, [
    Form<(add GPR64sp:$base, offset:$n), (ops $base, $n)>,
    Form<(frameindex:$object), (ops $object, 0)>,
    Form<(add frameindex:$object, offset:$n), (ops $object, $n)>,
    Form<(untagged_global:$sym), (ops (ADRP (page $sym)), (pageoff $sym)), [], aligned>,
    Form<(add untagged_global:$sym, imm:$n),
         (ops (ADRP (page (displaced $sym, $n))), (pageoff (displaced $sym, $n))), [],
         (all_of aligned, (is_within $sym, $n), (seteq (urem $n, bytes), 0))>
  ]>;

  def _by_x : ComplexPattern<i64, [
    Form<(add GPR64sp:$base, GPR64:$index), (ops $base, $index, 0, 0)>,
    Form<(add GPR64sp:$base, (shl GPR64:$index, log2)), (ops $base, $index, 0, 1)>
  ]>;

  let Complexity = 2 in
  def _by_w : ComplexPattern<i64, [
    Form<(add GPR64sp:$base, (zext GPR32:$index)), (ops $base, $index, 0, 0)>,
    Form<(add GPR64sp:$base, (sext GPR32:$index)), (ops $base, $index, 1, 0)>,
    Form<(add GPR64sp:$base, (shl (zext GPR32:$index), log2)), (ops $base, $index, 0, 1)>,
    Form<(add GPR64sp:$base, (shl (sext GPR32:$index), log2)), (ops $base, $index, 1, 1)>
  ]>;
}

// access8, access16, access32, access64 and access128
foreach log2 = 0...4 in
defm access#!shl(8, log2) : AccessSize<log2>;

// One way to address memory: how its instructions are named, their operand, and what matches it.
class Mode<string infix, string suffix, Operand operand, ComplexPattern match> {
  string Infix = infix;
  string Suffix = suffix;
  Operand Address = operand;
  ComplexPattern Match = match;
}

// A mode whose operand and pattern depend on the size, as access32_ui and access32_scaled do.
class SizedMode<int size, string suffix, string match>
    : Mode<"R", suffix, !cast<Operand>("access"#size#"_"#suffix),
           !cast<ComplexPattern>("access"#size#"_"#match)>;

class Modes<int size> {
  list<Mode> All = [SizedMode<size, "ui", "scaled">, Mode<"UR", "i", address_simm9, unscaled>,
                    SizedMode<size, "roX", "by_x">, SizedMode<size, "roW", "by_w">];
}

// Loads and stores. Each has four ways to address memory:
//   ui    a base and an unsigned multiple of the access's size
//   i     a base and a signed 9-bit offset (LDUR, STUR)
//   roX   a base and an X register, which may be multiplied by the size
//   roW   the same with an extended W register

class OffsetAddress<Operand offset> : Operand<i64> {
  let MIOperandInfo = (ops GPR64sp:$base, offset:$offset);
  let Spellings = [Spelling<"[$base, $offset]", (is_symbol $offset)>,
                   Spelling<"[$base]", (seteq $offset, 0)>,
                   Spelling<"[$base, #$offset]">];
}

class IndexAddress<RegisterClass index, string unsigned, string signed, int log2> : Operand<i64> {
  let MIOperandInfo = (ops GPR64sp:$base, index:$index, flag:$signed, flag:$scaled);
  let Spellings = [Spelling<"[$base, $index, "#signed#" #"#log2#"]", (all_of $signed, $scaled)>,
                   Spelling<"[$base, $index, "#signed#"]", (all_of $signed)>,
                   Spelling<"[$base, $index, "#unsigned#" #"#log2#"]", (all_of $scaled)>,
                   Spelling<"[$base, $index"#!if(!eq(unsigned, "lsl"), "", ", "#unsigned)#"]">];
}

let IsDisplacement = true in
def simm9 : SImm<i64, 9>;
def address_simm9 : OffsetAddress<simm9>;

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

foreach log2 = 0...4 in
defm access#!shl(8, log2) : AccessSize<log2>;

// One way to address memory: how its instructions are named, their operand, and what matches it.
class Mode<string infix, string suffix, Operand operand, ComplexPattern match> {
  string Infix = infix;
  string Suffix = suffix;
  Operand Address = operand;
  ComplexPattern Match = match;
}

class Modes<int size> {
  defvar access = "access"#size;
  list<Mode> All = [
    Mode<"R", "ui", !cast<Operand>(access#"_ui"), !cast<ComplexPattern>(access#"_scaled")>,
    Mode<"UR", "i", address_simm9, unscaled>,
    Mode<"R", "roX", !cast<Operand>(access#"_roX"), !cast<ComplexPattern>(access#"_by_x")>,
    Mode<"R", "roW", !cast<Operand>(access#"_roW"), !cast<ComplexPattern>(access#"_by_w")>
  ];
}

// Loads

multiclass Load<string name, string tail, RegisterClass reg, int size> {
  let mayLoad = true in
  foreach mode = Modes<size>.All in
  def NAME#mode.Infix#name#mode.Suffix : I<(outs reg:$dst), (ins mode.Address:$address),
                                           "ld"#!tolower(mode.Infix)#tail, "$dst, $address">;
}

defm LD : Load<"BB", "b", GPR32, 8>;
defm LD : Load<"HH", "h", GPR32, 16>;
defm LD : Load<"W", "", GPR32, 32>;
defm LD : Load<"X", "", GPR64, 64>;
defm LD : Load<"SBW", "sb", GPR32, 8>;
defm LD : Load<"SBX", "sb", GPR64, 8>;
defm LD : Load<"SHW", "sh", GPR32, 16>;
defm LD : Load<"SHX", "sh", GPR64, 16>;
defm LD : Load<"SW", "sw", GPR64, 32>;
defm LD : Load<"H", "", FPR16, 16>;
defm LD : Load<"S", "", FPR32, 32>;
defm LD : Load<"D", "", FPR64, 64>;
defm LD : Load<"Q", "", FPR128, 128>;

multiclass Loads<string name, int size, ValueType type, PatFrag op, bit widens = false> {
  foreach mode = Modes<size>.All in {
    defvar loaded = (!cast<Instruction>("LD"#mode.Infix#name#mode.Suffix) $address);
    def : Pat<(type (op mode.Match:$address)), !if(widens, (widened loaded), loaded)>;
  }
  defvar loaded = (!cast<Instruction>("LDR"#name#"ui") $base, 0);
  def : Pat<(type (op GPR64sp:$base)), !if(widens, (widened loaded), loaded)>;
}

defm : Loads<"BB", 8, i8, load>;
defm : Loads<"HH", 16, i16, load>;
defm : Loads<"W", 32, i32, load>;
defm : Loads<"X", 64, i64, load>;
defm : Loads<"H", 16, f16, load>;
defm : Loads<"S", 32, f32, load>;
defm : Loads<"D", 64, f64, load>;
defm : Loads<"Q", 128, f128, load>;

defm : Loads<"BB", 8, i32, zextloadi8>;
defm : Loads<"HH", 16, i32, zextloadi16>;
defm : Loads<"BB", 8, i64, zextloadi8, widens = true>;
defm : Loads<"HH", 16, i64, zextloadi16, widens = true>;
defm : Loads<"SBW", 8, i32, sextloadi8>;
defm : Loads<"SBX", 8, i64, sextloadi8>;
defm : Loads<"SHW", 16, i32, sextloadi16>;
defm : Loads<"SHX", 16, i64, sextloadi16>;
defm : Loads<"SW", 32, i64, sextloadi32>;

// Stores

// `value` is matched as the stored value, and `operand` is what the instruction is given for it.
multiclass Stores<string name, int size, dag value, dag operand> {
  foreach mode = Modes<size>.All in {
    defvar instr = !cast<Instruction>("ST"#mode.Infix#name#mode.Suffix);
    def : Pat<(store value, mode.Match:$address),
              !con(!setdagop(operand, instr), (instr $address))>;
  }
  defvar instr = !cast<Instruction>("STR"#name#"ui");
  def : Pat<(store value, GPR64sp:$base), !con(!setdagop(operand, instr), (instr $base, 0))>;
}

multiclass Store<string name, string tail, RegisterClass reg, ValueType type> {
  let mayStore = true in
  foreach mode = Modes<type.Size>.All in
  def NAME#mode.Infix#name#mode.Suffix : I<(outs), (ins reg:$src, mode.Address:$address),
                                           "st"#!tolower(mode.Infix)#tail, "$src, $address">;

  defm : Stores<name, type.Size, (type type:$src), (ops $src)>;
  if type.isInteger then
  defm : Stores<name, type.Size, (type 0), (ops !if(!eq(type, i64), XZR, WZR))>;
}

defm ST : Store<"BB", "b", GPR32, i8>;
defm ST : Store<"HH", "h", GPR32, i16>;
defm ST : Store<"W", "", GPR32, i32>;
defm ST : Store<"X", "", GPR64, i64>;
defm ST : Store<"H", "", FPR16, f16>;
defm ST : Store<"S", "", FPR32, f32>;
defm ST : Store<"D", "", FPR64, f64>;
defm ST : Store<"Q", "", FPR128, f128>;
